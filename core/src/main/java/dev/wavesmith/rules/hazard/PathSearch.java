package dev.wavesmith.rules.hazard;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Pattern} backwards over all paths, breadth first, during a scan in layout order.
 *
 * <p>Nothing bounds the length of such a search, so a search that goes far leaves notes, and the
 * next one with the same question stops at them. That keeps the scan linear. A note that no path
 * matches stays true, since cures make paths safer. A note that a path matches holds until the scan
 * reaches a block of that path, where a cure may cut it.
 */
final class PathSearch {
  /** How many instructions and blocks a search looks at before it turns to the notes. */
  static final int NEARBY = 128;

  /** A matching path gets a note at each of this many blocks, and then only this far apart. */
  private static final int NOTE_SPACING = 16;

  /**
   * The instruction at which the pattern gave {@link Pattern#FOUND}.
   *
   * @param state the state in which the pattern met it
   * @param holdsBefore the first block of the path, by position, that the scan has yet to leave
   */
  record Match(MachineInstruction first, int state, int holdsBefore) {}

  /** The end of a block, reached in some state. */
  private record Entry(MachineBlock block, int state, @Nullable Entry from, int depth) {
    long key() {
      return (long) state << Integer.SIZE | block.number();
    }
  }

  /** A set of entries, as a bit for each block in each state. */
  private static final class Entries {
    private final Map<Integer, BitSet> byState = new HashMap<>();

    boolean has(MachineBlock block, int state) {
      BitSet blocks = byState.get(state);
      return blocks != null && blocks.get(block.number());
    }

    boolean has(MachineBlock block) {
      return byState.values().stream().anyMatch(blocks -> blocks.get(block.number()));
    }

    void set(Entry entry, boolean isMember) {
      byState
          .computeIfAbsent(entry.state, unused -> new BitSet())
          .set(entry.block.number(), isMember);
    }
  }

  /** What the searches for one question have learnt. */
  private static final class Notes {
    /** The entries from which no path matches. */
    final Entries safe = new Entries();

    final Map<Long, Match> matches = new HashMap<>();

    // The first step of the last search and its answer, for a later search in the same block.
    @Nullable MachineInstruction lastStart;
    int lastState;
    @Nullable Match lastAnswer;
  }

  private final MachineFunction function;
  private final Map<Object, Notes> notesByQuestion = new HashMap<>();
  private int @Nullable [] positions;

  // The entries of the current search, in order and as a set. Both are empty between searches.
  private final List<Entry> queue = new ArrayList<>();
  private final Entries entered = new Entries();

  PathSearch(MachineFunction function) {
    this.function = function;
  }

  /**
   * The nearest match before {@code last}, or null.
   *
   * @param question asked only if the search goes far. It gives a key that is equal just for equal
   *     patterns, or null if it has ruled a match out.
   */
  @Nullable Match find(
      Pattern pattern, int start, MachineInstruction last, Supplier<@Nullable Object> question) {
    Walk near = new Walk(pattern, null);
    Match match = near.run(start, last);
    if (near.steps <= NEARBY) {
      return match;
    }
    Object key = question.get();
    return key == null ? null : findFar(pattern, start, last, key);
  }

  /** As {@link #find}, for a caller who knows that the search goes far. */
  @Nullable Match findFar(Pattern pattern, int start, MachineInstruction last, Object question) {
    Notes notes = notesByQuestion.computeIfAbsent(question, unused -> new Notes());
    return new Walk(pattern, notes).run(start, last);
  }

  /** Drops the notes that took a block for safe, after a cure has put a new write into it. */
  void forget(MachineBlock block) {
    notesByQuestion.values().removeIf(notes -> notes.safe.has(block));
  }

  private int position(MachineBlock block) {
    if (positions == null) {
      positions = new int[function.blockNumberLimit()];
      int position = 0;
      for (MachineBlock each : function.blocks()) {
        positions[each.number()] = position++;
      }
    }
    return positions[block.number()];
  }

