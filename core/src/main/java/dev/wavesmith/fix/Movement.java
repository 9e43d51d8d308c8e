package dev.wavesmith.fix;

import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.fix.text.Patch;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.lift.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where a patch has moved each statement's bytes. */
final class Movement {
  final Layout before;
  final Layout after;
  private final Map<Item, Item> moved = new HashMap<>();
  private final Map<Site, Integer> addedAfter = new HashMap<>();

  /** Refuses a patch after which the program has other statements than before, plus the new. */
  Movement(Layout before, Layout after, Patch patch, List<Repair> repairs) throws Refusal {
    this.before = before;
    this.after = after;
    int added = 0;
    for (Repair repair : repairs) {
      addedAfter.put(repair.site, repair.addedAfter());
      added += repair.addedBefore + repair.addedAfter();
    }
    after.items().forEach(item -> item.isAdded = true);
    boolean isSame = after.copies().size() == before.copies().size() + added;
    for (Map.Entry<Site, List<Item>> entry : before.copies().entrySet()) {
      List<Item> old = entry.getValue();
      List<Item> copies = after.copiesOf(patch.moved(entry.getKey()));
      isSame &= copies.size() == old.size();
      for (int i = 0; isSame && i < old.size(); i++) {
        moved.put(old.get(i), copies.get(i));
        copies.get(i).inInput = old.get(i).inInput;
        copies.get(i).isAdded = old.get(i).isAdded;
      }
    }
    if (!isSame) {
      throw new Refusal("the edit changes which statements are assembled");
    }
  }

  /** The new form of an item that is not padding. */
  Item of(Item item) {
    return Objects.requireNonNull(moved.get(item));
  }

  /** Where a byte of an instruction or of data has gone. */
  Location of(Location place) {
    Item item = before.at(place);
    return item == null || item.isPadding()
        ? place
        : place.plus((long) of(item).offset - item.offset);
  }

  /** The program counter stays at the end of its instruction, and a pointer with its target. */
  private Address ofOrigin(Address origin) {
    Location place = origin.location();
    Item reader = origin.isCounter() ? before.at(place.plus(-1)) : null;
    long offset;
    if (reader == null || reader.isPadding()) {
      offset = shortfall(place, -1) - 1;
    } else {
      offset = of(reader).end() - (reader.end() - place.offset());
    }
    return new Address(new Location(place.section(), offset), origin.isCounter(), null);
  }

  /** How far a distance now falls short of what it led to, in bytes. */
  long shortfall(Distance distance) throws Refusal {
    Location to = distance.step().to();
    Location actual = distance.step().measure(after.reader(), this::of, this::ofOrigin);
    if (actual == null || actual.section() != to.section()) {
      throw new Refusal("the edit changes what an address counts from");
    }
    long offset = actual.offset() - distance.bias();
    return distance.corrected().isData() ? shortfallOfPointer(to, offset) : shortfall(to, offset);
  }

  /** A label in the source may stand anywhere between two statements. */
  long shortfallOfPointer(Location old, long actual) {
    Item item = before.at(old);
    if (item != null && !item.isPadding() && item.offset == old.offset()) {
      return actual >= endOfPrevious(item) && actual <= of(item).offset
          ? 0
          : shortfall(old, actual);
    }
    return shortfall(old, actual);
  }

  /** How far an offset falls short of where a jump to the old place must now lead. */
  long shortfall(Location old, long actual) {
    Code code = before.code(old.section());
    if (code == null || old.offset() < 0) {
      return old.offset() - actual;
    }
    Item item = before.at(code, old.offset());
    if (item == null && old.offset() < code.section().size()) {
      return 0; // It is the no-op that the assembler adds to some branches, and may take away.
    } else if (item == null) {
      long size = Objects.requireNonNull(after.code(old.section())).section().size();
      return old.offset() + size - code.section().size() - actual;
    } else if (!item.isPadding() && old.offset() > item.offset) {
      return of(item).offset + old.offset() - item.offset - actual;
    }
    return shortfallAtStart(item, actual);
  }

  /**
   * A jump must pass what was inserted before its target. Any place in the padding before that will
   * do for code, which runs through it, but not for data.
   */
  private long shortfallAtStart(Item item, long actual) {
    int earliest = endOfPrevious(item);
    Code code = Objects.requireNonNull(after.code(item.code.section().index()));
    int latest = earliest;
    for (Item next = after.at(code, latest); next != null && next.isPadding(); next = next.next) {
      latest = next.end();
    }
    if (item.isPadding()) {
      return actual >= earliest && actual <= latest ? 0 : earliest - actual;
    }
    return item.form != null && actual >= earliest && actual <= latest ? 0 : latest - actual;
  }

  /** Where the statement before an item now ends, with what was added after it. */
  private int endOfPrevious(Item item) {
    Item previous = item.previous;
    while (previous != null && previous.isPadding()) {
      previous = previous.previous;
    }
    Item last = previous == null ? null : of(previous);
    for (int i = previous == null ? 0 : addedAfter.getOrDefault(previous.site, 0); i > 0; i--) {
      last = Objects.requireNonNull(last).next;
    }
    return last == null ? 0 : last.end();
  }
}
