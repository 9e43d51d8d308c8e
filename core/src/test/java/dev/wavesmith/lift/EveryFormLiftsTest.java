package dev.wavesmith.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.FormIndex;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Encoding;
import dev.wavesmith.isa.opcode.Encodings;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.rules.MemoryAccess;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules see an instruction only through its opcode, so no form may lose a register. */
class EveryFormLiftsTest {
  private final List<String> faults = new ArrayList<>();

  @ParameterizedTest
  @EnumSource(Family.class)
  void everyFormOfEveryGpuKeepsItsRegisters(Family family) {
    Set<Form> seen = new HashSet<>();
    FormIndex index = FormIndex.of(family);
    for (Target target : targetsOf(family)) {
      MachineFunction function =
          new MachineModule("", new IrModule(), target)
              .newFunction(IrFunction.placeholder("f", CallingConvention.C), target);
      for (int i = 0; i < index.formCount(); i++) {
        Form form = index.form(i);
        if (form.isAvailableOn(target)
            && !form.is(Property.ASSEMBLE_ONLY)
            && !form.is(Property.DUAL_Y)
            && seen.add(form)) {
          liftAll(form, index, function);
        }
      }
    }
    assertThat(seen).hasSizeGreaterThan(1000);
    assertThat(faults).isEmpty();
  }

  private static List<Target> targetsOf(Family family) {
    List<Target> targets = new ArrayList<>();
    for (Gpu gpu : Gpu.values()) {
      Target target = Target.of(gpu).withHalves();
      if (gpu != Gpu.DEFAULT && Family.of(target) == family) {
        targets.add(target);
        if (target.isWave32() && !target.has(Feature.GFX1250_INSTS)) {
          targets.add(target.with(Feature.WAVEFRONTSIZE64, true));
        }
      }
    }
    return targets;
  }

  private void liftAll(Form form, FormIndex index, MachineFunction function) {
    Encodings encodings = new Encodings(function.target());
    Instruction sample = new Instruction();
    List<Integer> registers = fill(sample, form, 0);
    if (!form.is(Property.DUAL_X)) {
      lift(encodings.of(form), sample, registers, function);
      return;
    }
    for (int i = 0; i < index.formCount(); i++) {
      Form second = index.form(i);
      if (second.is(Property.DUAL_Y)
          && second.is(Property.LONG) == form.is(Property.LONG)
          && second.isAvailableOn(function.target())) {
        List<Integer> both = new ArrayList<>(registers);
        both.addAll(fill(sample.second(), second, 100));
        lift(encodings.of(form, second), sample, both, function);
      }
    }
  }

  /** Gives each operand a VGPR of its own, whatever it takes: only their way matters. */
  private static List<Integer> fill(Instruction instruction, Form form, int first) {
    instruction.reset(form);
    instruction.set(Role.ENABLE, 0xf);
    List<Integer> registers = new ArrayList<>();
    for (int i = 0; i < form.slotCount(); i++) {
      Slot slot = form.slot(i);
      boolean isRegister = slot.syntax == Syntax.OPERAND || slot.syntax == Syntax.EXPORT_SOURCE;
      // An operand that can only be M0 is an implicit one in MIR.
      if (isRegister && !slot.allows(Allowance.ONLY_M0)) {
        registers.add(Register.of(Register.VGPR, first + i, 1));
        instruction.setRegister(slot.role, registers.get(registers.size() - 1));
      }
    }
    return registers;
  }

  private void lift(
      @Nullable Encoding encoding,
      Instruction sample,
      List<Integer> registers,
      MachineFunction function) {
    Form form = sample.form();
    if (encoding == null) {
      faults.add(form + " has no opcode with " + sample.second().form());
      return;
    }
    Opcode opcode = encoding.opcode();
    MachineInstruction lifted =
        new Template(encoding, sample, function).fill(sample, 0, function, new Registers());
    List<Integer> missing = new ArrayList<>(registers);
    for (int i = 0; i < opcode.operandCount(); i++) {
      PhysicalRegister register = lifted.operand(i).physical();
      if (register != null) {
        missing.remove(Integer.valueOf(register.packed()));
      } else if (i < opcode.defCount() || opcode.operand(i).tiedTo() >= 0) {
        faults.add(form + " as " + opcode + " has no register for operand " + i);
      }
    }
    if (!missing.isEmpty()) {
      faults.add(form + " as " + opcode + " loses " + missing.size() + " registers");
    }
    boolean isDpp = form.is(Property.DPP) || form.is(Property.DPP8);
    if (isDpp != opcode.has(Trait.DPP)
        || form.is(Property.SDWA) != opcode.has(Trait.SDWA)
        || (form.is(Property.RETURNS) && opcode.defCount() == 0)
        || (form.tag().contains("lds") && !MemoryAccess.isLdsDma(lifted))) {
      faults.add(form + " is another variant than " + opcode);
    }
  }
}
