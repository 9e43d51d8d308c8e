package dev.wavesmith.check;

import dev.wavesmith.check.lift.Kernel;
import dev.wavesmith.check.lift.Lifted;
import dev.wavesmith.check.lift.Reach;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.source.Severity;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the LDS access of a kernel that reaches furthest, and holds it against the descriptor. An
 * address register counts as zero unless a constant was just moved into it.
 */
final class LdsCheck {
  private static final int LOOKBACK = 16;
  private static final ToLongFunction<MachineInstruction> END = LdsCheck::end;

  private final Lifted lifted;
  private final Kernel kernel;
  private final Declarations declarations;

  LdsCheck(Lifted lifted, Kernel kernel, Declarations declarations) {
    this.lifted = lifted;
    this.kernel = kernel;
    this.declarations = declarations;
  }

  @Nullable Finding run() {
    long declared = kernel.descriptor().value(Field.GROUP_SEGMENT_FIXED_SIZE);
    Reach.Peak peak = Reach.peak(lifted, END);
    long furthest = peak.value();
    if (furthest <= declared || hasArgumentForLds()) {
      return null;
    }
    Finding finding =
        ProgramRule.LDS_SIZE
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
    return isCompiled()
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

  /** Compilers count spills, and their languages add LDS at the launch without saying so. */
  private boolean isCompiled() {
    return kernel.metadata() != null && kernel.metadata().get(".vgpr_spill_count") != null;
  }

  /** The least that the end of an access can be; 0 if it does not go to LDS. */
  private static long end(MachineInstruction access) {
    if (!access.has(Trait.DS)
        || !MemoryAccess.mayLoadOrStore(access)
        || MemoryAccess.isGds(access)) {
      return 0;
    }
    String operation = access.opcode().operation();
    int bytes = elementBytes(operation);
    Operand offset = access.operand(OperandName.OFFSET);
    Operand first = access.operand(OperandName.OFFSET0);
    Operand second = access.operand(OperandName.OFFSET1);
    if (operation.contains("BVH") || operation.contains("PERMUTE")) {
      return 0;
    } else if (first != null && second != null) {
      long stride = operation.contains("ST64") ? 64L * bytes : bytes;
      return base(access) + Math.max(first.immediate(), second.immediate()) * stride + bytes;
    }
    return offset == null ? 0 : base(access) + offset.immediate() + bytes;
  }

  /** The size that a name such as DS_READ2_B64 or DS_READ_U8_D16 gives. */
  private static int elementBytes(String operation) {
    for (String word : operation.split("_", -1)) {
      if (word.length() > 1
          && "BUIF".indexOf(word.charAt(0)) >= 0
          && Character.isDigit(word.charAt(1))) {
        return Math.max(1, Integer.parseInt(word.substring(1)) / Byte.SIZE);
      }
    }
    return Integer.BYTES;
  }

  /** A constant beyond all LDS is no address, but the usual way to turn an access off. */
  private static long base(MachineInstruction access) {
    Operand address = access.operand(OperandName.ADDR);
    PhysicalRegister register = address == null ? null : address.physical();
    MachineInstruction at = access.previous();
    for (int left = LOOKBACK;
        register != null && at != null && left > 0;
        left--, at = at.previous()) {
      if (at.writes(register)) {
        boolean isConstant = at.is(Op.V_MOV_B32_e32) && at.operand(1).isImmediate();
        long value = isConstant ? (int) at.operand(1).immediate() : 0;
        return value < access.function().target().gpu().ldsBytes() ? value : 0;
      }
    }
    return 0;
  }
}
