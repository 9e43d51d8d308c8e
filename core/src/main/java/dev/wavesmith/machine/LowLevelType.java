package dev.wavesmith.machine;

import dev.wavesmith.ir.AddressSpace;
import org.jspecify.annotations.Nullable;

/** The type of a generic virtual register: a scalar, a pointer, or a vector of either. */
public final class LowLevelType implements Destination {
  /** What the bits of a scalar stand for. MIR says so only in the releases after LLVM 22. */
  public enum Kind {
    ANY("s"),
    INTEGER("i"),
    FLOAT("f"),
    /** The high half of a single-precision number. */
    BFLOAT("bf");

    private final String prefix;

    Kind(String prefix) {
      this.prefix = prefix;
    }

    /** What MIR writes before the size. */
    public String prefix() {
      return prefix;
    }

    public boolean matches(Kind other) {
      return this == other || this == ANY || other == ANY;
    }

    public boolean hasSize(long bits) {
      return switch (this) {
        case ANY -> bits < 1 << 16;
        case INTEGER -> bits > 0 && bits < 1 << 16;
        case FLOAT -> bits == 16 || bits == 32 || bits == 64 || bits == 80 || bits == 128;
        case BFLOAT -> bits == 16;
      };
    }
  }

  public static final LowLevelType S1 = scalar(1);
  public static final LowLevelType S8 = scalar(8);
  public static final LowLevelType S16 = scalar(16);
  public static final LowLevelType S32 = scalar(32);
  public static final LowLevelType S64 = scalar(64);
  public static final LowLevelType S128 = scalar(128);

  /** The type of convergence tokens, which has no bits. */
  public static final LowLevelType TOKEN = scalar(0);

  private static final int NOT_A_POINTER = -1;

  private final Kind kind;
  private final int elementBits;
  private final int addressSpace;
  private final int count;

  private LowLevelType(Kind kind, int elementBits, int addressSpace, int count) {
    this.kind = kind;
    this.elementBits = elementBits;
    this.addressSpace = addressSpace;
    this.count = count;
  }

  public static LowLevelType scalar(int bits) {
    return new LowLevelType(Kind.ANY, bits, NOT_A_POINTER, 1);
  }

  public static LowLevelType pointer(int addressSpace) {
    return new LowLevelType(Kind.ANY, AddressSpace.pointerBits(addressSpace), addressSpace, 1);
  }

  /** A vector, or the element itself for a count of one. */
  public static LowLevelType vector(int count, LowLevelType element) {
    return new LowLevelType(element.kind, element.elementBits, element.addressSpace, count);
  }

  @Override
  public LowLevelType genericType() {
    return this;
  }

  public boolean isScalar() {
    return count == 1 && addressSpace == NOT_A_POINTER;
  }

  public boolean isPointer() {
    return count == 1 && addressSpace != NOT_A_POINTER;
  }

  public boolean isVector() {
    return count > 1;
  }

  public boolean isPointerOrPointerVector() {
    return addressSpace != NOT_A_POINTER;
  }

  /** The number of elements, which is 1 for a scalar or a pointer. */
  public int count() {
    return count;
  }

  /** A vector's element; of any other type, the type itself. */
  public LowLevelType element() {
    return count == 1 ? this : new LowLevelType(kind, elementBits, addressSpace, 1);
  }

  public int elementBits() {
    return elementBits;
  }

  public int bits() {
    return elementBits * count;
  }

  /** The size in bytes, rounded up. */
  public int bytes() {
    return (bits() + 7) / 8;
  }

  /** The address space of a pointer or a vector of pointers. */
  public int addressSpace() {
    return addressSpace;
  }

  public LowLevelType withCount(int newCount) {
    return vector(newCount, this);
  }

  public LowLevelType withElement(LowLevelType element) {
    return vector(count, element);
  }

  /** The kind of the elements; {@link Kind#ANY} for pointers. */
  public Kind kind() {
    return kind;
  }

  /** The same shape with scalars of another kind. Pointers stay as they are. */
  public LowLevelType withKind(Kind newKind) {
    return newKind == kind || isPointerOrPointerVector()
        ? this
        : new LowLevelType(newKind, elementBits, addressSpace, count);
  }

  /** The same shape, with no word on what the bits stand for. */
  public LowLevelType plain() {
    return withKind(Kind.ANY);
  }

  /**
   * Whether one type may stand for the other: {@code s32} matches both {@code i32} and {@code f32}.
   */
  public boolean matches(@Nullable LowLevelType other) {
    return other != null && hasShapeOf(other) && kind.matches(other.kind);
  }

  public boolean hasShapeOf(LowLevelType other) {
    return elementBits == other.elementBits
        && addressSpace == other.addressSpace
        && count == other.count;
  }

  /** The same number of plain scalars, of another size. */
  public LowLevelType withElementBits(int bits) {
    return new LowLevelType(Kind.ANY, bits, NOT_A_POINTER, count);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LowLevelType type && hasShapeOf(type) && kind == type.kind;
  }

  @Override
  public int hashCode() {
    return (elementBits * 31 + addressSpace) * 8191 + count;
  }

  /** The type as MIR spells it, such as {@code <2 x s16>}. */
  @Override
  public String toString() {
    String element = addressSpace == NOT_A_POINTER ? kind.prefix + elementBits : "p" + addressSpace;
    return count == 1 ? element : "<" + count + " x " + element + ">";
  }
}
