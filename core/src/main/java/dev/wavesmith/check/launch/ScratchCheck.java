package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Reach;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds a kernel's accesses to scratch against its descriptor. They are the {@code scratch_}
 * instructions, and the buffer instructions that use the resource which the launch gives.
 */
final class ScratchCheck implements Writes.Visitor {
  private static final ToLongFunction<MachineInstruction> END_OF_FLAT = ScratchCheck::endOfFlat;
  private static final ToLongFunction<MachineInstruction> END_IN_FRAME = ScratchCheck::endInFrame;
  private static final ToLongFunction<MachineInstruction> SETS_BASE = ScratchCheck::setsBase;

  private final Lifted lifted;
  private final KernelDescriptor descriptor;
  private final Target target;
  private final Declarations declarations;
  private final List<Finding> findings = new ArrayList<>();

  /** Null if the launch gives none. */
  private final @Nullable ScratchResource resource;

  ScratchCheck(Lifted lifted, Kernel kernel) {
    this.lifted = lifted;
    descriptor = kernel.descriptor();
    target = lifted.routine().target();
    declarations = new Declarations(lifted.program(), kernel);
    boolean hasResource = descriptor.valueOrZero(Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER) != 0;
    resource = hasResource ? new ScratchResource() : null;
  }

  @Override
  public void visit(MachineInstruction instruction, RegisterSet written) {
    if (resource != null) {
      resource.add(instruction, written);
    }
  }

  @Override
  public List<Finding> findings() {
    Reach.Peak flat = Reach.peak(lifted, END_OF_FLAT);
    Reach.Peak furthest = flat.or(furthestInBuffer());
    Place place = furthest.place();
    if (place != null && hasRoom(place, furthest.value())) {
      checkEnabled(place);
      if (flat.value() > 0) {
        checkBase(Objects.requireNonNull(flat.place()));
      }
    }
    return findings;
  }

  private Reach.Peak furthestInBuffer() {
    if (resource == null) {
      return Reach.Peak.NONE;
    }
    Reach.Peak peak = Reach.Peak.NONE;
    for (MachineInstruction access : resource.accesses()) {
      if (end(access) > peak.value()) {
        peak = new Reach.Peak(end(access), lifted.place(access));
      }
    }
    return peak.or(Reach.beyond(lifted, END_IN_FRAME));
  }

  private static long endInFrame(MachineInstruction access) {
    return ScratchResource.isInFrame(access) ? end(access) : 0;
  }

  private static long endOfFlat(MachineInstruction access) {
    return access.has(Trait.SCRATCH) ? end(access) : 0;
  }

  /** The least that the end of an access can be. An address in a register may be anything. */
  private static long end(MachineInstruction access) {
    for (OperandName name : List.of(OperandName.VADDR, OperandName.SADDR)) {
      Operand address = access.operand(name);
      if (address != null && address.physical() != null) {
        return 1;
      }
    }
    return Math.max(1, access.immediateOr(OperandName.OFFSET, 0) + AccessWidth.of(access));
  }

  private boolean hasRoom(Place place, long end) {
    Field size = Field.PRIVATE_SEGMENT_FIXED_SIZE;
    long declared = descriptor.value(size);
    if (end <= declared || descriptor.value(Field.USES_DYNAMIC_STACK) != 0) {
      return true;
    }
    String message =
        declared == 0
            ? "this uses scratch, but the descriptor declares no private segment"
            : "this needs " + end + " bytes of scratch, but the descriptor declares " + declared;
    findings.add(
        LaunchRule.SCRATCH_SIZE
            .at(place, message)
            .withAdvice("raise " + size.directive() + ", and the same value in the metadata")
            .withRelated(declarations.field(size), "declared here"));
    return false;
  }

  private void checkEnabled(Place place) {
    Field enable =
        target.has(Feature.ARCHITECTED_FLAT_SCRATCH)
            ? Field.ENABLE_PRIVATE_SEGMENT
            : Field.SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET;
    if (descriptor.value(enable) == 0) {
      findings.add(
          LaunchRule.SCRATCH_SETUP
              .at(place, "this uses scratch, but the descriptor does not enable it")
              .withAdvice("set " + enable.directive() + " to 1")
              .withRelated(declarations.field(enable), "declared here"));
    }
  }

  private void checkBase(Place place) {
    if (!target.has(Feature.ARCHITECTED_FLAT_SCRATCH)
        && Reach.peak(lifted, SETS_BASE).value() == 0
        && lifted.isFullyKnown()) {
      findings.add(
          LaunchRule.SCRATCH_SETUP
              .at(place, "this uses scratch, but the kernel never sets flat_scratch")
              .withAdvice(
                  "enable "
                      + Field.USER_SGPR_FLAT_SCRATCH_INIT.directive()
                      + ", and set flat_scratch to that plus the wave's scratch offset"));
    }
  }

  /** The base is a pair of SGPRs on gfx9, and a pair of hardware registers on gfx10. */
  private static long setsBase(MachineInstruction instruction) {
    boolean sets =
        instruction.writes(PhysicalRegister.FLAT_SCR)
            || (instruction.opcode().operation().startsWith("S_SETREG")
                && HardwareRegister.ID.get(instruction.immediateOr(OperandName.SIMM16, 0))
                    == HardwareRegister.SCRATCH_BASE_LOW);
    return sets ? 1 : 0;
  }
}
