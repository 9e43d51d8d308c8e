package dev.wavesmith.machine.text;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One earlier operand list of a family of instructions, and the way to and from today's. */
final class OldForm {
  /** The instructions that changed together. */
  enum Family {
    SCALAR_MEMORY,
    FLAT,
    RETURNING_ATOMIC,
    BUFFER,
    BUFFER_TO_LDS,
    IMAGE,
    IMAGE_WITH_DIMENSION,
    INTEGER_ADDITION,
    SELECT,
    DIVISION_SCALE,
    END_OF_PROGRAM;

    static @Nullable Family of(Opcode opcode) {
      if (opcode.has(Trait.MIMG)) {
        return opcode.indexOf(OperandName.DIM) < 0 ? IMAGE : IMAGE_WITH_DIMENSION;
      } else if (opcode.has(Trait.ATOMIC_RETURN) || opcode.has(Trait.ATOMIC_NO_RETURN)) {
        return opcode.has(Trait.ATOMIC_RETURN) && !opcode.has(Trait.SMEM) ? RETURNING_ATOMIC : null;
      } else if (opcode.has(Trait.SMEM) || opcode.has(Trait.FLAT)) {
        return opcode.has(Trait.SMEM) ? SCALAR_MEMORY : FLAT;
      } else if (opcode.has(Trait.MUBUF) || opcode.has(Trait.MTBUF)) {
        return opcode.indexOf(OperandName.VDATA) < 0 ? BUFFER_TO_LDS : BUFFER;
      }
      return switch (opcode.name()) {
        case "V_ADD_CO_U32_e64",
            "V_SUB_CO_U32_e64",
            "V_SUBREV_CO_U32_e64",
            "V_ADDC_U32_e64",
            "V_SUBB_U32_e64",
            "V_SUBBREV_U32_e64",
            "V_ADD_U32_e64",
            "V_SUB_U32_e64",
            "V_SUBREV_U32_e64" ->
            INTEGER_ADDITION;
        case "V_CNDMASK_B32_e64" -> SELECT;
        case "V_DIV_SCALE_F32_e64", "V_DIV_SCALE_F64_e64" -> DIVISION_SCALE;
        case "S_ENDPGM" -> END_OF_PROGRAM;
        default -> null;
      };
    }
  }

  /** An old operand, and the bits of today's operand that it stands for. */
  enum Field {
    GLC(OperandName.CPOL, 0, 1),
    /** The {@code glc} of an atomic that returns a value, which was written as -1. */
    RETURNS(OperandName.CPOL, 0, 1),
    SLC(OperandName.CPOL, 1, 1),
    DLC(OperandName.CPOL, 2, 1),
    CPOL(OperandName.CPOL, 0, 0x1f),
    SWZ(OperandName.SWZ, 0, 1),
    /** An operand that is gone, such as a buffer's {@code tfe}. */
    ZERO(OperandName.UNNAMED, 0, 0);

    private final OperandName operand;
    private final int shift;
    private final int max;

    Field(OperandName operand, int shift, int max) {
      this.operand = operand;
      this.shift = shift;
      this.max = max;
    }
  }

  private final Family family;
  private final List<OperandName> replaced;
  private final List<Field> fields;

  /** The fields stood where the first of the replaced operands stands today. */
  OldForm(Family family, List<OperandName> replaced, Field... fields) {
    this.family = family;
    this.replaced = replaced;
    this.fields = List.of(fields);
  }

  /** Today's explicit operands, or null if the written ones are not of this form. */
  @Nullable List<Operand> upgrade(Opcode opcode, List<Operand> written) {
    int first = -1;
    int kept = 0;
    for (int i = opcode.operandCount() - 1; i >= 0; i--) {
      first = replaced.contains(opcode.operand(i).name()) ? i : first;
      kept += first == i ? 0 : 1;
    }
    if (Family.of(opcode) != family || first < 0 || written.size() != kept + fields.size()) {
      return null;
    }
    List<Operand> others = new ArrayList<>(written);
    Map<OperandName, Long> values = new HashMap<>();
    for (Field field : fields) {
      Operand operand = others.remove(first);
      // One-bit operands were sign-extended at times.
      long value = field.max == 1 && operand.immediate() == -1 ? 1 : operand.immediate();
      if (!operand.isImmediate() || value < 0 || value > field.max) {
        return null;
      }
      values.put(field.operand, values.getOrDefault(field.operand, 0L) | value << field.shift);
    }
    for (int i = first; i < opcode.operandCount(); i++) {
      OperandName name = opcode.operand(i).name();
      if (replaced.contains(name)) {
        others.add(i, Operand.immediate(values.getOrDefault(name, 0L)));
      }
    }
    return others;
  }

  /** The explicit operands in this form, or null if it cannot express them. */
  @Nullable List<Operand> downgrade(Opcode opcode, List<Operand> today) {
    if (today.size() != opcode.operandCount()) {
      return null;
    }
    List<Operand> old = new ArrayList<>();
    for (int i = 0; i < today.size(); i++) {
      OperandName name = opcode.operand(i).name();
      if (!replaced.contains(name)) {
        old.add(today.get(i));
        continue;
      }
      long unexpressed = today.get(i).immediate();
      for (Field field : fields) {
        unexpressed &= field.operand == name ? ~((long) field.max << field.shift) : -1;
        if (name == replaced.get(0)) {
          int index = Math.max(i, opcode.indexOf(field.operand));
          long value = today.get(index).immediate() >> field.shift & field.max;
          old.add(Operand.immediate(field == Field.RETURNS ? -value : value));
        }
      }
      if (unexpressed != 0) {
        return null;
      }
    }
    return old;
  }
}
