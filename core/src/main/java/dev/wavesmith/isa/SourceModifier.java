package dev.wavesmith.isa;

/** The bits of a source's modifiers, numbered as in MIR. */
public final class SourceModifier {
  public static final int NEG = 1;
  public static final int ABS = 2;
  public static final int NEG_HI = ABS;
  public static final int OP_SEL = 4;
  public static final int OP_SEL_HI = 8;

  /** In the first source of an operation that is not packed: the half of the result to write. */
  public static final int RESULT_OP_SEL = OP_SEL_HI;

  public static final int SEXT = 16;

  private SourceModifier() {}

  /** Whether op_sel picks the high half of the result or of a source. */
  public static boolean selectsHighHalf(Instruction instruction, Role operand) {
    return (instruction.get(holderOfSelect(operand)) & selectBit(operand)) != 0;
  }

  public static void selectHighHalf(Instruction instruction, Role operand) {
    Role holder = holderOfSelect(operand);
    instruction.set(holder, instruction.get(holder) | selectBit(operand));
  }

  private static Role holderOfSelect(Role operand) {
    return Role.modifiersOfSource(Math.max(0, operand.sourceIndex()));
  }

  private static int selectBit(Role operand) {
    return operand == Role.VDST ? RESULT_OP_SEL : OP_SEL;
  }
}
