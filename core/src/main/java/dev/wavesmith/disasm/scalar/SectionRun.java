package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.disasm.scalar.Effect.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;

/**
 * Runs the routines of one section of code, each at most once. Most kernels can be put off, and
 * often need no run at all: they never read the program counter, and never leave but by ending.
 */
final class SectionRun {
  private record Routine(long entry, long end) {}

  private final Reader reader;
  private final Image image;
  private final Ledger ledger;
  private final int section;
  private final long size;

  /** The offsets at which an instruction seems to start. */
  private final BitSet starts;

  private final BitSet relocated = new BitSet();
  private final Walk walk;
  private final List<Routine> putOff = new ArrayList<>();

  SectionRun(Reader reader, Ledger ledger, Sums sums, int section, BitSet starts) {
    this.reader = reader;
    this.ledger = ledger;
    this.section = section;
    this.starts = starts;
    image = reader.image;
    size = image.file.section(section).size();
    walk = new Walk(reader, ledger, sums, new Location(section, 0), size, null);
  }

  /** Notes a place in this section that the linker fills in. */
  void addRelocation(Location place) {
    if (image.holds(place, 1)) {
      relocated.set((int) place.offset());
    }
  }

  /** Notes a place inside a function that a pointer leads to. */
  void addLanding(Location place) {
    walk.addLanding(place.offset());
  }

  /** Enters the branches of all routines, and runs those that may compute an address. */
  void runThoseWithAddresses() {
    NavigableSet<Long> entries = image.entries(section);
    List<Routine> routines = new ArrayList<>();
    int link = relocated.nextSetBit(0);
    for (long entry = 0, end; entry < size; entry = end) {
      end = Math.min(size, Objects.requireNonNullElse(entries.higher(entry), size));
      link = link >= 0 && link < entry ? relocated.nextSetBit((int) entry) : link;
      boolean mustRun = scan(entry, end) || (link >= 0 && link < end);
      (mustRun ? routines : putOff).add(new Routine(entry, end));
    }
    run(routines);
  }

  /** Runs the routines that were put off, which shows which of their words are code. */
  void runTheRest() {
    run(putOff);
    putOff.clear();
  }

  private void run(List<Routine> routines) {
    for (Routine routine : routines) {
      // A section may start with data, or be nothing but instructions in .long directives.
      if (image.isEntry(new Location(section, routine.entry))
          || starts.get(0)
          || starts.isEmpty()) {
        walk.enter(routine.entry);
      }
    }
    for (Routine routine : routines) {
      for (long at = walk.nextUncovered(routine.entry); at < routine.end; ) {
        if (starts.get((int) at)) {
          walk.guess(at);
        }
        at = walk.nextUncovered(at + Integer.BYTES);
      }
    }
    ledger.reachedIn(section).or(walk.reached());
    ledger.startsIn(section).or(walk.starts());
  }

  /** Enters the branches of a routine, and says whether it must be run. */
  private boolean scan(long entry, long end) {
    boolean mustRun = false;
    int base = (int) image.file.section(section).offset();
    for (long at = entry; at + Integer.BYTES <= end; at += Integer.BYTES) {
      if (!Branches.maySteer(image.file.data(), base + (int) at)) {
        continue;
      }
      Location here = new Location(section, at);
      if (reader.read(here) == 0) {
        continue;
      }
      Kind kind = reader.effectOf(reader.instruction).kind;
      mustRun |=
          kind == Kind.GET_PC || kind == Kind.ADD_PC || kind == Kind.JUMP || kind == Kind.CALL;
      if (Branches.isBranch(reader.instruction) && !image.links().containsKey(here)) {
        Step step = Walk.stepOfBranch(image, here, reader.instruction);
        if (starts.get((int) at)) {
          ledger.steps.add(step);
        }
        long to = step.to().offset();
        mustRun |= to < entry || to >= end || !starts.get((int) at) || !starts.get((int) to);
      }
    }
    return mustRun;
  }
}
