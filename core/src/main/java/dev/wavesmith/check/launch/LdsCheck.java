package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Reach;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/**
 * Finds the LDS access of a kernel that reaches furthest, and holds it against the descriptor. An
 * address register counts as zero unless it holds one constant on all paths.
 */
final class LdsCheck implements Writes.Visitor {
  private static final ToLongFunction<MachineInstruction> END = LdsCheck::end;

  private final Lifted lifted;
  private final Kernel kernel;
  private final Declarations declarations;
  private final long declared;
  private final int available;

  /** By VGPR, the highest address that is moved into it. Only such accesses are worth following. */
  private final Map<PhysicalRegister, Long> highestMoved = new HashMap<>();

  private final Map<PhysicalRegister, MachineBlock> lastMovedIn = new HashMap<>();
  private final List<MachineInstruction> accesses = new ArrayList<>();

  LdsCheck(Lifted lifted, Kernel kernel) {
    this.lifted = lifted;
    this.kernel = kernel;
    declarations = new Declarations(lifted.program(), kernel);
    declared = kernel.descriptor().value(Field.GROUP_SEGMENT_FIXED_SIZE);
    available = lifted.routine().target().gpu().ldsBytes();
  }

  @Override
  public void visit(MachineInstruction instruction, RegisterSet written) {
    if (instruction.has(Trait.DS)) {
      if (isWorthFollowing(instruction)) {
        accesses.add(instruction);
      }
    } else if (instruction.is(Op.V_MOV_B32_e32) && instruction.operand(1).isImmediate()) {
      long value = (int) instruction.operand(1).immediate();
      if (isAddress(value)) {
        PhysicalRegister register = instruction.operand(0).requirePhysical();
        highestMoved.merge(register, value, Math::max);
        lastMovedIn.put(register, instruction.block());
      }
    }
  }

  /** A compiler reuses each VGPR for many values, so a constant far away says little about it. */
  private boolean isWorthFollowing(MachineInstruction access) {
    Operand address = access.operand(OperandName.ADDR);
    return address != null
        && (!lifted.program().isCompiled()
            || lastMovedIn.get(address.physical()) == access.block());
  }

  /** A constant beyond all LDS is no address, but the usual way to turn an access off. */
  private boolean isAddress(long value) {
    return value > 0 && value < available;
  }

  private Reach.Peak furthestAccess() {
    Reach.Peak peak = Reach.peak(lifted, END);
    for (MachineInstruction access : accesses) {
      Operand address = access.operand(OperandName.ADDR);
      Long highest = address == null ? null : highestMoved.get(address.physical());
      long end = highest == null ? 0 : end(access);
      if (highest != null && end > 0 && highest + end > Math.max(declared, peak.value())) {
        Integer base =
            lifted
                .program()
                .values()
                .of(lifted.routine())
                .constant(lifted.offset(access), Role.ADDR);
        if (base != null && isAddress(base) && base + end > peak.value()) {
          peak = new Reach.Peak(base + end, lifted.place(access));
        }
      }
    }
    return peak;
  }

  @Override
  public List<Finding> findings() {
    Reach.Peak peak = furthestAccess();
    return peak.value() <= declared || hasArgumentForLds() ? List.of() : List.of(describe(peak));
  }

  private Finding describe(Reach.Peak peak) {
    long furthest = peak.value();
    Finding finding =
        LaunchRule.LDS_SIZE
            .at(
                Objects.requireNonNull(peak.place()),
                "the code needs at least "
                    + furthest
                    + " bytes of LDS, but the descriptor declares "
                    + declared)
            .withAdvice("raise " + Field.GROUP_SEGMENT_FIXED_SIZE.directive())
            .withRelated(declarations.field(Field.GROUP_SEGMENT_FIXED_SIZE), "declared here");
    int granule = lifted.routine().target().gpu().ldsGranule();
    long allocated = (declared + granule - 1) / granule * granule;
    if (furthest <= allocated) {
      return finding.milder(
          Severity.WARNING, "it works because that is rounded up to " + allocated);
    }
    // The languages of compilers add LDS at the launch without saying so.
    return lifted.program().isCompiled()
        ? finding.milder(Severity.WARNING, "the launch must add the rest")
        : finding;
  }

  private boolean hasArgumentForLds() {
    Node arguments = kernel.metadata() == null ? null : kernel.metadata().get(".args");
    for (Node argument : arguments == null ? List.<Node>of() : arguments.items()) {
      Node kind = argument.get(".value_kind");
      if (kind != null
          && List.of("dynamic_shared_pointer", "hidden_dynamic_lds_size").contains(kind.text())) {
        return true;
      }
    }
    return false;
  }

  /** Where an access ends if its address is zero; 0 if it does not go to LDS. */
  private static long end(MachineInstruction access) {
    if (!access.has(Trait.DS)
        || !MemoryAccess.mayLoadOrStore(access)
        || MemoryAccess.isGds(access)) {
      return 0;
    }
    String operation = access.opcode().operation();
    int bytes = AccessWidth.of(access);
    Operand offset = access.operand(OperandName.OFFSET);
    Operand first = access.operand(OperandName.OFFSET0);
    Operand second = access.operand(OperandName.OFFSET1);
    if (operation.contains("BVH") || operation.contains("PERMUTE")) {
      return 0;
    } else if (first != null && second != null) {
      long stride = operation.contains("ST64") ? 64L * bytes : bytes;
      return Math.max(first.immediate(), second.immediate()) * stride + bytes;
    }
    return offset == null ? 0 : offset.immediate() + bytes;
  }
}
