package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.opcode.Encoding;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a machine instruction with what its bytes decode to. */
final class SameOperands {
  /** Operands that only the compiler reads, or that repeat bits of the source modifiers. */
  private static final Set<OperandName> NOT_ENCODED =
      EnumSet.of(
          OperandName.SWZ,
          OperandName.OP_SEL,
          OperandName.OP_SEL_HI,
          OperandName.NEG_LO,
          OperandName.NEG_HI);

  static final int HALF_SELECTS = SourceModifier.OP_SEL | SourceModifier.RESULT_OP_SEL;

  private SameOperands() {}

  /** The first difference, or null if there is none. */
  static @Nullable String difference(
      MachineInstruction source, Encoding expected, Instruction decoded) {
    Opcode opcode = RealOpcodes.of(source);
    String operation = withoutWaveSize(decoded.form().operation());
    boolean isAlias = expected.form().is(Property.ASSEMBLE_ONLY);
    if (!decoded.isPair() && !isAlias && !operation.equals(withoutWaveSize(opcode.operation()))) {
      return "decodes as " + decoded.form();
    }
    long attribute = 0;
    for (int i = 0; i < Math.min(opcode.operandCount(), source.opcode().operandCount()); i++) {
      OperandInfo info = opcode.operand(i);
      if (Samples.sameAs(opcode, i) >= 0 || NOT_ENCODED.contains(info.name())) {
        continue;
      }
      Instruction half = expected.half(i, decoded);
      Role role = expected.role(i);
      Operand operand = source.operand(i);
      if (operand.isBlock() || isImplied(operand, half.form(), role)) {
        continue;
      }
      if (role == Role.ATTRIBUTE) {
        attribute = 4 * attribute + operand.immediate();
      } else if (operand.isRegister()
          ? !hasRegister(half, role, operand.requirePhysical().packed())
          : !hasNumber(half, role, operand.immediate())) {
        return info.name()
            + " decodes as "
            + (half.kind(role) == Instruction.REGISTER
                ? RegisterNames.of(half.register(role))
                : half.get(role));
      }
    }
    return attribute == decoded.get(Role.ATTRIBUTE) ? null : "the attribute differs";
  }

  private static String withoutWaveSize(String operation) {
    return operation.toLowerCase(Locale.ROOT).replace("_w32", "").replace("_w64", "");
  }

  /** A result without a field of its own is VCC, or is encoded as the source that it is tied to. */
  private static boolean isImplied(Operand operand, Form form, Role role) {
    return operand.isRegister()
        && (role == Role.NONE || !form.has(role))
        && (operand.tied() != null || operand.physical() == PhysicalRegister.VCC);
  }

  private static boolean hasRegister(Instruction decoded, Role role, int register) {
    Slot slot = decoded.form().slot(role);
    int found = decoded.register(role);
    // Where modifiers decide the width, a sample's need not agree with its registers. To make the
    // data of a wave sync even, MIR gives it a pair.
    boolean anyWidth =
        (slot != null && slot.hasVariableWidth()) || decoded.form().is(Property.EVEN_DATA);
    return anyWidth
        ? Register.file(found) == Register.file(register)
            && Register.index(found) == Register.index(register)
        : found == (decoded.form().is(Property.TRUE16) ? register : Register.whole(register));
  }

  private static boolean hasNumber(Instruction decoded, Role role, long value) {
    Form form = decoded.form();
    Slot slot = form.slot(role);
    if (slot != null && slot.holdsConstant() && slot.type.bits < Long.SIZE) {
      return slot.type.isHalfFloat()
          ? (short) decoded.get(role) == (short) value
          : (int) decoded.get(role) == (int) value;
    }
    long unencoded =
        switch (role) {
          case CPOL -> CachePolicy.SPELLING_BITS;
          case SRC0_MODS, SRC1_MODS, SRC2_MODS ->
              form.format == Format.VOP3P ? SourceModifier.OP_SEL_HI & ~form.encodedBits(role) : 0;
          case VM -> form.has(role) ? 0 : -1;
          default -> 0;
        };
    boolean namesHalves = form.is(Property.TRUE16) && role.name().endsWith("_MODS");
    return (decoded.get(role) & ~(namesHalves ? HALF_SELECTS : 0)) == (value & ~unencoded);
  }
}
