package dev.wavesmith.machine.analysis;

import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_UBYTE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_USHORT;
import static dev.wavesmith.isa.opcode.Op.G_FRAME_INDEX;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC;
import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_SEXTLOAD;
import static dev.wavesmith.isa.opcode.Op.G_ZEXTLOAD;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.machine.TypedConstant;
import java.math.BigInteger;
import java.util.List;

/** The known bits of values that come from memory or the hardware, and not from other values. */
final class SourceBits {
  private SourceBits() {}

  static KnownBits of(MachineInstruction def, int width, int depth) {
    return switch (def.opcode().id()) {
      case G_FRAME_INDEX -> stackAddress(def, width);
      case G_LOAD, G_SEXTLOAD, G_ZEXTLOAD -> loaded(def, width);
      case G_AMDGPU_BUFFER_LOAD_UBYTE -> KnownBits.below(width, 8);
      case G_AMDGPU_BUFFER_LOAD_USHORT -> KnownBits.below(width, 16);
      case G_INTRINSIC ->
          def.defCount() == 1 ? intrinsic(def, width, depth) : KnownBits.unknown(width);
      default -> KnownBits.unknown(width);
    };
  }

  /** The bits in memory of each element that a load gives, or 0 if that is not known. */
  static int loadedBits(MachineInstruction load) {
    LowLevelType type =
        load.memoryOperands().isEmpty() ? null : load.memoryOperands().get(0).type();
    return type == null || type.count() != load.type(0).count() ? 0 : type.elementBits();
  }

  private static KnownBits loaded(MachineInstruction load, int width) {
    int bits = loadedBits(load);
    if (bits == 0) {
      return KnownBits.unknown(width);
    }
    Metadata range = load.memoryOperands().get(0).annotations().range();
    KnownBits value =
        range == null || bits > Long.SIZE
            ? KnownBits.unknown(bits)
            : inRanges(range.operands(), bits);
    return load.is(G_ZEXTLOAD)
        ? value.zeroExtend(width)
        : load.is(G_SEXTLOAD) ? value.signExtend(width) : value.slice(0, width);
  }

  /** What holds in each of the half-open ranges whose bounds are listed. */
  private static KnownBits inRanges(List<Metadata> bounds, int bits) {
    KnownBits result = KnownBits.unknown(bits);
    for (int i = 0; i + 1 < bounds.size(); i += 2) {
      BigInteger least = TypedConstant.integer(bits, bounds.get(i).integer(0)).unsigned();
      BigInteger most = TypedConstant.integer(bits, bounds.get(i + 1).integer(0) - 1).unsigned();
      KnownBits range =
          least.compareTo(most) <= 0
              ? KnownBits.between(bits, least, most)
              : KnownBits.unknown(bits);
      result = i == 0 ? range : result.either(range);
    }
    return result;
  }

  /** An object is aligned, and lies inside one lane's share of the most scratch a wave can have. */
  private static KnownBits stackAddress(MachineInstruction def, int width) {
    Target target = def.function().target();
    int waveBits = target.gpu().waveScratchBits();
    int alignmentBits = Long.numberOfTrailingZeros(def.operand(1).stackObject().alignment);
    return KnownBits.below(width, waveBits - Integer.numberOfTrailingZeros(target.waveSize()))
        .and(KnownBits.of(width, Masks.of(Math.min(alignmentBits, width), width)));
  }

  private static KnownBits intrinsic(MachineInstruction call, int width, int depth) {
    MachineFunction function = call.function();
    return switch (call.operand(1).intrinsic().id()) {
      case Amdgcn.MBCNT_LO -> laneCount(call, function.target().waveSize(), width, depth);
      case Amdgcn.MBCNT_HI -> laneCount(call, 32, width, depth);
      case Amdgcn.GROUPSTATICSIZE -> BitAnalysis.atMost(width, function.target().gpu().ldsBytes());
      case Amdgcn.WORKITEM_ID_X -> BitAnalysis.atMost(width, Occupancy.lastWorkItem(function, 0));
      case Amdgcn.WORKITEM_ID_Y -> BitAnalysis.atMost(width, Occupancy.lastWorkItem(function, 1));
      case Amdgcn.WORKITEM_ID_Z -> BitAnalysis.atMost(width, Occupancy.lastWorkItem(function, 2));
      default -> KnownBits.unknown(width);
    };
  }

  /** The call adds a count of lower lanes to its second source. */
  private static KnownBits laneCount(MachineInstruction call, int lanes, int width, int depth) {
    return call.operandCount() == 4 && call.type(0).equals(call.operand(3).type())
        ? BitAnalysis.atMost(width, lanes - 1)
            .add(BitAnalysis.known(call.reg(3), BitAnalysis.ALL, depth - 1), 0)
        : KnownBits.unknown(width);
  }
}
