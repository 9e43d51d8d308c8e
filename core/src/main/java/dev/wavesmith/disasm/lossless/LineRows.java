package dev.wavesmith.disasm.lossless;

import dev.wavesmith.object.elf.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The places in an object's code at which its line tables start a row. */
final class LineRows {
  private static final int EXTENDED = 0;
  private static final int COPY = 1;
  private static final int ADVANCE = 2;
  private static final int ADVANCE_BY_LARGEST_SPECIAL = 8;
  private static final int ADVANCE_BY_BYTES = 9;
  private static final int LARGEST_SPECIAL = 255;
  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;
  private static final long WIDE_LENGTH = 0xffffffffL;

  private final Map<Area, SortedSet<Long>> rows = new HashMap<>();

  /** Whether a table could not be read, so that a row may start anywhere. */
  private boolean isIncomplete;

  private @Nullable Area code;
  private long address;

  LineRows(Collection<Area> debugSections) {
    for (Area area : debugSections) {
      if (area.name.equals(".debug_line")) {
        readTables(area);
      }
    }
  }

  /** The offsets of the rows in a section of code. */
  SortedSet<Long> in(Area area) {
    SortedSet<Long> offsets = new TreeSet<>(rows.getOrDefault(area, new TreeSet<>()));
    if (isIncomplete) {
      area.instructions.stream().forEach(offset -> offsets.add((long) offset));
    }
    return offsets;
  }

  private void readTables(Area area) {
    DwarfCursor section = new DwarfCursor(area.bytes, 0, area.bytes.length);
    while (section.hasMore() && !isIncomplete) {
      long length = section.fixed(Integer.BYTES);
      int width = length == WIDE_LENGTH ? Long.BYTES : Integer.BYTES;
      length = length == WIDE_LENGTH ? section.fixed(Long.BYTES) : length;
      int start = section.position();
      isIncomplete = !Bytes.fits(start, length, area.bytes.length);
      section.skip(length);
      readTable(area, new DwarfCursor(area.bytes, start, section.position()), width);
    }
  }

  /** Reads one table, whose offsets have so many bytes. */
  private void readTable(Area area, DwarfCursor table, int width) {
    long version = table.fixed(Short.BYTES);
    table.skip(version >= 5 ? 2 : 0); // The sizes of an address and of a segment.
    long headerSize = table.fixed(width);
    int header = table.position();
    long unit = table.fixed(1);
    table.skip(version >= 4 ? 3 : 2); // The fields up to the range of lines.
    long lineRange = table.fixed(1);
    int firstSpecial = (int) table.fixed(1);
    long[] operandCounts = new long[firstSpecial];
    for (int opcode = 1; opcode < firstSpecial; opcode++) {
      operandCounts[opcode] = table.fixed(1);
    }
    table.skip(header + headerSize - table.position());
    isIncomplete |= version < 2 || version > 5 || lineRange == 0 || firstSpecial == 0;
    while (table.hasMore() && !isIncomplete) {
      int opcode = (int) table.fixed(1);
      if (opcode >= firstSpecial) {
        address += unit * ((opcode - firstSpecial) / lineRange);
        addRow();
        continue;
      }
      switch (opcode) {
        case EXTENDED -> readExtended(area, table);
        case COPY -> addRow();
        case ADVANCE -> address += unit * table.number();
        case ADVANCE_BY_LARGEST_SPECIAL ->
            address += unit * ((LARGEST_SPECIAL - firstSpecial) / lineRange);
        case ADVANCE_BY_BYTES -> address += table.fixed(Short.BYTES);
        default -> {
          for (int i = 0; i < operandCounts[opcode]; i++) {
            table.number();
          }
        }
      }
    }
  }

  private void readExtended(Area area, DwarfCursor table) {
    long length = table.number();
    long opcode = table.fixed(1);
    if (opcode == END_SEQUENCE) {
      addRow();
    } else if (opcode == SET_ADDRESS) {
      Reference start = area.referenceAt(table.position());
      code = start == null ? null : start.home();
      address = start == null ? 0 : start.offset();
    }
    table.skip(length - 1);
  }

  private void addRow() {
    if (code != null && address >= 0 && address <= code.size) {
      rows.computeIfAbsent(code, unused -> new TreeSet<>()).add(code.boundary(address));
    }
  }
}
