package dev.wavesmith.machine;

import dev.wavesmith.ir.Metadata;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one memory access of an instruction. It is immutable, so instructions may
 * share one; compare them by identity.
 *
 * @param flags a union of this class's constants
 * @param type the value in memory, or null if its size is unknown
 * @param base what the address is relative to
 * @param offset the distance from the base in bytes
 * @param baseAlignment the alignment of the base in bytes
 * @param addressSpace one of {@link AddressSpace}'s numbers
 * @param atomicity the ordering and its scope
 * @param annotations what IR metadata says about aliasing and the value
 */
public record MemoryOperand(
    int flags,
    @Nullable LowLevelType type,
    MemoryBase base,
    long offset,
    long baseAlignment,
    int addressSpace,
    Atomicity atomicity,
    Annotations annotations) {
  public static final int LOAD = 1;
  public static final int STORE = 1 << 1;
  public static final int VOLATILE = 1 << 2;
  public static final int NON_TEMPORAL = 1 << 3;
  public static final int DEREFERENCEABLE = 1 << 4;
  public static final int INVARIANT = 1 << 5;
  public static final int NO_CLOBBER = 1 << 6;
  public static final int LAST_USE = 1 << 7;
  public static final int COOPERATIVE = 1 << 8;
  public static final int THREAD_PRIVATE = 1 << 9;

  /**
   * How an access is ordered.
   *
   * @param scope the name inside {@code syncscope(...)}; empty for the whole system
   * @param ordering the ordering of the access, or of a compare-and-swap that succeeds
   * @param failureOrdering the ordering of a compare-and-swap that fails
   */
  public record Atomicity(String scope, AtomicOrdering ordering, AtomicOrdering failureOrdering) {
    public static final Atomicity NONE =
        new Atomicity("", AtomicOrdering.NOT_ATOMIC, AtomicOrdering.NOT_ATOMIC);
  }

  /** The metadata of an access, by the kinds that MIR writes. */
  public record Annotations(
      @Nullable Metadata tbaa,
      @Nullable Metadata aliasScope,
      @Nullable Metadata noAlias,
      @Nullable Metadata noAliasAddressSpace,
      @Nullable Metadata range) {
    public static final Annotations NONE = new Annotations(null, null, null, null, null);

    /** Like {@code equals}, whose generated code is slow to load. */
    public boolean isSameAs(Annotations other) {
      return tbaa == other.tbaa
          && aliasScope == other.aliasScope
          && noAlias == other.noAlias
          && noAliasAddressSpace == other.noAliasAddressSpace
          && range == other.range;
    }
  }

  /** A plain access to an unknown address. */
  public static MemoryOperand of(
      int flags, @Nullable LowLevelType type, long alignment, int addressSpace) {
    return new MemoryOperand(
        flags,
        type,
        MemoryBase.UNKNOWN,
        0,
        alignment,
        addressSpace,
        Atomicity.NONE,
        Annotations.NONE);
  }

  /** Whether any of the given flags is set. */
  public boolean has(int flag) {
    return (flags & flag) != 0;
  }

  public boolean isLoad() {
    return has(LOAD);
  }

  public boolean isStore() {
    return has(STORE);
  }

  public boolean isVolatile() {
    return has(VOLATILE);
  }

  public boolean isAtomic() {
    return atomicity.ordering() != AtomicOrdering.NOT_ATOMIC;
  }

  /** Whether the access is neither volatile nor ordered against other accesses. */
  public boolean isUnordered() {
    return !isVolatile() && atomicity.ordering().compareTo(AtomicOrdering.UNORDERED) <= 0;
  }

  /** The size in bytes, or -1 if it is unknown. */
  public long size() {
    return type == null ? -1 : type.bytes();
  }

  /** The alignment of the address itself, in bytes. */
  public long alignment() {
    return Long.lowestOneBit(baseAlignment | offset);
  }

  /** A part of this access, {@code distance} bytes further on. The value's range is forgotten. */
  public MemoryOperand part(long distance, LowLevelType partType) {
    boolean baseIsKnown = base.kind() != MemoryBase.Kind.UNKNOWN;
    long aligned = baseIsKnown ? baseAlignment : Long.lowestOneBit(baseAlignment | distance);
    Annotations kept =
        new Annotations(
            annotations.tbaa(),
            annotations.aliasScope(),
            annotations.noAlias(),
            annotations.noAliasAddressSpace(),
            null);
    return new MemoryOperand(
        flags, partType, base, offset + distance, aligned, addressSpace, atomicity, kept);
  }

  /** The same access, whose value is of another kind. */
  public MemoryOperand withKind(LowLevelType.Kind kind) {
    return type == null || type.withKind(kind).equals(type)
        ? this
        : new MemoryOperand(
            flags,
            type.withKind(kind),
            base,
            offset,
            baseAlignment,
            addressSpace,
            atomicity,
            annotations);
  }

  /**
   * An access of another size at the same place. What metadata said of the old one is forgotten.
   */
  public MemoryOperand retyped(LowLevelType newType) {
    return new MemoryOperand(
        flags, newType, base, offset, baseAlignment, addressSpace, atomicity, Annotations.NONE);
  }
}
