package dev.wavesmith.codegen.legalize.pointer;

import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.G_BITCAST;
import static dev.wavesmith.isa.opcode.Op.G_BLOCK_ADDR;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FRAME_INDEX;
import static dev.wavesmith.isa.opcode.Op.G_GLOBAL_VALUE;
import static dev.wavesmith.isa.opcode.Op.S_MOV_B32;
import static dev.wavesmith.isa.opcode.Op.S_MOV_B64;
import static dev.wavesmith.machine.build.Types.CONSTANT32_PTR;
import static dev.wavesmith.machine.build.Types.FLAT_PTR;
import static dev.wavesmith.machine.build.Types.LOCAL_PTR;
import static dev.wavesmith.machine.build.Types.PRIVATE_PTR;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;

/**
 * Converts pointers between address spaces. LDS and scratch appear in flat memory as windows, the
 * apertures, each of which has one upper half for all its addresses.
 */
public final class AddressSpaceCasts {
  /** Where the lane's number starts in the upper half of a flat scratch address of a wave64. */
  private static final int LANE_SHIFT = 19;

  /** How many bits of that upper half vary inside scratch. */
  private static final int SCRATCH_HIGH_BITS = 26;

  // The places of the apertures in the queue descriptor.
  private static final int QUEUE_SHARED_BASE = 0x40;
  private static final int QUEUE_PRIVATE_BASE = 0x44;

  private AddressSpaceCasts() {}

  static void lower(Builder b, MachineInstruction mi) {
    if (isWide(mi.type(0)) && isWide(mi.type(1))) {
      b.setOpcode(mi, G_BITCAST);
    } else {
      convert(
          b, mi.reg(0), mi.reg(1), !mi.has(InstructionFlag.NON_NULL) && !isNeverNull(mi.reg(1)));
    }
  }

  /** {@code llvm.amdgcn.addrspacecast.nonnull}. */
  public static void lowerNonNull(Builder b, MachineInstruction mi) {
    Unsupported.unless(mi.type(0).isPointer() && mi.type(2).isPointer());
    convert(b, mi.reg(0), mi.reg(2), false);
  }

  private static void convert(
      Builder b, VirtualRegister result, VirtualRegister source, boolean mayBeNull) {
    LowLevelType from = source.genericType();
    LowLevelType to = result.genericType();
    if ((from.equals(FLAT_PTR) && hasAperture(to)) || (hasAperture(from) && to.equals(FLAT_PTR))) {
      convertSegment(b, result, source, mayBeNull);
    } else if (to.equals(CONSTANT32_PTR) && from.bits() == 64) {
      b.extract(result, source, 0);
    } else if (from.equals(CONSTANT32_PTR) && to.bits() == 64) {
      int high = b.function().info().highBitsOf32BitAddress;
      VirtualRegister low = b.ptrToInt(S32, source);
      if (high == 0) {
        b.intToPtr(result, b.zext(S64, low));
      } else {
        b.merge(result, low, b.constant(S32, high));
      }
    } else {
      // No address is in both spaces, so the result is poison.
      b.undef(result);
    }
  }

  /** Null is zero in flat memory and all ones in a segment. */
  private static void convertSegment(
      Builder b, VirtualRegister result, VirtualRegister source, boolean mayBeNull) {
    LowLevelType to = result.genericType();
    if (!mayBeNull) {
      if (to.equals(FLAT_PTR)) {
        toFlat(b, result, source);
      } else {
        fromFlat(b, result, source);
      }
    } else if (to.equals(FLAT_PTR)) {
      VirtualRegister flat = toFlat(b, to, source);
      VirtualRegister segmentNull = b.constant(source.genericType(), -1);
      VirtualRegister flatNull = b.constant(to, 0);
      b.select(result, b.compare(Predicate.NE, S1, source, segmentNull), flat, flatNull);
    } else {
      VirtualRegister segmentNull = b.constant(to, -1);
      VirtualRegister flatNull = b.constant(FLAT_PTR, 0);
      VirtualRegister pointer = fromFlat(b, to, source);
      b.select(result, b.compare(Predicate.NE, S1, source, flatNull), pointer, segmentNull);
    }
  }

