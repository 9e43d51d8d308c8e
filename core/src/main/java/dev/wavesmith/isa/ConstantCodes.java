package dev.wavesmith.isa;

/** Chooses, for one target, between an inline constant, a literal and a 64-bit literal. */
public final class ConstantCodes {
  private final boolean hasInverseTwoPi;
  private final boolean hasLiteral64;
  private final boolean hasHighBrainFloats;
  private final boolean widensForcedLiterals;

  public ConstantCodes(Target target) {
    this(target, false);
  }

  ConstantCodes(Target target, boolean widensForcedLiterals) {
    this.widensForcedLiterals = widensForcedLiterals;
    hasInverseTwoPi = target.has(Feature.INV_2PI_INLINE_IMM);
    hasLiteral64 = target.has(Feature.LITERALS_64_BIT);
    hasHighBrainFloats = target.has(Feature.HIGH_BF16_CONSTANTS);
  }

  /** The source code of a slot that holds a constant or a symbol: an inline code or a literal's. */
  public int code(Instruction instruction, Slot slot) {
    byte kind = instruction.kind(slot.role);
    long value = instruction.get(slot.role);
    boolean wide = hasLiteral64 && slot.type.bits == 64;
    if (slot.syntax == Syntax.LITERAL
        || kind == Instruction.LITERAL64
        || kind == Instruction.SYMBOL) {
      return wide ? InlineConstants.LITERAL64 : InlineConstants.LITERAL;
    } else if (kind == Instruction.LITERAL) {
      return wide && widensForcedLiterals ? InlineConstants.LITERAL64 : InlineConstants.LITERAL;
    }
    int code = InlineConstants.code(value, slot.type, hasInverseTwoPi);
    if (code != InlineConstants.NONE) {
      return code;
    }
    boolean needs64 =
        (slot.type == ValueType.F64 ? (int) value != 0 : value >>> 31 != 0)
            || instruction.form().has(Role.IMM);
    return wide && needs64 && !instruction.form().is(Property.LONG)
        ? InlineConstants.LITERAL64
        : InlineConstants.LITERAL;
  }

  /**
   * Whether a bfloat source would not get its inline constant. An inline real is the single of that
   * value, so only its high half holds the bfloat. The CDNA5 manual says so in section 4.1, and
   * forbids any inline constant in VOP1.
   */
  public boolean missesBrainFloat(Instruction instruction, Slot slot) {
    Form form = instruction.form();
    if (!hasHighBrainFloats
        || (slot.type != ValueType.BF16 && slot.type != ValueType.PK_BF16)
        || form.is(Property.WMMA)) {
      return false;
    }
    int code = code(instruction, slot);
    long modifiers = instruction.get(Role.modifiersOfSource(slot.role.sourceIndex()));
    boolean readsLowHalf =
        (form.has(Role.OP_SEL) || form.format == Format.VOP1)
            && (modifiers & SourceModifier.OP_SEL) == 0;
    return InlineConstants.isCode(code)
        && ((form.format == Format.VOP1 && !form.is(Property.LONG))
            || (readsLowHalf && code >= InlineConstants.FIRST_REAL));
  }

  /** Whether a source takes a 32-bit literal. */
  public boolean hasLiteral(Instruction instruction) {
    for (int i = 0; i < 3; i++) {
      Slot slot = instruction.form().slot(Role.source(i));
      if (slot != null
          && instruction.kind(slot.role) >= Instruction.CONSTANT
          && code(instruction, slot) == InlineConstants.LITERAL) {
        return true;
      }
    }
    return false;
  }

  public boolean isInline(long value, ValueType type) {
    return InlineConstants.code(value, type, hasInverseTwoPi) != InlineConstants.NONE;
  }

  /** What follows the instruction for a slot with a literal's code. */
  public static long literalBits(Instruction instruction, Slot slot, int code) {
    long value = instruction.get(slot.role);
    if (code == InlineConstants.LITERAL64
        && (instruction.kind(slot.role) != Instruction.LITERAL || slot.syntax == Syntax.LITERAL)) {
      return value;
    }
    // A 32-bit literal is the high half of a double.
    return slot.type == ValueType.F64
        ? value >>> 32
        : value & (slot.type.isHalfFloat() && slot.syntax != Syntax.LITERAL ? 0xffff : 0xffffffffL);
  }
}
