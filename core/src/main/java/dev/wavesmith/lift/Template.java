package dev.wavesmith.lift;

import dev.wavesmith.isa.Exports;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.VgprBanks;
import dev.wavesmith.isa.opcode.Encoding;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.List;

/** How the roles of one form, or of one pair of forms, fill the operands of an opcode. */
final class Template {
  /** Where one operand finds its value. {@code implied} is a register that no field holds. */
  private record Part(
      Role role, boolean inSecondHalf, int flags, int tiedTo, int bankField, int implied) {}

  final Opcode opcode;
  final Flow flow;
  private final Part[] parts;
  private final PhysicalRegister[] implicitDefs;
  private final PhysicalRegister[] implicitUses;
  private final boolean isExport;

  Template(Encoding encoding, Instruction sample, MachineFunction function) {
    opcode = encoding.opcode();
    flow = Flow.of(opcode, sample);
    isExport = sample.form().format == Format.EXP;
    parts = new Part[opcode.operandCount()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = part(i, encoding, sample);
    }
    implicitDefs = implicit(opcode.implicitDefs(), function);
    implicitUses = implicit(opcode.implicitUses(), function);
  }

  private Part part(int index, Encoding encoding, Instruction sample) {
    OperandInfo operand = opcode.operand(index);
    boolean inSecondHalf = encoding.isInSecond(index);
    Form form = encoding.half(index, sample).form();
    Role role = encoding.role(index);
    for (int i = opcode.defCount(); i < parts.length && !names(form, role); i++) {
      // A result that the text does not name replaces the source that is tied to it.
      role = opcode.operand(i).tiedTo() == index ? encoding.role(i) : role;
    }
    int flags = index < opcode.defCount() ? Operand.DEF : 0;
    int tiedTo = operand.tiedTo();
    if (tiedTo >= 0 && !names(form, role)) {
      // The text does not name it, so it is the register of the result.
      Part result = parts[tiedTo];
      return new Part(
          result.role, result.inSecondHalf, flags, tiedTo, result.bankField, Register.NONE);
    }
    boolean isVcc =
        operand.name() == OperandName.SDST && form.is(Property.SDWA) && !names(form, role);
    return new Part(
        role,
        inSecondHalf,
        flags,
        -1,
        VgprBanks.fieldOf(form, role),
        isVcc ? Register.VCC : Register.NONE);
  }

  private static boolean names(Form form, Role role) {
    return role != Role.NONE && form.has(role);
  }

  private static PhysicalRegister[] implicit(
      List<PhysicalRegister> declared, MachineFunction function) {
    PhysicalRegister[] registers = new PhysicalRegister[declared.size()];
    for (int i = 0; i < registers.length; i++) {
      registers[i] = function.implicitRegister(declared.get(i));
    }
    return registers;
  }

  /**
   * A machine instruction in no block. A branch has its distance in place of its block.
   *
   * @param banks the operand of the last {@code s_set_vgpr_msb}
   */
  MachineInstruction fill(
      Instruction decoded, int banks, MachineFunction function, Registers registers) {
    MachineInstruction lifted = function.newInstruction(opcode);
    int count = 0;
    for (Part part : parts) {
      Instruction half = part.inSecondHalf ? decoded.second() : decoded;
      int packed =
          isExport && half.kind(part.role) == Instruction.REGISTER
              ? Exports.shown(half, part.role)
              : half.register(part.role);
      packed = packed == Register.NONE ? part.implied : packed;
      if (packed == Register.NONE) {
        lifted.insertOperand(count++, Operand.immediate(half.get(part.role)));
        continue;
      }
      if (banks != 0 && part.bankField >= 0 && Register.file(packed) == Register.VGPR) {
        packed += VgprBanks.SIZE * (banks >> (2 * part.bankField) & 3);
      }
      PhysicalRegister register = registers.of(packed);
      lifted.insertOperand(
          count++,
          register == null
              ? Operand.noRegister(part.flags)
              : Operand.register(register, part.flags));
      if (part.tiedTo >= 0) {
        lifted.tie(part.tiedTo, count - 1);
      }
    }
    for (PhysicalRegister register : implicitDefs) {
      lifted.insertOperand(count++, Operand.register(register, Operand.IMPLICIT | Operand.DEF));
    }
    for (PhysicalRegister register : implicitUses) {
      lifted.insertOperand(count++, Operand.register(register, Operand.IMPLICIT));
    }
    return lifted;
  }
}
