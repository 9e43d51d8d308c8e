package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Misreading;
import dev.wavesmith.isa.Misreadings;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.Diagnostic;

/**
 * Finds the lines that LLVM 22 encodes, but that the GPU would not run as written. Where the line
 * has another encoding that does what it says, it gets that one.
 */
final class MeaningChecks {
  private final Misreadings misreadings;
  private final ConstantChecks constants;

  MeaningChecks(Target target) {
    misreadings = new Misreadings(target);
    constants = new ConstantChecks(target);
  }

  void check(BoundInstruction bound) {
    Form form = bound.form();
    Misreading misreading = misreadings.in(bound.instruction);
    if (misreading != null) {
      report(misreading, bound);
    }
    if (form.format == Format.SOPP || form.format.isMemory()) {
      return;
    }
    constants.check(bound);
    if (form.is(Property.LONG) || form.is(Property.SDWA)) {
      LostModifierChecks.check(bound);
      if (form.is(Property.DOT) && form.choosesSigns()) {
        keepSignsOfOlderName(bound);
      }
    } else if (form.format == Format.SOP1) {
      checkMessage(bound);
    }
  }

  private static void report(Misreading misreading, BoundInstruction bound) {
    if (bound.parser.provenance != null && bound.form().operation().equals("s_nop")) {
      return; // Only check and fix ask for provenance. They count what the GPU counts, and say so.
    } else if (!misreading.changesOnlySpeed()) {
      throw bound.error(misreading.role(), misreading.message(), misreading.hint());
    }
    bound.parser.diagnostics.add(
        Diagnostic.warning(bound.parser.lexer.at(bound.at(misreading.role())), misreading.message())
            .withHint(misreading.hint()));
  }

  /** A message that returns a value is named in the 8 bits of a source. */
  private static void checkMessage(BoundInstruction bound) {
    Slot slot = bound.form().slot(Role.SRC0);
    if (slot != null
        && slot.syntax == Syntax.SENDMSG
        && (bound.instruction.get(Role.SRC0) & ~bound.form().encodedBits(Role.SRC0)) != 0) {
      throw bound.error(Role.SRC0, "the message does not fit its 8 bits", "use 0 to 255");
    }
  }

  /** Under an older name, such as v_dot4_i32_i8, both factors are signed. */
  private static void keepSignsOfOlderName(BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    if (bound.written(Role.NEG_LO) == null && !bound.wroteSuffix()) {
      for (Role modifiers : new Role[] {Role.SRC0_MODS, Role.SRC1_MODS}) {
        instruction.set(modifiers, instruction.get(modifiers) | SourceModifier.NEG);
      }
    }
  }
}
