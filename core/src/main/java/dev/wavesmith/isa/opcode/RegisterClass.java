package dev.wavesmith.isa.opcode;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A set of physical registers that an operand or a virtual register may take. There is one object
 * for each class; {@link RegisterClasses} defines them.
 */
public final class RegisterClass {
  private final int id;
  private final String name;
  private final String mirName;
  private final int bits;
  private final boolean allocatable;
  private final List<Run> runs;

  private final int vectorUnits;
  private final int scalarUnits;
  private final boolean evenAligned;

  /** Made at first use, since a run needs few of the classes. */
  private volatile @Nullable BitSet starts;

  /** Members of {@code units} units each, which start at {@code first}, {@code first + step}... */
  record Run(int first, int step, int count, int units) {
    RegisterFile file() {
      return RegisterFile.ofUnit(first);
    }

    boolean isVector() {
      return file() == RegisterFile.VGPR || file() == RegisterFile.AGPR;
    }
  }

  RegisterClass(int id, String name, int bits, boolean allocatable, List<Run> runs) {
    this.id = id;
    this.name = name;
    this.mirName = name.toLowerCase(Locale.ROOT);
    this.bits = bits;
    this.allocatable = allocatable;
    this.runs = runs;
    int vector = 0;
    int scalar = 0;
    boolean even = true;
    for (Run run : runs) {
      if (run.isVector()) {
        vector = run.units;
        even &= run.units <= 2 || run.step % 4 == 0;
      } else {
        scalar = run.units;
      }
    }
    vectorUnits = vector;
    scalarUnits = scalar;
    evenAligned = even;
  }

  /** The class with this name as MIR spells it, in lower case, or null. */
  public static @Nullable RegisterClass named(String mirName) {
    return RegisterClasses.named(mirName);
  }

  /** The class that LLVM gives this number, which the flags of inline assembly use, or null. */
  public static @Nullable RegisterClass withId(int id) {
    return RegisterClasses.withId(id);
  }

  public static List<RegisterClass> all() {
    return RegisterClasses.all();
  }

  public int id() {
    return id;
  }

  /** The name in messages and in the comments of inline assembly, such as {@code VReg_64}. */
  public String name() {
    return name;
  }

  public String mirName() {
    return mirName;
  }

  public int bits() {
    return bits;
  }

  /** Whether a virtual register may have this class. */
  public boolean isAllocatable() {
    return allocatable;
  }

  public boolean contains(PhysicalRegister register) {
    return starts().get(register.firstUnit())
        && register.unitCount() == (register.isVector() ? vectorUnits : scalarUnits);
  }

  /** The first unit of each member. */
  private BitSet starts() {
    BitSet known = starts;
    return known != null ? known : findStarts();
  }

  private BitSet findStarts() {
    BitSet found = new BitSet();
    for (Run run : runs) {
      for (int i = 0; i < run.count; i++) {
        found.set(run.first + i * run.step);
      }
    }
    starts = found;
    return found;
  }

  /** Whether every member of this class is one of {@code other}; a class is its own subclass. */
  public boolean isSubclassOf(RegisterClass other) {
    return this == other || (bits >= other.bits && !runs.isEmpty() && allPartsIn(null, other));
  }

  /** Whether every member has this part. Scalar tuples lack the parts that would be misaligned. */
  public boolean hasSubregister(SubregisterIndex part) {
    if (part.bits() >= bits || part.offset() + part.bits() > bits) {
      return false;
    }
    for (Run run : runs) {
      if (PhysicalRegister.covering(run.first + part.offset() / 16, part.bits() / 16) == null) {
        return false;
      }
    }
    return true;
  }

  /** Whether that part of every member, or given null the whole, belongs to {@code other}. */
  public boolean allPartsIn(@Nullable SubregisterIndex part, RegisterClass other) {
    int offset = part == null ? 0 : part.offset() / 16;
    for (Run run : runs) {
      int units = part == null ? run.units : part.bits() / 16;
      if (units != (run.isVector() ? other.vectorUnits : other.scalarUnits)) {
        return false;
      }
      for (int i = 0; i < run.count; i++) {
        if (!other.starts().get(run.first + i * run.step + offset)) {
          return false;
        }
      }
    }
    return true;
  }

  public boolean hasMembersIn(RegisterFile file) {
    int start = starts().nextSetBit(file.firstUnit);
    return start >= 0 && start < file.firstUnit + 2 * file.count;
  }

  /** Whether it has members, and none of them is a VGPR or an AGPR. */
  public boolean isScalar() {
    return scalarUnits > 0 && vectorUnits == 0;
  }

  /** Whether it has members, and all of them are VGPRs or AGPRs. */
  public boolean isVector() {
    return vectorUnits > 0 && scalarUnits == 0;
  }

  /** Whether all its vector tuples start at an even register. */
  public boolean isEvenAligned() {
    return evenAligned;
  }

  public List<PhysicalRegister> members() {
    List<PhysicalRegister> members = new ArrayList<>();
    for (Run run : runs) {
      for (int i = 0; i < run.count; i++) {
        PhysicalRegister member = PhysicalRegister.covering(run.first + i * run.step, run.units);
        members.add(Objects.requireNonNull(member));
      }
    }
    return members;
  }

  @Override
  public String toString() {
    return name;
  }
}