  /** One search. Without notes it gives up once it has made more than {@link #NEARBY} steps. */
  private final class Walk {
    private final Pattern pattern;
    private final @Nullable Notes notes;
    private int steps;
    private int state;
    private @Nullable Match match;

    Walk(Pattern pattern, @Nullable Notes notes) {
      this.pattern = pattern;
      this.notes = notes;
    }

    @Nullable Match run(int start, MachineInstruction last) {
      MachineBlock home = last.block();
      MachineInstruction before = last.previous();
      state = start;
      if (before != null && !step(before)) {
        return match;
      }
      int firstState = state;
      if (passesHome(before, home)) {
        searchPredecessors(home);
      }
      if (notes != null) {
        notes.lastStart = before;
        notes.lastState = firstState;
        notes.lastAnswer = match;
      }
      return match;
    }

    /**
     * Goes on from an instruction that has been read, and tells if the block's start is reached.
     */
    private boolean passesHome(@Nullable MachineInstruction read, MachineBlock home) {
      for (MachineInstruction at = read; at != null; ) {
        if (notes != null
            && at == notes.lastStart
            && state == notes.lastState
            && (notes.lastAnswer == null || position(home) < notes.lastAnswer.holdsBefore)) {
          match = notes.lastAnswer;
          return false;
        }
        at = at.previous();
        if (at != null && !step(at)) {
          return false;
        }
      }
      return true;
    }

    private void searchPredecessors(MachineBlock home) {
      int atHome = state;
      addPredecessors(home, null, atHome);
      for (int i = 0; i < queue.size() && match == null && takeStep(); i++) {
        Entry entry = queue.get(i);
        Match known = notes == null ? null : notes.matches.get(entry.key());
        if (known != null && position(home) < known.holdsBefore) {
          match = known;
        } else if (passes(entry)) {
          addPredecessors(entry.block, entry, atHome);
        }
        if (match != null) {
          match = notePath(match, entry, home);
        }
      }
      for (Entry entry : queue) {
        entered.set(entry, false);
        if (notes != null && match == null) {
          notes.safe.set(entry, true);
        }
      }
      queue.clear();
    }

    private void addPredecessors(MachineBlock block, @Nullable Entry from, int atHome) {
      for (MachineBlock predecessor : block.predecessors()) {
        if (!isCovered(predecessor, state)
            && !(pattern.isCount() && isCovered(predecessor, atHome))) {
          Entry entry = new Entry(predecessor, state, from, from == null ? 0 : from.depth + 1);
          entered.set(entry, true);
          queue.add(entry);
        }
      }
    }

    private boolean isCovered(MachineBlock block, int inState) {
      return entered.has(block, inState) || (notes != null && notes.safe.has(block, inState));
    }

    private boolean passes(Entry entry) {
      state = entry.state;
      for (MachineInstruction at = entry.block.last(); at != null; at = at.previous()) {
        if (!step(at)) {
          return false;
        }
      }
      return true;
    }

    /** Reads one instruction, and tells whether the path goes on. */
    private boolean step(MachineInstruction earlier) {
      if (!takeStep()) {
        return false;
      }
      int next = pattern.step(state, earlier);
      if (next == Pattern.FOUND) {
        match = new Match(earlier, state, Integer.MAX_VALUE);
      }
      state = next;
      return next >= 0;
    }

    private boolean takeStep() {
      return notes != null || ++steps <= NEARBY;
    }

    /** Leaves notes along a matching path, and gives the match as it holds for the whole path. */
    private Match notePath(Match found, Entry end, MachineBlock home) {
      Match noted = found;
      for (Entry at = end; notes != null && at != null; at = at.from) {
        int position = position(at.block);
        if (position >= position(home) && position < noted.holdsBefore) {
          noted = new Match(found.first, found.state, position);
        }
        if (at.depth < NOTE_SPACING || at.depth % NOTE_SPACING == 0) {
          notes.matches.put(at.key(), noted);
        }
      }
      return noted;
    }
  }
}
