package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Argument;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import dev.wavesmith.isa.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What each register may hold at one place in the code. It is mutable. */
final class Registers {
  /** The pair that holds the return address, by the calling convention. */
  static final int LINK = 30;

  /** The VGPRs that hold a function's arguments and results. */
  private static final int VECTOR_ARGUMENTS = 32;

  // Each scalar register has the slot of its code in an encoding.
  private static final int SGPRS = 106;
  private static final int FIRST_TTMP = 108;
  private static final int SCC = 128;

  private static final Lanes[] NO_VECTORS = {};
  private static final Values[] ARGUMENTS = new Values[SGPRS];

  static {
    for (int i = 0; i < SGPRS; i++) {
      ARGUMENTS[i] = Values.of(new Argument(i, 0));
    }
  }

  /** The operand of the last {@code s_set_vgpr_msb}. */
  int banks;

  /** Whether {@code s_set_gpr_idx_on} may be in force. */
  boolean isIndexing;

  private final Image image;
  private final Values[] scalars;

  /** By {@link #numberOf}. Those past its end are unknown. */
  private Lanes[] vectors = NO_VECTORS;

  /** Whether another state has the same array of vectors, which a write must then copy. */
  private boolean sharesVectors;

  /** Registers of which nothing is known. */
  Registers(Image image) {
    this.image = image;
    scalars = new Values[SCC + 1];
    Arrays.fill(scalars, Values.UNKNOWN);
  }

  Registers(Registers other) {
    image = other.image;
    scalars = other.scalars.clone();
    vectors = other.vectors;
    sharesVectors = true;
    other.sharesVectors = true;
    banks = other.banks;
    isIndexing = other.isIndexing;
  }

  static Registers atEntry(Image image) {
    Registers registers = new Registers(image);
    System.arraycopy(ARGUMENTS, 0, registers.scalars, 0, SGPRS);
    return registers;
  }

  Values scc() {
    return scalars[SCC];
  }

  void setScc(Values values) {
    scalars[SCC] = values;
  }

  /** What a single register holds; a vector register, in the lanes that are active. */
  Values get(int register) {
    if (Register.isVector(register)) {
      return at(numberOf(register)).active;
    }
    int slot = slotOf(register);
    return slot < 0 ? Values.UNKNOWN : scalars[slot];
  }

  void set(int register, Values values) {
    if (Register.isVector(register)) {
      put(numberOf(register), at(numberOf(register)).afterWrite(values, image));
    } else if (Register.overlap(register, Register.EXEC)) {
      changeActiveLanes();
    } else if (slotOf(register) >= 0) {
      scalars[slotOf(register)] = values;
    }
  }

  /** What one lane holds; a negative number stands for one that is not known. */
  Values lane(int register, int lane) {
    return at(numberOf(register)).get(lane);
  }

  /** Writes one lane; a negative number stands for one that is not known. */
  void setLane(int register, int lane, Values values) {
    put(numberOf(register), at(numberOf(register)).afterWrite(lane, values, image));
  }

  void changeActiveLanes() {
    for (int number = 0; number < vectors.length; number++) {
      put(number, vectors[number].afterWriteOfExec());
    }
  }

  /**
   * A function may write its results, and must restore whatever else its caller still needs.
   * Written code may know that its callee leaves a program counter alone.
   */
  void passCall() {
    for (int slot = 0; slot < LINK; slot++) {
      scalars[slot] = Values.UNKNOWN.with(scalars[slot].counters());
    }
    Arrays.fill(scalars, LINK, LINK + 2, Values.UNKNOWN);
    Arrays.fill(scalars, SGPRS, SCC + 1, Values.UNKNOWN);
    for (int index = 0; index < VECTOR_ARGUMENTS; index++) {
      int number = numberOf(Register.of(Register.VGPR, index, 1));
      put(number, at(number).afterCall());
    }
  }

  /** Allows for a write to any SGPR from this one on. */
  void doubtScalars(int first) {
    for (int slot = Math.max(0, slotOf(first)); slot < SCC; slot++) {
      scalars[slot] = scalars[slot].with(Opaque.UNKNOWN);
    }
  }

  /** Allows for a write to any vector register. */
  void doubtVectors() {
    for (int number = 0; number < vectors.length; number++) {
      put(number, vectors[number].doubted());
    }
  }

  /** The values that point into the code in the SGPRs from {@code first} up to {@code end}. */
  List<Value> looseScalars(int first, int end) {
    List<Value> found = new ArrayList<>();
    for (int slot = first; slot < Math.min(end, SCC); slot++) {
      scalars[slot].addLoose(image, found);
    }
    return found;
  }

  List<Value> looseVectors() {
    List<Value> found = new ArrayList<>();
    for (Lanes lanes : vectors) {
      lanes.addLoose(image, found);
    }
    return found;
  }

  List<Value> allLoose() {
    List<Value> found = looseScalars(0, SCC);
    found.addAll(looseVectors());
    return found;
  }

  /** Takes in what holds on another path, and says whether that changed anything. */
  boolean join(Registers other) {
    boolean changed = other.isIndexing && !isIndexing;
    isIndexing |= other.isIndexing;
    for (int slot = 0; slot < scalars.length; slot++) {
      Values joined = scalars[slot].with(other.scalars[slot]);
      changed |= joined != scalars[slot];
      scalars[slot] = joined;
    }
    int count = vectors == other.vectors ? 0 : Math.max(vectors.length, other.vectors.length);
    for (int number = 0; number < count; number++) {
      Lanes own = at(number);
      Lanes theirs = other.at(number);
      if (own != theirs) {
        Lanes joined = own.join(theirs);
        changed |= joined != own;
        // Where theirs says it all, the next join along this path has nothing to compare.
        put(number, theirs.join(own) == theirs ? theirs : joined);
      }
    }
    return changed;
  }

  private Lanes at(int number) {
    return number < vectors.length ? vectors[number] : Lanes.UNKNOWN;
  }

  private void put(int number, Lanes lanes) {
    if (lanes == at(number)) {
      return;
    }
    int length = vectors.length;
    if (sharesVectors || number >= length) {
      vectors = Arrays.copyOf(vectors, Math.max(length, number + 1));
      Arrays.fill(vectors, length, vectors.length, Lanes.UNKNOWN);
      sharesVectors = false;
    }
    vectors[number] = lanes;
  }

  /** VGPRs and AGPRs take turns, so that the low ones of both fit in a short array. */
  private static int numberOf(int vector) {
    return 2 * Register.index(vector) + (Register.file(vector) == Register.AGPR ? 1 : 0);
  }

  /** Negative for a register that is not followed. */
  private static int slotOf(int register) {
    int index = Register.index(register);
    return switch (Register.file(register)) {
      case Register.SGPR -> index < SGPRS ? index : -1;
      case Register.TTMP -> index < 16 ? FIRST_TTMP + index : -1;
      default -> Register.overlap(register, Register.VCC) || register == Register.M0 ? index : -1;
    };
  }
}
