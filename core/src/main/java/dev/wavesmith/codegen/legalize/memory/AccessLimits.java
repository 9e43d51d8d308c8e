package dev.wavesmith.codegen.legalize.memory;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.build.Types;

/** How much one access may move in each address space, and how it must be aligned. */
final class AccessLimits {
  private static final int DWORD_BYTES = 4;

  private AccessLimits() {}

  /** The widest access in bits. Loads that may turn out to be scalar ones can be the widest. */
  static int maxBits(Target target, int space, boolean isLoad, boolean isAtomic) {
    return switch (space) {
      case AddressSpace.PRIVATE -> usesFlatScratch(target) ? 128 : 32;
      case AddressSpace.LOCAL -> usesWideLds(target) ? 128 : 64;
      case AddressSpace.GLOBAL,
          AddressSpace.CONSTANT,
          AddressSpace.CONSTANT_32_BIT,
          AddressSpace.BUFFER_RESOURCE ->
          isLoad ? 512 : 128;
      // A flat address may be in scratch.
      default -> isAtomic || target.has(Feature.FLAT_MULTI_DWORD_SCRATCH) ? 128 : 32;
    };
  }

  /** Whether some instruction moves this many bits. */
  static boolean hasAccessOf(Target target, int bits) {
    return bits == 96 ? target.has(Feature.CI_INSTS) : bits >= 8 && Types.isPowerOfTwo(bits);
  }

  /** Whether an access works although it is not aligned to its size. The alignment is in bytes. */
  static boolean allowsMisaligned(Target target, int bits, int space, long alignment) {
    boolean onDword = alignment >= DWORD_BYTES;
    if (space == AddressSpace.LOCAL || space == AddressSpace.REGION) {
      return allowsMisalignedLds(target, bits, alignment);
    }
    if (space == AddressSpace.PRIVATE || space == AddressSpace.FLAT) {
      return onDword || isUnaligned(target, Feature.UNALIGNED_SCRATCH_ACCESS);
    }
    if (AddressSpace.isInGlobalMemory(space)) {
      return onDword || isUnaligned(target, Feature.UNALIGNED_BUFFER_ACCESS);
    }
    // An access that straddles the start of a buffer would count as out of bounds altogether.
    return (target.has(Feature.RELAXED_BUFFER_OOB_MODE) || alignment >= naturalAlignment(bits))
        && bits >= 32
        && onDword;
  }

  /** Whether a misaligned access works, and is no slower than the narrower ones in its place. */
  static boolean isFastMisaligned(Target target, int bits, int space, long alignment) {
    boolean isLds = space == AddressSpace.LOCAL || space == AddressSpace.REGION;
    return allowsMisaligned(target, bits, space, alignment)
        && (!isLds || bits > 32 || alignment >= naturalAlignment(bits));
  }

  private static boolean allowsMisalignedLds(Target target, int bits, long alignment) {
    boolean unaligned = isUnaligned(target, Feature.UNALIGNED_DS_ACCESS);
    boolean natural = alignment >= naturalAlignment(bits);
    boolean faulty = target.has(Feature.LDS_MISALIGNED_BUG) && !target.has(Feature.CUMODE);
    if ((!unaligned && alignment < DWORD_BYTES) || (faulty && bits > 32 && !natural)) {
      return false;
    }
    // Half of 64 or 128 bits is enough for the instructions that take two offsets.
    return switch (bits) {
      case 64 -> natural || target.has(Feature.CI_INSTS);
      case 96 -> target.has(Feature.CI_INSTS) && (natural || unaligned);
      case 128 -> usesWideLds(target) && (alignment >= 8 || unaligned);
      default -> bits <= 32 && (natural || unaligned);
    };
  }

  /** Whether the GPU has this kind of unaligned access, and runs in the mode that allows it. */
  static boolean isUnaligned(Target target, Feature kind) {
    return target.has(kind) && target.has(Feature.UNALIGNED_ACCESS_MODE);
  }

  static int naturalAlignment(int bits) {
    return Types.ceilPowerOfTwo((bits + 7) / 8);
  }

  private static boolean usesWideLds(Target target) {
    return target.has(Feature.CI_INSTS) && target.has(Feature.ENABLE_DS128);
  }

  private static boolean usesFlatScratch(Target target) {
    return target.has(Feature.ARCHITECTED_FLAT_SCRATCH)
        || (target.has(Feature.ENABLE_FLAT_SCRATCH) && target.has(Feature.FLAT_SCRATCH_INSTS));
  }
}
