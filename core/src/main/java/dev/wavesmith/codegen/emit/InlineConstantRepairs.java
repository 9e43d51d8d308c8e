package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.ConstantCodes;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;
import org.jspecify.annotations.Nullable;

/** Gives a source the value that MIR says, where its inline constant would be read as another. */
final class InlineConstantRepairs {
  private static final int BOTH_HIGH = SourceModifier.OP_SEL | SourceModifier.OP_SEL_HI;

  private final ConstantCodes constants;
  private final boolean hasHighBrainFloats;

  InlineConstantRepairs(Target target) {
    constants = new ConstantCodes(target);
    hasHighBrainFloats = target.has(Feature.HIGH_BF16_CONSTANTS);
  }

  /** Gives the message for a source that cannot be repaired, or null. */
  @Nullable String apply(Instruction instruction) {
    Form form = instruction.form();
    for (int i = 0; i < 3; i++) {
      Role role = Role.source(i);
      Slot slot = instruction.kind(role) == Instruction.CONSTANT ? form.slot(role) : null;
      int code = slot == null ? InlineConstants.NONE : constants.code(instruction, slot);
      if (slot == null || !InlineConstants.isCode(code)) {
        continue;
      }
      Role holder = Role.modifiersOfSource(i);
      long modifiers = instruction.get(holder);
      boolean isHighReal = hasHighBrainFloats && code >= InlineConstants.FIRST_REAL;
      if (form.is(Property.NO_INLINE_CONSTANTS)
          || (form.format == Format.VOP1 && constants.missesBrainFloat(instruction, slot))) {
        makeLiteral(instruction, role);
      } else if (isHighReal && form.is(Property.MIX) && slot.type == ValueType.BF16) {
        // Without op_sel_hi the source is a single, which the constant already is.
        if ((modifiers & SourceModifier.OP_SEL_HI) != 0) {
          instruction.set(holder, modifiers | SourceModifier.OP_SEL);
        }
      } else if (isHighReal && isPairWithChoice(form, slot) && !repairPair(instruction, slot)) {
        return "the inline constant 1/(2*pi) has no half that is zero, so it needs a register here";
      }
    }
    return null;
  }

  /** MIR has the number in the low half and zero in the high one; the GPU, the other way round. */
  private boolean repairPair(Instruction instruction, Slot slot) {
    Role holder = Role.modifiersOfSource(slot.role.sourceIndex());
    long selects = instruction.get(holder) & BOTH_HIGH;
    if (selects == BOTH_HIGH) {
      return true; // That would be two zeros, so the compiler is a newer one, which knows the GPU.
    }
    boolean lacksZero =
        selects != 0 && constants.code(instruction, slot) == InlineConstants.INVERSE_TWO_PI;
    // The assembler takes a low result from the low half for a slip, so a literal is better there.
    if ((lacksZero || selects == SourceModifier.OP_SEL) && !constants.hasLiteral(instruction)) {
      makeLiteral(instruction, slot.role);
      return true;
    }
    instruction.set(holder, instruction.get(holder) ^ BOTH_HIGH);
    return !lacksZero;
  }

  private static void makeLiteral(Instruction instruction, Role source) {
    instruction.set(source, Instruction.LITERAL, instruction.get(source) & 0xffff);
  }

  private static boolean isPairWithChoice(Form form, Slot slot) {
    return slot.type == ValueType.PK_BF16 && form.has(Role.OP_SEL) && !form.is(Property.WMMA);
  }
}