  private static VirtualRegister fromFlat(Builder b, Destination result, VirtualRegister flat) {
    if (!isGlobalScratch(b, result.genericType())) {
      return b.extract(result, flat, 0);
    }
    VirtualRegister low = b.extract(S32, flat, 0);
    return b.intToPtr(
        result, b.sub(S32, low, Registers.read(b, S_MOV_B32, S32, "src_flat_scratch_base_lo")));
  }

  private static VirtualRegister toFlat(Builder b, Destination result, VirtualRegister pointer) {
    VirtualRegister low = b.ptrToInt(S32, pointer);
    if (!isGlobalScratch(b, pointer.genericType())) {
      return b.merge(result, low, aperture(b, pointer.genericType()));
    }
    VirtualRegister allLanes = b.constant(S32, -1);
    VirtualRegister lane = b.intrinsic(Amdgcn.MBCNT_LO, S32, allLanes, b.constant(S32, 0));
    if (!b.target().isWave32()) {
      lane = b.intrinsic(Amdgcn.MBCNT_HI, S32, allLanes, lane);
    }
    VirtualRegister high =
        b.shl(S32, lane, b.constant(S32, LANE_SHIFT + (b.target().isWave32() ? 1 : 0)));
    VirtualRegister offset = b.merge(FLAT_PTR, low, high);
    return b.ptrAdd(result, offset, Registers.read(b, S_MOV_B64, S64, "src_flat_scratch_base"));
  }

  /** {@code llvm.amdgcn.is.shared} and {@code is.private}, by the segment's type of pointer. */
  public static void testSegment(Builder b, MachineInstruction mi, LowLevelType segment) {
    VirtualRegister high = b.unmerge(S32, mi.reg(2)).get(1);
    if (isGlobalScratch(b, segment)) {
      VirtualRegister difference =
          b.xor(S32, high, Registers.read(b, S_MOV_B32, S32, "src_flat_scratch_base_hi"));
      b.compare(Predicate.ULT, mi.reg(0), difference, b.constant(S32, 1 << SCRATCH_HIGH_BITS));
    } else {
      b.compare(Predicate.EQ, mi.reg(0), high, aperture(b, segment));
    }
  }

  private static VirtualRegister aperture(Builder b, LowLevelType segment) {
    boolean isShared = segment.equals(LOCAL_PTR);
    if (b.has(Feature.APERTURE_REGS)) {
      return b.unmerge(
              S32, Registers.read(b, COPY, S64, isShared ? "src_shared_base" : "src_private_base"))
          .get(1);
    }
    return Inputs.hasQueueInArguments(b)
        ? Inputs.loadHidden(
            b, S32, isShared ? Inputs.HIDDEN_SHARED_BASE : Inputs.HIDDEN_PRIVATE_BASE)
        : Inputs.load(
            b, S32, PreloadedValue.QUEUE_PTR, isShared ? QUEUE_SHARED_BASE : QUEUE_PRIVATE_BASE);
  }

  private static boolean isWide(LowLevelType pointer) {
    return pointer.equals(FLAT_PTR)
        || (pointer.bits() == 64 && AddressSpace.isInGlobalMemory(pointer.addressSpace()));
  }

  private static boolean hasAperture(LowLevelType pointer) {
    return pointer.equals(LOCAL_PTR) || pointer.equals(PRIVATE_PTR);
  }

  private static boolean isGlobalScratch(Builder b, LowLevelType pointer) {
    return pointer.equals(PRIVATE_PTR) && b.has(Feature.GLOBALLY_ADDRESSABLE_SCRATCH);
  }

  private static boolean isNeverNull(VirtualRegister pointer) {
    MachineInstruction definition = Values.definition(pointer);
    return definition != null
        && switch (definition.opcode().id()) {
          case G_FRAME_INDEX, G_GLOBAL_VALUE, G_BLOCK_ADDR -> true;
          case G_CONSTANT ->
              definition.operand(1).constant().longValue()
                  != (hasAperture(pointer.genericType()) ? -1 : 0);
          default -> false;
        };
  }
}
