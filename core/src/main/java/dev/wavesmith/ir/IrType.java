package dev.wavesmith.ir;

import dev.wavesmith.source.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An LLVM IR type, with its size and alignment in the AMDGPU data layout. */
public final class IrType {
  /** The families of types. */
  public enum Kind {
    INTEGER,
    FLOAT,
    POINTER,
    VECTOR,
    ARRAY,
    STRUCT,
    FUNCTION,
    /** A type without storage: {@code void}, {@code label}, {@code token}, and so on. */
    UNSIZED
  }

  public static final IrType VOID = unsized("void");
  public static final IrType HALF = floating("half", 16);
  public static final IrType BFLOAT = floating("bfloat", 16);
  public static final IrType FLOAT = floating("float", 32);
  public static final IrType DOUBLE = floating("double", 64);

  private static final IrType[] SMALL_INTEGERS = new IrType[Long.SIZE + 1];

  static {
    for (int bits = 0; bits < SMALL_INTEGERS.length; bits++) {
      SMALL_INTEGERS[bits] = new IrType(Kind.INTEGER, "", bits, List.of());
    }
  }

  private final Kind kind;
  private final String name;
  private final long number;
  private List<IrType> members;
  private boolean packed;

  // Of a structure, once asked for: one that holds another twice, and so on, has too many parts to
  // walk.
  private volatile long knownBits = -1;
  private volatile long knownAlignment = -1;

  private IrType(Kind kind, String name, long number, List<IrType> members) {
    this.kind = kind;
    this.name = name;
    this.number = number;
    this.members = members;
  }

  public static IrType integer(int bits) {
    return bits <= Long.SIZE ? SMALL_INTEGERS[bits] : new IrType(Kind.INTEGER, "", bits, List.of());
  }

  public static IrType pointer(int addressSpace) {
    return new IrType(Kind.POINTER, "", addressSpace, List.of());
  }

  public static IrType vector(long count, IrType element) {
    return new IrType(Kind.VECTOR, "", count, List.of(element));
  }

  public static IrType array(long count, IrType element) {
    return new IrType(Kind.ARRAY, "", count, List.of(element));
  }

  public static IrType struct(List<IrType> members, boolean packed) {
    IrType type = namedStruct("");
    type.setBody(members, packed);
    return type;
  }

  static IrType floating(String name, int bits) {
    return new IrType(Kind.FLOAT, name, bits, List.of());
  }

  static IrType unsized(String name) {
    return new IrType(Kind.UNSIZED, name, 0, List.of());
  }

  /** A function type; its members are the result and then the parameters. */
  static IrType function(List<IrType> resultAndParameters) {
    return new IrType(Kind.FUNCTION, "", 0, List.copyOf(resultAndParameters));
  }

  /** A structure that may be named before its body is read. */
  static IrType namedStruct(String name) {
    return new IrType(Kind.STRUCT, name, 0, List.of());
  }

  void setBody(List<IrType> body, boolean isPacked) {
    members = List.copyOf(body);
    packed = isPacked;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isVoid() {
    return kind == Kind.UNSIZED && name.equals("void");
  }

  /** The address space of a pointer. */
  public int addressSpace() {
    return (int) number;
  }

  /** The length of a vector or an array. */
  public long count() {
    return number;
  }

  /** The element of a vector or an array. */
  public IrType element() {
    return members.get(0);
  }

  /** The members of a structure. */
  public List<IrType> members() {
    return members;
  }

  public boolean isPacked() {
    return packed;
  }

  public long sizeInBits() {
    return switch (kind) {
      case INTEGER, FLOAT -> number;
      case POINTER -> AddressSpace.pointerBits((int) number);
      case VECTOR -> number * element().sizeInBits();
      case ARRAY -> number * element().allocationSize() * 8;
      case STRUCT -> structureBits();
      case FUNCTION, UNSIZED -> 0;
    };
  }

  /** The bytes that a store of this type writes. */
  public long storeSize() {
    return (sizeInBits() + 7) / 8;
  }

  /** The distance in bytes between neighbours in an array of this type. */
  public long allocationSize() {
    return Sizes.alignUp(storeSize(), alignment());
  }

  /** The ABI alignment in bytes. */
  public long alignment() {
    return switch (kind) {
      case INTEGER -> Math.min(8, powerOfTwoAtLeast(storeSize()));
      case FLOAT, POINTER, VECTOR -> powerOfTwoAtLeast(storeSize());
      case ARRAY -> element().alignment();
      case STRUCT -> packed ? 1 : strictestMemberAlignment();
      case FUNCTION, UNSIZED -> 1;
    };
  }

  /** Where a structure's member starts; with the member count, where the last one ends. */
  public long memberOffset(int index) {
    long offset = 0;
    for (int i = 0; i < members.size(); i++) {
      IrType member = members.get(i);
      offset = packed ? offset : Sizes.alignUp(offset, member.alignment());
      if (i == index) {
        break;
      }
      offset += member.allocationSize();
    }
    return offset;
  }

  private long structureBits() {
    if (knownBits == -1) {
      knownBits = Sizes.alignUp(memberOffset(members.size()), alignment()) * 8;
    }
    return knownBits;
  }

  private long strictestMemberAlignment() {
    long alignment = knownAlignment;
    if (alignment == -1) {
      alignment = 1;
      for (IrType member : members) {
        alignment = Math.max(alignment, member.alignment());
      }
      knownAlignment = alignment;
    }
    return alignment;
  }

  private static long powerOfTwoAtLeast(long bytes) {
    return bytes <= 1 ? 1 : Long.highestOneBit(bytes - 1) << 1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IrType type
        && kind == type.kind
        && number == type.number
        && name.equals(type.name)
        && (!name.isEmpty() || (packed == type.packed && members.equals(type.members)));
  }

  @Override
  public int hashCode() {
    return (kind.ordinal() * 31 + name.hashCode()) * 31 + (int) number;
  }

  /** The type as IR spells it. */
  @Override
  public String toString() {
    return switch (kind) {
      case INTEGER -> "i" + number;
      case FLOAT, UNSIZED -> name;
      case POINTER -> number == 0 ? "ptr" : "ptr addrspace(" + number + ")";
      case VECTOR -> "<" + number + " x " + element() + ">";
      case ARRAY -> "[" + number + " x " + element() + "]";
      case FUNCTION -> element() + " (" + joinMembers(1) + ")";
      case STRUCT -> name.isEmpty() ? structBody() : "%" + IrNames.quote(name);
    };
  }

  private String structBody() {
    String body = members.isEmpty() ? "{}" : "{ " + joinMembers(0) + " }";
    return packed ? "<" + body + ">" : body;
  }

  private String joinMembers(int first) {
    StringBuilder text = new StringBuilder();
    for (int i = first; i < members.size(); i++) {
      text.append(i > first ? ", " : "").append(members.get(i));
    }
    return text.toString();
  }
}
