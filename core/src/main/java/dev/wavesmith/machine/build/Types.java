package dev.wavesmith.machine.build;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.LowLevelType;

/** The types that passes name, and arithmetic on types. */
public final class Types {
  /** The widest register tuple, in bits. */
  public static final int MAX_REGISTER_BITS = 1024;

  public static final LowLevelType S1 = LowLevelType.S1;
  public static final LowLevelType S8 = LowLevelType.S8;
  public static final LowLevelType S16 = LowLevelType.S16;
  public static final LowLevelType S32 = LowLevelType.S32;
  public static final LowLevelType S64 = LowLevelType.S64;
  public static final LowLevelType S128 = LowLevelType.S128;
  public static final LowLevelType S256 = LowLevelType.scalar(256);
  public static final LowLevelType S512 = LowLevelType.scalar(512);
  public static final LowLevelType S1024 = LowLevelType.scalar(MAX_REGISTER_BITS);
  public static final LowLevelType V2S8 = S8.withCount(2);
  public static final LowLevelType V2S16 = S16.withCount(2);
  public static final LowLevelType V4S16 = S16.withCount(4);
  public static final LowLevelType V2S32 = S32.withCount(2);
  public static final LowLevelType V3S32 = S32.withCount(3);
  public static final LowLevelType V4S32 = S32.withCount(4);
  public static final LowLevelType FLAT_PTR = LowLevelType.pointer(AddressSpace.FLAT);
  public static final LowLevelType GLOBAL_PTR = LowLevelType.pointer(AddressSpace.GLOBAL);
  public static final LowLevelType REGION_PTR = LowLevelType.pointer(AddressSpace.REGION);
  public static final LowLevelType LOCAL_PTR = LowLevelType.pointer(AddressSpace.LOCAL);
  public static final LowLevelType CONSTANT_PTR = LowLevelType.pointer(AddressSpace.CONSTANT);
  public static final LowLevelType PRIVATE_PTR = LowLevelType.pointer(AddressSpace.PRIVATE);
  public static final LowLevelType CONSTANT32_PTR =
      LowLevelType.pointer(AddressSpace.CONSTANT_32_BIT);

  private Types() {}

  /** The scalar of the same size. */
  public static LowLevelType asScalar(LowLevelType type) {
    return LowLevelType.scalar(type.bits());
  }

  /** Whether the bits are a plain number, as those of a pointer to a buffer are not. */
  public static boolean isIntegral(LowLevelType type) {
    return type.addressSpace() < AddressSpace.BUFFER_FAT_POINTER
        || type.addressSpace() > AddressSpace.BUFFER_STRIDED_POINTER;
  }

  /** Whether GPUs compute with IEEE numbers of this size. */
  public static boolean hasIeee(int bits) {
    return bits == 16 || bits == 32 || bits == 64;
  }

  /** The IEEE type of 16, 32 or 64 bits. */
  public static IrType ieee(int bits) {
    return switch (bits) {
      case 16 -> IrType.HALF;
      case 32 -> IrType.FLOAT;
      case 64 -> IrType.DOUBLE;
      default -> throw new IllegalArgumentException("no IEEE type of " + bits + " bits");
    };
  }

  public static boolean isPowerOfTwo(int number) {
    return Integer.bitCount(number) == 1;
  }

  /** The least power of two that is not below a positive number. */
  public static int ceilPowerOfTwo(int number) {
    return number <= 1 ? 1 : Integer.highestOneBit(number - 1) << 1;
  }

  /** Whether 16-bit values have registers of their own. */
  public static boolean hasHalfRegisters(Target target) {
    return target.has(Feature.TRUE16) && target.has(Feature.REAL_TRUE16);
  }

  public static boolean isRegisterSize(Target target, int bits) {
    return (bits % 32 == 0 || (bits == 16 && hasHalfRegisters(target)))
        && bits <= MAX_REGISTER_BITS;
  }

  /** Whether the type fills whole registers, with elements that can be picked out of them. */
  public static boolean isRegisterType(Target target, LowLevelType type) {
    int element = type.elementBits();
    return isRegisterSize(target, type.bits())
        && (!type.isVector()
            || (element == 16
                ? type.count() % 2 == 0
                : isPowerOfTwo(element) && element >= 32 && element <= 256));
  }

  /** Whether there are register tuples of this many bits. */
  public static boolean hasTupleOf(int bits) {
    return bits == 16
        || (bits % 32 == 0 && (bits <= 384 || bits == 512 || bits == MAX_REGISTER_BITS));
  }

  /** Whether some register class holds the type as it is. */
  public static boolean isRegisterClassType(Target target, LowLevelType type) {
    int bits = type.bits();
    if (!type.isVector()) {
      return isRegisterSize(target, bits) && (bits <= 256 || isPowerOfTwo(bits));
    }
    int count = type.count();
    return switch (type.elementBits()) {
      case 16 -> count % 2 == 0 && (count <= 12 || count == 16);
      case 32 -> hasTupleOf(bits);
      case 64 -> count <= 8 || count == 16;
      case 128 -> count == 2 || count == 4;
      default -> false;
    };
  }

  /** The scalar, or above 32 bits the vector of dwords, that holds the same bits. */
  public static LowLevelType asDwords(LowLevelType type) {
    return type.bits() <= 32 ? asScalar(type) : S32.withCount(type.bits() / 32);
  }

  /** The largest piece that both types divide into. It keeps the first one's elements if it can. */
  public static LowLevelType commonPiece(LowLevelType original, LowLevelType other) {
    if (original.bits() == other.bits()) {
      return original;
    }
    if (original.isVector() && other.isVector()) {
      int bits = gcd(original.bits(), other.bits());
      return bits < original.elementBits()
          ? LowLevelType.scalar(bits)
          : original.withCount(bits / original.elementBits());
    }
    return original.elementBits() == other.elementBits()
        ? original.element()
        : LowLevelType.scalar(gcd(original.elementBits(), other.elementBits()));
  }

  /** The smallest whole that both types divide. It keeps the first one's elements if it can. */
  public static LowLevelType commonWhole(LowLevelType original, LowLevelType other) {
    int bits = original.bits() / gcd(original.bits(), other.bits()) * other.bits();
    if (original.isVector() || other.isVector() || bits == original.bits()) {
      return original.withCount(bits / original.elementBits());
    }
    return bits == other.bits() ? other : LowLevelType.scalar(bits);
  }

  private static int gcd(int a, int b) {
    return b == 0 ? a : gcd(b, a % b);
  }
}
