package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.disasm.scalar.Image;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Reader;
import dev.wavesmith.disasm.scalar.Step;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Conditions at the end of the text, which stop its assembly if an edit made a number wrong. */
final class Assertions {
  private static final int MAX_WARNINGS = 10;
  private static final String NOT_FOLLOWED =
      "\t; A distance here stays a number, which the end of the file checks.\n";

  private final Program program;
  private final Image image;
  private final Reader reader;
  private final Set<String> blocks = new LinkedHashSet<>();
  private final Set<Area> frozen = new LinkedHashSet<>();
  private final Set<Location> frozenFunctions = new HashSet<>();

  /**
   * The places whose numbers do not follow an edit, each with what must therefore stay as it is.
   */
  private final Map<Location, String> unfollowed = new LinkedHashMap<>();

  Assertions(Program program, Image image, Reader reader) {
    this.reader = reader;
    this.program = program;
    this.image = image;
  }

  /** Keeps the two ends of a step as far apart as they are. */
  void keep(Step step, boolean isRelocated) {
    Address from = Objects.requireNonNull(step.from());
    Location holder = step.terms().get(step.terms().size() - 1).holder();
    Area area = program.area(step.to().section());
    if (area == null || isRelocated || from.location().section() != area.section) {
      keepAll(new Addresses.Loss(holder, from.location().section()));
      keepAll(new Addresses.Loss(holder, step.to().section()));
      return;
    }
    long distance = step.to().offset() - from.location().offset();
    fail(
        difference(area, step) + " != " + distance,
        "an edit has changed the distance that is a number at " + nameOf(holder));
    note(holder, "the distance is still " + distance + " bytes");
  }

  /** For a step whose high half is a number, and so has a fixed sign. */
  void keepDirection(Step step) {
    Address from = Objects.requireNonNull(step.from());
    Area area = program.area(step.to().section());
    if (area != null && from.location().section() == area.section) {
      fail(
          difference(area, step)
              + (step.to().offset() < from.location().offset() ? " >= 0" : " < 0"),
          "an edit has turned around the distance at " + nameOf(step.terms().get(0).holder()));
    }
  }

  private String difference(Area area, Step step) {
    String start = program.origin(area, Objects.requireNonNull(step.from()));
    return program.place(area, step.to().offset()) + "-" + Program.grouped(start);
  }

  /** Keeps all of a section where it is. */
  void keepAll(Addresses.Loss loss) {
    Area area = program.area(loss.section());
    if (area == null) {
      return;
    }
    note(loss.instruction(), "nothing in " + Name.printable(area.name) + " has moved");
    String message =
        "an edit has moved code or data that the address at "
            + nameOf(loss.instruction())
            + " may lead to";
    if (frozen.add(area)) {
      failIfMoved(area, endsOfFunctions(area), message);
    }
    if (loss.instruction().section() == area.section) {
      keepBlocks(area, loss.instruction().offset(), message);
    }
  }

  /** An edit that keeps the size of a function may still move the blocks within it. */
  private void keepBlocks(Area area, long within, String message) {
    NavigableSet<Long> entries = image.entries(area.section);
    // A corrupt file may have a function start before its section.
    long entry = Math.max(0, Objects.requireNonNullElse(entries.floor(within), 0L));
    long end = Objects.requireNonNullElse(entries.higher(within), area.size);
    if (!frozenFunctions.add(new Location(area.section, entry))) {
      return;
    }
    List<Long> starts = new ArrayList<>();
    for (int at = area.instructions.nextSetBit((int) entry);
        at >= 0 && at < end;
        at = area.instructions.nextSetBit(at + 1)) {
      if (Branches.maySteer(area.bytes, at) && reader.steers(new Location(area.section, at))) {
        starts.add((long) area.endOfItem(at));
      }
    }
    failIfMoved(area, starts, message);
  }

  /**
   * The offsets that move once an edit has changed the size of a function. The size of the section
   * would not show that, since the padding before the next function can take it up.
   */
  Set<Long> endsOfFunctions(Area area) {
    TreeSet<Long> ends = new TreeSet<>(List.of(area.size));
    if (area.isCode()) {
      for (long entry : image.entries(area.section).subSet(0L, false, area.size, false)) {
        ends.add(startOfPadding(area, entry));
      }
      ends.add(startOfPadding(area, area.size));
    }
    return ends;
  }

  private void failIfMoved(Area area, Collection<Long> offsets, String message) {
    List<String> tests = hasMoved(area, offsets);
    if (!tests.isEmpty()) {
      fail(String.join(" || ", tests), message);
    }
  }

  /** For each offset, a condition that holds once an edit has moved what is there. */
  List<String> hasMoved(Area area, Collection<Long> offsets) {
    List<String> tests = new ArrayList<>();
    for (long offset : offsets) {
      tests.add(program.label(area, offset) + "-" + program.startOf(area) + " != " + offset);
    }
    return tests;
  }

  private static long startOfPadding(Area area, long end) {
    long at = end;
    while (at >= Integer.BYTES
        && !area.interior.get((int) at - Integer.BYTES)
        && AreaWriter.isPadding(Bytes.word(area.bytes, (int) at - Integer.BYTES))) {
      at -= Integer.BYTES;
    }
    return at;
  }

  void fail(String condition, String message) {
    blocks.add("\t.if " + condition + "\n\t.error " + Name.quoted(message) + "\n\t.endif\n");
  }

  private void note(Location place, String kept) {
    Area area = program.area(place.section());
    if (unfollowed.putIfAbsent(place, kept) == null && area != null) {
      area.remark(area.boundary(place.offset()), NOT_FOLLOWED);
    }
  }

  /** A place as {@code symbol+0x1c}, from the start of its function or else of its section. */
  private String nameOf(Location place) {
    Area area = program.area(place.section());
    Long entry = image.entries(place.section()).floor(place.offset());
    Area.Spot spot = area == null || entry == null ? null : area.spots.get(entry);
    boolean isNamed = entry != null && spot != null && !spot.names.isEmpty();
    String base = spot != null && isNamed ? spot.names.get(0).name : area == null ? "" : area.name;
    long offset = place.offset() - (entry != null && isNamed ? entry : 0);
    return Name.printable(base) + "+0x" + Long.toHexString(offset);
  }

  boolean isEmpty() {
    return blocks.isEmpty();
  }

  void write(TextBuffer out) {
    if (!blocks.isEmpty()) {
      out.append("\n; Some numbers above are right only while these distances stay as they are.\n");
      blocks.forEach(out::append);
    }
  }

  void warn(Diagnostics diagnostics) {
    int count = 0;
    for (Map.Entry<Location, String> entry : unfollowed.entrySet()) {
      if (++count <= MAX_WARNINGS) {
        diagnostics.add(
            Diagnostic.warning(
                    null, "the address at " + nameOf(entry.getKey()) + " will not follow an edit")
                .withHint("the text asserts that " + entry.getValue()));
      }
    }
    if (count > MAX_WARNINGS) {
      diagnostics.add(
          Diagnostic.note(null, "the same holds for " + (count - MAX_WARNINGS) + " more"));
    }
  }
}
