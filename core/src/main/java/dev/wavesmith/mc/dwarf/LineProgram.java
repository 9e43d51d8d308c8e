package dev.wavesmith.mc.dwarf;

import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Leb128;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Section;
import java.util.List;

/** Encodes the rows of one section as the steps of DWARF's line-number machine. */
final class LineProgram {
  private static final int INSTRUCTION_UNIT = 4;
  private static final int LINE_BASE = -5;
  private static final int LINE_RANGE = 14;
  private static final int FIRST_SPECIAL = 13;
  private static final int LAST_SPECIAL = 255;
  private static final int CONSTANT_ADVANCE = (LAST_SPECIAL - FIRST_SPECIAL) / LINE_RANGE;

  private static final int COPY = 1;
  private static final int ADVANCE_PC = 2;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int SET_COLUMN = 5;
  private static final int NEGATE_STATEMENT = 6;
  private static final int SET_BASIC_BLOCK = 7;
  private static final int CONSTANT_ADD_PC = 8;
  private static final int SET_PROLOGUE_END = 10;
  private static final int SET_EPILOGUE_BEGIN = 11;
  private static final int SET_ISA = 12;

  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;
  private static final int SET_DISCRIMINATOR = 4;

  private final ObjectOutput out;
  private LineTable.Position last =
      new LineTable.Position(1, 1, 0, true, false, false, false, 0, 0);

  LineProgram(ObjectOutput out) {
    this.out = out;
  }

  /** The header's fields from the size of an instruction to the first special opcode. */
  static byte[] parameters() {
    return new byte[] {INSTRUCTION_UNIT, 1, 1, LINE_BASE, LINE_RANGE, FIRST_SPECIAL};
  }

  void write(List<LineTable.Row> rows, Section section) {
    long address = -1;
    for (LineTable.Row row : rows) {
      changeTo(row.position());
      long next = row.address().address();
      if (address < 0) {
        extended(SET_ADDRESS, Long.BYTES);
        out.value(Expr.of(row.address()), Long.BYTES, null);
        address = next;
      }
      addRow(row.position().line() - last.line(), (next - address) / INSTRUCTION_UNIT);
      address = next;
      last = row.position();
    }
    long rest = (section.size() - address) / INSTRUCTION_UNIT;
    stepIf(rest == CONSTANT_ADVANCE, CONSTANT_ADD_PC);
    setIf(rest != CONSTANT_ADVANCE && rest != 0, ADVANCE_PC, rest);
    extended(END_SEQUENCE, 0);
  }

  private void changeTo(LineTable.Position position) {
    setIf(position.file() != last.file(), SET_FILE, position.file());
    setIf(position.column() != last.column(), SET_COLUMN, position.column());
    if (position.discriminator() != 0) {
      byte[] number = Leb128.encode(position.discriminator(), false);
      extended(SET_DISCRIMINATOR, number.length);
      out.bytes(number);
    }
    setIf(position.isa() != last.isa(), SET_ISA, position.isa());
    stepIf(position.isStatement() != last.isStatement(), NEGATE_STATEMENT);
    stepIf(position.startsBlock(), SET_BASIC_BLOCK);
    stepIf(position.endsPrologue(), SET_PROLOGUE_END);
    stepIf(position.startsEpilogue(), SET_EPILOGUE_BEGIN);
  }

  /** Advances by some lines and instruction units and adds a row, in as few bytes as will do. */
  private void addRow(long lines, long units) {
    boolean near = lines >= LINE_BASE && lines < LINE_BASE + LINE_RANGE;
    if (!near) {
      out.integer(ADVANCE_LINE, 1);
      out.bytes(Leb128.encode(lines, true));
    }
    long special = FIRST_SPECIAL + (near ? lines : 0) - LINE_BASE;
    long reach = (LAST_SPECIAL - special) / LINE_RANGE;
    if (units == 0 && (lines == 0 || !near)) {
      out.integer(COPY, 1);
    } else if (units >= 0 && units <= reach + CONSTANT_ADVANCE) {
      stepIf(units > reach, CONSTANT_ADD_PC);
      out.integer(special + (units > reach ? units - CONSTANT_ADVANCE : units) * LINE_RANGE, 1);
    } else {
      setIf(true, ADVANCE_PC, units);
      out.integer(near ? special : COPY, 1);
    }
  }

  private void stepIf(boolean needed, int opcode) {
    if (needed) {
      out.integer(opcode, 1);
    }
  }

  private void setIf(boolean needed, int opcode, long operand) {
    if (needed) {
      out.integer(opcode, 1);
      out.bytes(Leb128.encode(operand, false));
    }
  }

  private void extended(int opcode, int operandSize) {
    out.bytes(new byte[] {0, (byte) (operandSize + 1), (byte) opcode});
  }
}
