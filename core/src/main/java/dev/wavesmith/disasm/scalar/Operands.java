package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Constant;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.VgprBanks;
import dev.wavesmith.isa.operand.CachePolicy;
import java.util.List;

/**
 * One instruction as it runs: what its operands hold, and what it is going to write. The writes
 * wait for {@link #commit}, since both halves of a dual-issue pair read before either writes.
 */
final class Operands {
  private static final Values[] NOTHING = {};

  private final Image image;
  private final Registers registers;
  private final Instruction instruction;
  private final Effect effect;
  private final int section;
  private final int offset;
  private final int size;
  private Values[] result = NOTHING;
  private Values scc = Values.UNKNOWN;
  private boolean wroteLane;

  Operands(
      Image image,
      Registers registers,
      Instruction instruction,
      Effect effect,
      Location here,
      int size) {
    this.image = image;
    this.registers = registers;
    this.instruction = instruction;
    this.effect = effect;
    this.size = size;
    section = here.section();
    offset = (int) here.offset();
  }

  Registers registers() {
    return registers;
  }

  Instruction instruction() {
    return instruction;
  }

  Effect effect() {
    return effect;
  }

  Location here() {
    return new Location(section, offset);
  }

  Location next() {
    return new Location(section, (long) offset + size);
  }

  /** Whether the linker has yet to fill in its literal. */
  boolean isRelocated() {
    int start = instruction.form().size();
    return size > start && image.links().containsKey(here().plus(start));
  }

  /** Whether a source is negated, a half is picked or the result is clamped. */
  boolean hasModifiers() {
    return (instruction.get(Role.SRC0_MODS)
            | instruction.get(Role.SRC1_MODS)
            | instruction.get(Role.CLAMP))
        != 0;
  }

  /** Whether the register that is added to the base of an access counts in larger units. */
  boolean scalesOffset(Target target) {
    return target.has(Feature.GFX1250_INSTS)
        && (instruction.get(Role.CPOL) & CachePolicy.SCALE_OFFSET) != 0;
  }

  /** The role of the registers that the address of an access starts from. */
  Role baseOfAccess() {
    Form form = instruction.form();
    if (form.format == Format.SMEM) {
      return Role.SBASE;
    } else if (form.has(Role.SRSRC)) {
      return Role.SRSRC;
    }
    int scalar = instruction.register(Role.SADDR);
    return scalar == Register.NONE || scalar == Register.NULL ? Role.VADDR : Role.SADDR;
  }

  /** The registers of an operand, in their bank. */
  int register(Role role) {
    int register = instruction.register(role);
    return registers.banks != 0 && Register.file(register) == Register.VGPR
        ? register + VgprBanks.SIZE * VgprBanks.bankOf(instruction.form(), role, registers.banks)
        : register;
  }

  Values first(int dword) {
    return read(instruction.form().has(Role.SRC0) ? Role.SRC0 : Role.SIMM16, dword);
  }

  Values second(int dword) {
    return read(Role.SRC1, dword);
  }

  /** What one word of an operand holds. */
  Values read(Role role, int dword) {
    int register = register(role);
    if (register == Register.NULL) {
      return Values.of(Interpreter.FALSE);
    } else if (register != Register.NONE) {
      return dword < Register.dwords(register)
          ? registers.get(Register.part(register, dword))
          : Values.UNKNOWN;
    } else if (instruction.kind(role) == Instruction.ABSENT || (dword > 0 && isRelocated())) {
      return Values.UNKNOWN;
    } else if (dword > 0) {
      return Values.of(new Constant((int) (instruction.get(role) >> Integer.SIZE), List.of()));
    }
    Term term = new Term(here(), role, 1);
    return Values.of(
        size > instruction.form().size() || role == Role.SIMM16
            ? image.valueOf(term, instruction)
            : new Constant((int) instruction.get(role), List.of(term)));
  }

  Role resultRole() {
    return effect.results.isEmpty() ? Role.NONE : effect.results.get(0);
  }

  int resultRegister() {
    return register(resultRole());
  }

  /** Gives the first words of the first result. All else that is written becomes unknown. */
  void setResult(Values... words) {
    result = words;
  }

  void setScc(Values values) {
    scc = values;
  }

  void setLane(int lane, Values values) {
    registers.setLane(resultRegister(), lane, values);
    wroteLane = true;
  }

  void commit() {
    for (int i = 0; i < effect.results.size() && !wroteLane; i++) {
      int register = register(effect.results.get(i));
      for (int dword = 0; dword < Register.dwords(register); dword++) {
        boolean isKnown = i == 0 && dword < result.length && !Register.isHalf(register);
        registers.set(Register.part(register, dword), isKnown ? result[dword] : Values.UNKNOWN);
      }
    }
    if (effect.writesScc) {
      registers.setScc(scc);
    }
    if (effect.writesVcc) {
      registers.set(Register.VCC_LO, Values.UNKNOWN);
      registers.set(Register.VCC_HI, Values.UNKNOWN);
    }
    if (effect.writesM0) {
      registers.set(Register.M0, Values.UNKNOWN);
    }
    if (effect.writesExec) {
      registers.changeActiveLanes();
    }
  }
}
