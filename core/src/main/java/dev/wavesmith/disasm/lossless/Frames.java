package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.object.elf.Bytes;
import java.util.HashMap;
import java.util.Map;

/** Writes the addresses in {@code .eh_frame} as labels: each function's range, and its rows. */
final class Frames {
  private static final int ADVANCE = 0x40;
  private static final int LONGEST_SHORT_ADVANCE = 0x3f;

  /**
   * The operands of each call frame instruction up to 0x16: n is a LEB128 number, b a block with
   * its length, a digit an advance of so many bytes, and ? an absolute address.
   */
  private static final String[] OPERANDS = {
    "", "?", "1", "2", "4", "nn", "n", "n", "n", "nn", "", "", "nn", "n", "n", "b", "nb", "nn",
    "nn", "n", "nn", "nn", "nb"
  };

  /** LLVM's two instructions that define the frame's address in an address space. */
  private static final int FIRST_IN_ADDRESS_SPACE = 0x30;

  /** What the common entry of some functions says: the unit of an advance, and the augmentation. */
  private record Common(long unit, boolean isAugmented) {}

  private final Program program;
  private final Area frames;
  private final Assertions assertions;
  private final Map<Integer, Common> commons = new HashMap<>();

  Frames(Program program, Area frames, Assertions assertions) {
    this.program = program;
    this.frames = frames;
    this.assertions = assertions;
  }

  void convert() {
    for (int entry = 0, end; Bytes.fits(entry, 16, frames.bytes.length); entry = end) {
      long length = Bytes.get(frames.bytes, entry, Integer.BYTES);
      if (length == 0 || !Bytes.fits(entry + 4L, length, frames.bytes.length)) {
        return;
      }
      end = entry + 4 + (int) length;
      int common = Bytes.word(frames.bytes, entry + 4);
      if (common == 0) {
        commons.put(entry, readCommon(new DwarfCursor(frames.bytes, entry + 9, end)));
      } else {
        convertFunction(
            entry + 8, end, commons.getOrDefault(entry + 4 - common, new Common(0, false)));
      }
    }
  }

  /** Reads a common entry from its augmentation on. */
  private static Common readCommon(DwarfCursor entry) {
    long letter = entry.fixed(1);
    boolean isAugmented = letter == 'z';
    while (letter != 0) {
      letter = entry.fixed(1);
    }
    return new Common(entry.number(), isAugmented);
  }

  private void convertFunction(int field, int end, Common common) {
    Area code;
    long start;
    Reference reference = frames.referenceAt(field);
    if (reference != null) {
      code = reference.home();
      start = reference.offset();
    } else {
      long address = frames.address + field + Bytes.word(frames.bytes, field);
      code = program.linked ? program.areaAt(address) : null;
      start = code == null ? 0 : address - code.address;
    }
    if (code == null || !frames.isFree(field + 4L, 4)) {
      return;
    }
    if (reference == null && frames.isFree(field, 4)) {
      frames.setBlock(field, 4, "\t.long " + program.label(code, start) + "-.\n");
    }
    long size = Bytes.word(frames.bytes, field + 4);
    frames.setBlock(field + 4L, 4, "\t.long " + distance(code, start, start + size) + "\n");
    DwarfCursor rows = new DwarfCursor(frames.bytes, field + 8, end);
    if (common.isAugmented) {
      rows.skip(rows.number());
    }
    if (!convertRows(rows, code, start, common.unit)) {
      assertions.keepAll(new Addresses.Loss(new Location(frames.section, field), code.section));
    }
  }

  /** Says whether all instructions were understood. */
  private boolean convertRows(DwarfCursor rows, Area code, long start, long unit) {
    long row = start;
    while (rows.hasMore()) {
      int opcode = (int) rows.fixed(1);
      String operands = operandsOf(opcode);
      boolean isShort = (opcode & ~LONGEST_SHORT_ADVANCE) == ADVANCE;
      if (isShort || (!operands.isEmpty() && Character.isDigit(operands.charAt(0)))) {
        int size = isShort ? 1 : operands.charAt(0) - '0';
        int field = rows.position() - (isShort ? 1 : 0);
        if (unit <= 0 || !frames.isFree(field, size)) {
          return false;
        }
        long next = row + unit * (Bytes.get(frames.bytes, field, size) - (isShort ? ADVANCE : 0));
        advance(field, size, isShort, "(" + distance(code, row, next) + ")/" + unit);
        row = next;
        rows.skip(isShort ? 0 : size);
      } else if (operands.equals("?")) {
        return false;
      } else {
        skip(rows, operands);
      }
    }
    return true;
  }

  private static String operandsOf(int opcode) {
    if (opcode >= ADVANCE) {
      return opcode >> 6 == 2 ? "n" : "";
    } else if (opcode >> 1 == FIRST_IN_ADDRESS_SPACE >> 1) {
      return "nnn";
    }
    return opcode < OPERANDS.length ? OPERANDS[opcode] : "?";
  }

  private void advance(int field, int size, boolean isShort, String units) {
    String directive = size == 1 ? "\t.byte " : size == 2 ? "\t.short " : "\t.long ";
    frames.setBlock(field, size, directive + (isShort ? "0x40+" : "") + units + "\n");
    if (isShort) {
      assertions.fail(
          units + " > " + LONGEST_SHORT_ADVANCE,
          "an edit has made a row of .eh_frame too long for its field");
    }
  }

  private String distance(Area code, long from, long to) {
    return program.label(code, to) + "-" + Program.grouped(program.label(code, from));
  }

  private static void skip(DwarfCursor rows, String operands) {
    for (int i = 0; i < operands.length(); i++) {
      long number = rows.number();
      rows.skip(operands.charAt(i) == 'b' ? number : 0);
    }
  }
}
