package dev.wavesmith.isa.opcode;

import dev.wavesmith.isa.Register;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A physical register as MIR names it: a numbered register, a tuple of them, a named one, or a
 * 16-bit half. There is one object for each, so compare with {@code ==}.
 *
 * <p>Each covers a run of <em>units</em>, one for every 16 bits, so that liveness fits a bit set of
 * {@link #UNITS} bits and two registers overlap when their runs do.
 */
public final class PhysicalRegister implements Comparable<PhysicalRegister> {
  public static final int UNITS = RegisterFile.SPECIAL.firstUnit + 2 * RegisterFile.SPECIAL.count;

  private static final int VECTOR_BITS = 48;

  /** The bits that the {@link #digest}s of vector registers have, and no others. */
  public static final long VECTOR_DIGESTS = (1L << VECTOR_BITS) - 1;

  private static final Map<Integer, PhysicalRegister> BY_UNITS = new ConcurrentHashMap<>();
  private static final Map<String, PhysicalRegister> BY_NAME = new ConcurrentHashMap<>();

  public static final PhysicalRegister EXEC = special("exec");
  public static final PhysicalRegister EXEC_LO = special("exec_lo");
  public static final PhysicalRegister VCC = special("vcc");
  public static final PhysicalRegister VCC_LO = special("vcc_lo");
  public static final PhysicalRegister VCC_HI = special("vcc_hi");
  public static final PhysicalRegister FLAT_SCR = special("flat_scr");
  public static final PhysicalRegister M0 = special("m0");
  public static final PhysicalRegister SCC = special("scc");
  public static final PhysicalRegister MODE = special("mode");
  public static final PhysicalRegister NULL = special("sgpr_null");
  public static final PhysicalRegister LDS_DIRECT = special("lds_direct");
  public static final PhysicalRegister SP_REG = special("sp_reg");
  public static final PhysicalRegister FP_REG = special("fp_reg");
  public static final PhysicalRegister PRIVATE_RSRC_REG = special("private_rsrc_reg");

  private final String name;
  private final RegisterFile file;
  private final int firstUnit;
  private final int unitCount;
  private final int packed;
  private final int order;
  private final long digest;

  private PhysicalRegister(
      String name, RegisterFile file, int firstUnit, int unitCount, int packed, int order) {
    this.name = name;
    this.file = file;
    this.firstUnit = firstUnit;
    this.unitCount = unitCount;
    this.packed = packed;
    this.order = order;
    boolean isAmbient = name.startsWith("exec") || name.startsWith("mode");
    long bits = 0;
    for (int dword = firstUnit / 2; 2 * dword < firstUnit + unitCount; dword++) {
      bits |=
          1L
              << (isVector()
                  ? dword % VECTOR_BITS
                  : isAmbient
                      ? Long.SIZE - 1
                      : VECTOR_BITS + dword % (Long.SIZE - 1 - VECTOR_BITS));
    }
    digest = bits;
  }

  /** The register with this MIR name, given without its dollar sign, or null. */
  public static @Nullable PhysicalRegister named(String name) {
    PhysicalRegister register = BY_NAME.get(name);
    if (register == null) {
      register = parse(name);
      if (register == null || !register.name.equals(name)) {
        return null;
      }
      BY_NAME.put(name, register);
    }
    return register;
  }

  /** A numbered register or a tuple, or null if MIR has none of this width at this index. */
  public static @Nullable PhysicalRegister of(RegisterFile file, int index, int dwords) {
    boolean inFile = index >= 0 && index < file.count;
    return inFile ? covering(file.firstUnit + 2 * index, 2 * dwords) : null;
  }

  /** The register that the assembler's packed {@link Register} stands for, or null. */
  public static @Nullable PhysicalRegister ofPacked(int packed) {
    int whole = Register.whole(packed);
    PhysicalRegister register;
    if (Register.file(whole) == Register.SPECIAL) {
      NamedRegister named = NamedRegister.withPacked(whole);
      register = named == null ? null : covering(named.firstUnit(), named.unitCount());
    } else {
      register = of(RegisterFile.ofPacked(whole), Register.index(whole), Register.dwords(whole));
    }
    if (register == null || !Register.isHalf(packed)) {
      return register;
    }
    return covering(register.firstUnit + (Register.isHighHalf(packed) ? 1 : 0), 1);
  }

  /** The register that covers exactly these units, or null. */
  public static @Nullable PhysicalRegister covering(int firstUnit, int unitCount) {
    if (firstUnit < 0 || unitCount < 1 || unitCount > 64 || firstUnit + unitCount > UNITS) {
      return null;
    }
    Integer key = unitCount * UNITS + firstUnit;
    PhysicalRegister register = BY_UNITS.get(key);
    if (register == null && (register = create(firstUnit, unitCount)) != null) {
      PhysicalRegister earlier = BY_UNITS.putIfAbsent(key, register);
      return earlier != null ? earlier : register;
    }
    return register;
  }

  private static PhysicalRegister special(String name) {
    return Objects.requireNonNull(named(name));
  }

  /** A guess from the ends of the name, which the caller confirms. */
  private static @Nullable PhysicalRegister parse(String name) {
    if (name.endsWith("_lo16") || name.endsWith("_hi16")) {
      PhysicalRegister whole = parse(name.substring(0, name.length() - 5));
      return whole == null ? null : covering(whole.firstUnit + (name.endsWith("_hi16") ? 1 : 0), 1);
    }
    NamedRegister named = NamedRegister.withName(name);
    if (named != null) {
      return covering(named.firstUnit(), named.unitCount());
    }
    for (RegisterFile file : RegisterFile.values()) {
      if (file != RegisterFile.SPECIAL && name.startsWith(file.prefix)) {
        int first = number(name, file.prefix.length());
        int last = number(name, name.lastIndexOf('_') + 1 + file.prefix.length());
        return of(file, first, last - first + 1);
      }
    }
    return null;
  }

  private static int number(String name, int start) {
    int value = 0;
    for (int i = start; i < name.length() && i < start + 4 && name.charAt(i) != '_'; i++) {
      value = 10 * value + name.charAt(i) - '0';
    }
    return value;
  }

  private static @Nullable PhysicalRegister create(int firstUnit, int unitCount) {
    RegisterFile file = RegisterFile.ofUnit(firstUnit);
    int index = (firstUnit - file.firstUnit) / 2;
    if (unitCount == 1) {
      return createHalf(file, firstUnit);
    }
    if (file == RegisterFile.SPECIAL) {
      NamedRegister named = NamedRegister.covering(firstUnit, unitCount);
      return named == null
          ? null
          : new PhysicalRegister(
              named.name(), file, firstUnit, unitCount, named.packed(), named.order());
    }
    int dwords = unitCount / 2;
    if ((firstUnit | unitCount) % 2 != 0 || !file.hasTuple(index, dwords)) {
      return null;
    }
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < dwords; i++) {
      name.append(i > 0 ? "_" : "").append(file.prefix).append(index + i);
    }
    int packed = Register.of(file.packedFile, index, dwords);
    return new PhysicalRegister(
        name.toString(), file, firstUnit, unitCount, packed, file.order(index, dwords));
  }

  private static @Nullable PhysicalRegister createHalf(RegisterFile file, int unit) {
    boolean high = unit % 2 != 0;
    PhysicalRegister whole = covering(unit & ~1, 2);
    if (whole == null || whole.packed == Register.NONE) {
      return null;
    }
    return new PhysicalRegister(
        whole.name.concat(high ? "_hi16" : "_lo16"),
        file,
        unit,
        1,
        Register.half(whole.packed, high),
        file.orderOfHalf(whole.index(), high));
  }

  /** The MIR name, without its dollar sign. */
  public String name() {
    return name;
  }

  public RegisterFile file() {
    return file;
  }

  /** The number of the first register, within a numbered file. */
  public int index() {
    return (firstUnit - file.firstUnit) / 2;
  }

  public int bits() {
    return this == SCC ? 1 : 16 * unitCount;
  }

  /** How many 32-bit registers it covers; one for a half. */
  public int dwords() {
    return (unitCount + 1) / 2;
  }

  public int firstUnit() {
    return firstUnit;
  }

  /** The unit after its last. */
  public int endUnit() {
    return firstUnit + unitCount;
  }

  public int unitCount() {
    return unitCount;
  }

  /** The assembler's {@link Register}, or {@link Register#NONE} if no operand can name it. */
  public int packed() {
    return packed;
  }

  public boolean isVector() {
    return file == RegisterFile.VGPR || file == RegisterFile.AGPR;
  }

  /** Whether it reads the same whatever is written to it. */
  public boolean isConstant() {
    return file == RegisterFile.SPECIAL && NamedRegister.isConstant(firstUnit);
  }

  public boolean overlaps(PhysicalRegister other) {
    return firstUnit < other.firstUnit + other.unitCount && other.firstUnit < firstUnit + unitCount;
  }

  /**
   * A word that shares a bit with that of every register that overlaps this one, and with few
   * others. EXEC and MODE, which most instructions name, have a bit to themselves.
   */
  public long digest() {
    return digest;
  }

  /** Whether {@code other} is this register or a part of it. */
  public boolean contains(PhysicalRegister other) {
    return firstUnit <= other.firstUnit
        && other.firstUnit + other.unitCount <= firstUnit + unitCount;
  }

  /** The named part, or null if this register has no such part. */
  public @Nullable PhysicalRegister subregister(SubregisterIndex part) {
    boolean inside = part.bits() < bits() && part.offset() + part.bits() <= bits();
    return inside ? covering(firstUnit + part.offset() / 16, part.bits() / 16) : null;
  }

  /** Orders registers as LLVM numbers them, which is how it sorts live-in lists. */
  @Override
  public int compareTo(PhysicalRegister other) {
    return Integer.compare(order, other.order);
  }

  @Override
  public String toString() {
    return name;
  }
}
