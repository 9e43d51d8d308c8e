package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.MatrixFormats;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.operand.NamedChoice;
import dev.wavesmith.source.InputError;
import java.util.Locale;

/** The rules for matrix instructions and the moves to their registers. */
final class MatrixChecks {
  private MatrixChecks() {}

  static void check(BoundInstruction bound) {
    Form form = bound.form();
    if (form.is(Property.MFMA)) {
      checkMfma(bound);
    } else if (form.format == Format.MAI) {
      int source = bound.instruction.register(Role.SRC0);
      if (source != Register.NONE
          && !Register.isVector(source)
          && !bound.target.has(Feature.GFX90A_INSTS)) {
        throw bound.error(
            Role.SRC0, "source operand must be either a VGPR or an inline constant", null);
      }
    } else if (form.has(Role.MATRIX_A_FMT)) {
      checkWidths(bound);
    }
  }

  private static void checkMfma(BoundInstruction bound) {
    Form form = bound.form();
    Instruction instruction = bound.instruction;
    int addend = instruction.register(Role.SRC2);
    int result = instruction.register(Role.VDST);
    if (addend == Register.NONE && bound.target.has(Feature.MFMA_INLINE_LITERAL_BUG)) {
      throw bound.error(
          Role.SRC2,
          "inline constants are not allowed for this operand",
          "this GPU misreads them; put the value in AGPRs");
    }
    checkWidths(bound);
    if (!form.is(Property.ACCUMULATES)
        && addend != result
        && Register.dwords(result) > 4
        && Register.overlap(addend, result)) {
      throw bound.error(
          Role.SRC2,
          "source 2 operand must not partially overlap with dst",
          "use the same registers for both, or separate ones");
    }
    ParsedOperand pattern = bound.written(Role.BLGP);
    if (pattern != null) {
      // From gfx940 the double-precision products use the field to negate their sources.
      boolean negates = form.is(Property.DOUBLE_MATRIX) && bound.target.has(Feature.GFX940_INSTS);
      if (negates != (bound.parser.lexer.bytes()[pattern.start] == 'n')) {
        throw bound.error(
            Role.BLGP,
            "invalid modifier: " + (negates ? "blgp" : "neg") + " is not supported",
            null);
      }
    }
  }

  private static void checkWidths(BoundInstruction bound) {
    InputError wrong = null;
    for (int i = 0; i < 2; i++) {
      Role source = Role.source(i);
      Slot slot = bound.form().slot(source);
      int needed = MatrixFormats.dwords(bound.instruction, source);
      if (slot != null
          && slot.hasVariableWidth()
          && Register.dwords(bound.instruction.register(source)) != needed) {
        if (wrong != null) {
          bound.parser.diagnostics.add(wrong.diagnostic());
        }
        wrong =
            bound.error(
                source,
                "wrong register tuple size for " + formatName(bound, source),
                "this format takes " + needed + " registers");
      }
    }
    if (wrong != null) {
      throw wrong;
    }
  }

  private static String formatName(BoundInstruction bound, Role source) {
    Role modifier = MatrixFormats.formatOf(bound.form(), source);
    long format = bound.instruction.get(modifier);
    return bound.form().is(Property.MFMA)
        ? modifier.name().toLowerCase(Locale.ROOT) + " value " + format
        : String.valueOf(NamedChoice.MATRIX_A_FMT.names().nameOf(format, bound.target));
  }
}
