package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Place;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.object.descriptor.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Finds reads of registers that the launch does not fill and no path writes, and reads that take
 * one of the launch's values for another. Each register is reported once.
 */
final class InputCheck implements Writes.Visitor {
  /** The SGPRs that enabling one more value can add, for the most part. */
  private static final int NEARBY_SGPRS = 4;

  /** The bits that each axis has where one VGPR holds all three. */
  private static final int PACKED_ID_BITS = 10;

  private final Lifted lifted;
  private final Target target;
  private final Declarations declarations;
  private final InitialState initial;
  private final RealReads reads;
  private final List<Finding> findings = new ArrayList<>();

  /** The registers that the launch fills, and those that have been reported. */
  private final RegisterSet settled;

  private boolean hasWrongAddress;

  InputCheck(Lifted lifted, Kernel kernel, InitialState initial, Writes writes) {
    this.lifted = lifted;
    target = lifted.routine().target();
    declarations = new Declarations(lifted.program(), kernel);
    this.initial = initial;
    settled = initial.filledRegisters();
    reads = new RealReads(target, lifted.program().isCompiled(), initial, writes);
  }

  @Override
  public List<Finding> findings() {
    return findings;
  }

  @Override
  public void visit(MachineInstruction instruction, RegisterSet written) {
    if (instruction.has(Trait.SMEM)) {
      checkAddress(instruction, written);
    } else if (initial.lastAxis() < 2 && target.has(Feature.PACKED_TID)) {
      checkPackedId(instruction, written);
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.isUse() ? operand.physical() : null;
      if (register != null) {
        checkRead(instruction, i, register, written);
      }
    }
  }

  private void checkRead(
      MachineInstruction instruction, int index, PhysicalRegister register, RegisterSet written) {
    int firstEmpty = -1;
    boolean hasValue = false;
    for (int unit = register.firstUnit(); unit < register.endUnit(); unit += 2) {
      if (written.hasPartOfDword(unit) || settled.hasPartOfDword(unit)) {
        hasValue = true;
      } else if (firstEmpty < 0) {
        firstEmpty = unit;
      }
    }
    if (firstEmpty >= 0
        && !lifted.isIndexed(instruction, register)
        && reads.matters(instruction, index, hasValue)) {
      int dword = (firstEmpty - register.firstUnit()) / 2;
      findings.add(
          describe(
              place(instruction),
              register.file() == RegisterFile.SPECIAL
                  ? register
                  : Objects.requireNonNull(
                      PhysicalRegister.of(register.file(), register.index() + dword, 1))));
      settled.add(register);
    }
  }

  private Finding describe(Place place, PhysicalRegister register) {
    String name =
        register.packed() == Register.NONE ? register.name() : RegisterNames.of(register.packed());
    String message = name + " is read, but nothing has written it";
    RegisterFile file = register.file();
    int index = register.index();
    if (file == RegisterFile.TTMP
        || (file == RegisterFile.SGPR && index < initial.sgprCount() + NEARBY_SGPRS)) {
      return LaunchRule.INPUT_NOT_ENABLED
          .at(place, message + ", and the descriptor enables no value there")
          .withAdvice(initial.describeSgprs())
          .withRelated(declarations.descriptor(), "the descriptor is here");
    } else if (file != RegisterFile.VGPR || index > 2) {
      return LaunchRule.UNWRITTEN_REGISTER.at(place, message);
    }
    String axis = index == 1 ? "y" : "z";
    return target.has(Feature.PACKED_TID)
        ? LaunchRule.UNWRITTEN_REGISTER
            .at(place, message)
            .withAdvice(
                "on this GPU a work-item's %s is in the 10 bits of v0 from bit %d"
                    .formatted(axis, PACKED_ID_BITS * index))
        : lacksAxis(place, message, index);
  }

  private Finding lacksAxis(Place place, String message, int axis) {
    Field field = Field.SYSTEM_VGPR_WORKITEM_ID;
    return LaunchRule.INPUT_NOT_ENABLED
        .at(place, message)
        .withAdvice(
            "for a work-item's %s, set %s to %d"
                .formatted(axis == 1 ? "y" : "z", field.directive(), axis))
        .withRelated(declarations.field(field), "declared here");
  }

  /** Finds a {@code v_bfe_u32} that takes y or z from v0 when the launch leaves them out. */
  private void checkPackedId(MachineInstruction instruction, RegisterSet written) {
    if (!instruction.opcode().operation().equals("V_BFE_U32")) {
      return;
    }
    Operand source = instruction.operand(OperandName.SRC0);
    PhysicalRegister register = source == null ? null : source.physical();
    long shift = immediate(instruction, OperandName.SRC1);
    int axis = (int) shift / PACKED_ID_BITS;
    if (register != null
        && register.file() == RegisterFile.VGPR
        && register.index() == 0
        && !written.hasPartOf(register)
        && (shift == PACKED_ID_BITS || shift == 2 * PACKED_ID_BITS)
        && immediate(instruction, OperandName.SRC2) == PACKED_ID_BITS
        && axis > initial.lastAxis()) {
      findings.add(
          lacksAxis(place(instruction), "this takes an axis from v0 that is not enabled", axis));
    }
  }

  private static long immediate(MachineInstruction instruction, OperandName name) {
    Operand operand = instruction.operand(name);
    return operand != null && operand.isImmediate() ? operand.immediate() : -1;
  }

  /** Enabling one value too many or too few moves the argument pointer, and fills its old place. */
  private void checkAddress(MachineInstruction load, RegisterSet written) {
    Operand base = load.operand(OperandName.SBASE);
    PhysicalRegister pair = base == null ? null : base.physical();
    if (hasWrongAddress
        || pair == null
        || pair.file() != RegisterFile.SGPR
        || pair.dwords() != 2
        || written.hasPartOf(pair)) {
      return;
    }
    InitialState.Input input = initial.inputAt(pair.index());
    if (input != null && !input.mayBeAddress()) {
      findings.add(
          LaunchRule.INPUT_NOT_ENABLED
              .at(
                  place(load),
                  "this takes its address from s"
                      + pair.index()
                      + ", which holds "
                      + input.meaning())
              .withAdvice(initial.describeSgprs())
              .withRelated(declarations.descriptor(), "the descriptor is here"));
      settled.add(pair);
      hasWrongAddress = true;
    }
  }

  private Place place(MachineInstruction instruction) {
    return Objects.requireNonNull(lifted.place(instruction));
  }
}
