package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;

/**
 * How LLVM matches operands against the forms of other GPUs. That decides only which error a line
 * gets: a wrong GPU or mode, or a wrong operand.
 */
final class ForeignForms {
  private final Target target;
  private final Constants constants;

  ForeignForms(Target target, Constants constants) {
    this.target = target;
    this.constants = constants;
  }

  /** Whether a source that the slot refuses passes all the same. */
  boolean passesAsSource(Form form, Slot slot, ParsedOperand operand) {
    return (form.is(Property.DPP) && passesAsDppSource(form, slot, operand))
        || (form.family == Family.GFX8
            && form.is(Property.SDWA)
            && passesAsSdwaSource(slot, operand));
  }

  /** The GPU, not the form, decides how wide a DPP source may be. */
  private boolean passesAsDppSource(Form form, Slot slot, ParsedOperand operand) {
    int register = operand.register();
    if (!slot.allows(Allowance.NEG_ABS)) {
      return operand.modifiers == 0 && register != Register.NONE && slot.takes(register, target);
    }
    return Register.file(register) == Register.VGPR
        && !Register.isHalf(register)
        && !form.is(Property.TRUE16)
        && !form.is(Property.FAKE16)
        && !slot.allows(Allowance.INLINE)
        && Register.dwords(register) <= (target.has(Feature.DPP_64BIT) ? 2 : 1);
  }

  /** Likewise, the SDWA of gfx8 has the scalar sources of later GPUs. */
  private boolean passesAsSdwaSource(Slot slot, ParsedOperand operand) {
    int register = operand.register();
    return slot.role.sourceIndex() >= 0
        && operand.constantKind == Instruction.CONSTANT
        && switch (operand.kind) {
          case ParsedOperand.INTEGER -> InlineConstants.isInteger(operand.value);
          case ParsedOperand.REAL ->
              slot.allows(Allowance.SEXT)
                  ? constants.isInlineInteger16(operand)
                  : constants.isInline(operand, ValueType.F16);
          default -> Register.dwords(register) == 1 && !Register.isVector(register);
        };
  }

  /** Even in the form of another GPU, an SDWA source is what this one allows. */
  boolean suitsOwnSdwa(Form form, Slot slot, ParsedOperand operand) {
    return !form.is(Property.SDWA)
        || slot.role.sourceIndex() < 0
        || target.isAtLeast(
            Register.isVector(operand.register()) ? Generation.GFX8 : Generation.GFX9);
  }

  static boolean takesVcc(Form form, int register) {
    return register == Register.VCC
        || (register == Register.VCC_LO
            && (form.family.compareTo(Family.GFX10) >= 0
                || (form.format == Format.VOPC && !form.is(Property.SDWA))));
  }
}
