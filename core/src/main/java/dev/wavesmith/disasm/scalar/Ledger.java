package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Constant;
import dev.wavesmith.disasm.scalar.Value.Displacement;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a run of the code has seen addresses do. */
final class Ledger {
  /** An address that went where it is not followed, and the instruction that sent it there. */
  record Escape(Location instruction, Value address) {}

  final Set<Step> steps = new LinkedHashSet<>();

  /** For the constant that is added to the high half of an address, the step of the low half. */
  final Map<Term, Step> upperHalves = new LinkedHashMap<>();

  /** The addresses that were indexed, stored or transformed. That is harmless for data. */
  final Set<Escape> escapes = new LinkedHashSet<>();

  /** The program counters that registers held when control went to code that is not known. */
  final Set<Escape> handedOver = new LinkedHashSet<>();

  /** The instructions that use an address of which it is not known how it came about. */
  final Map<Location, Integer> losses = new LinkedHashMap<>();

  /** The words in sections of code that are loaded, alone or as entries of a table. */
  final Set<Location> loaded = new LinkedHashSet<>();

  /** The places in sections of code from which data is accessed at unknown offsets. */
  final Set<Location> arrays = new LinkedHashSet<>();

  /** Whether an entry of a table was added to an address, and may lead into the code. */
  boolean sawTable;

  /** By section, the words that hold a number which is used for more than a step. */
  private final Map<Integer, BitSet> shared = new HashMap<>();

  /** By section, the words of the instructions that some path from an entry reaches. */
  private final Map<Integer, BitSet> reached = new HashMap<>();

  private final Map<Integer, BitSet> starts = new HashMap<>();

  private final Image image;

  Ledger(Image image) {
    this.image = image;
  }

  /** Notes that values are used in a way that is not followed. */
  void escape(Location instruction, Values values) {
    for (Value value : values) {
      escape(instruction, value);
    }
  }

  void escape(Location instruction, Value value) {
    Location place = Values.placeOf(value);
    if (place == null) {
      share(value);
    } else if (image.isInCode(place) && !(value instanceof Address && image.isEntry(place))) {
      escapes.add(new Escape(instruction, value));
    }
  }

  /** Notes that an instruction may reach any place in a section of code. */
  void lose(Location instruction, int section) {
    losses.putIfAbsent(instruction, section);
  }

  void load(Location word) {
    if (image.isInCode(word) && image.holds(word, Integer.BYTES)) {
      loaded.add(word);
    }
  }

  void share(Value value) {
    if (value instanceof Constant constant) {
      share(constant.terms());
    } else if (value instanceof Displacement displacement) {
      share(displacement.terms());
    }
  }

  void share(List<Term> terms) {
    for (Term term : terms) {
      wordsOf(shared, term.holder().section()).set((int) term.holder().offset() / Integer.BYTES);
    }
  }

  boolean isShared(Term term) {
    return wordsOf(shared, term.holder().section())
        .get((int) term.holder().offset() / Integer.BYTES);
  }

  BitSet reachedIn(int section) {
    return wordsOf(reached, section);
  }

  /** The words of a section at which a reached instruction starts. */
  BitSet startsIn(int section) {
    return wordsOf(starts, section);
  }

  boolean isReached(Location place) {
    return image.holds(place, 1)
        && reachedIn(place.section()).get((int) place.offset() / Integer.BYTES);
  }

  private static BitSet wordsOf(Map<Integer, BitSet> sets, int section) {
    BitSet words = sets.get(section);
    if (words == null) {
      words = new BitSet();
      sets.put(section, words);
    }
    return words;
  }
}
