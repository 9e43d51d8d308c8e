package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Argument;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import dev.wavesmith.isa.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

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

  // A vector register has a key for each lane that was written alone, and these two.
  private static final int ACTIVE = 64;
  private static final int INACTIVE = 65;
  private static final int LANE_BITS = 7;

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

  /** What is absent is unknown. */
  private final Map<Integer, Values> vectors;

  /** The vector registers that may have a key. */
  private final BitSet inUse;

  /** Registers of which nothing is known. */
  Registers(Image image) {
    this.image = image;
    scalars = new Values[SCC + 1];
    Arrays.fill(scalars, Values.UNKNOWN);
    vectors = new HashMap<>();
    inUse = new BitSet();
  }

  Registers(Registers other) {
    image = other.image;
    scalars = other.scalars.clone();
    vectors = new HashMap<>(other.vectors);
    inUse = (BitSet) other.inUse.clone();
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
      return inUse.get(numberOf(register)) ? at(key(register, ACTIVE)) : Values.UNKNOWN;
    }
    int slot = slotOf(register);
    return slot < 0 ? Values.UNKNOWN : scalars[slot];
  }

  void set(int register, Values values) {
    if (Register.isVector(register)) {
      setVector(register, values);
    } else if (Register.overlap(register, Register.EXEC)) {
      changeActiveLanes();
    } else if (slotOf(register) >= 0) {
      scalars[slotOf(register)] = values;
    }
  }

  /** Lanes that are switched off keep what they had, which matters if it points into the code. */
  private void setVector(int register, Values values) {
    if (inUse.get(numberOf(register))) {
      Values old = get(register);
      Values kept = loose(at(key(register, INACTIVE)));
      kept = old.contains(Opaque.UNKNOWN) ? kept.with(loose(old)) : kept;
      for (int lane = 0; lane <= INACTIVE && !vectors.isEmpty(); lane++) {
        vectors.remove(key(register, lane));
      }
      inUse.clear(numberOf(register));
      put(key(register, INACTIVE), kept.with(Opaque.UNKNOWN));
    }
    put(key(register, ACTIVE), values);
  }

  Values lane(int register, int lane) {
    Values own = at(key(register, lane));
    return own.contains(Opaque.UNKNOWN) ? own.with(anyLane(register)) : own;
  }

  Values anyLane(int register) {
    return Values.UNKNOWN.with(get(register)).with(at(key(register, INACTIVE)));
  }

  /** Writes one lane; a negative number stands for one that is not known. */
  void setLane(int register, int lane, Values values) {
    Values all = Values.UNKNOWN.with(loose(get(register))).with(loose(values));
    for (int other = 0; lane < 0 && other < ACTIVE; other++) {
      put(key(register, other), at(key(register, other)).with(Opaque.UNKNOWN));
    }
    put(key(register, ACTIVE), all);
    if (lane >= 0) {
      put(key(register, lane), values);
    }
  }

  /** After a write of EXEC, an active lane may be one that the last writes left out. */
  void changeActiveLanes() {
    for (int number = inUse.nextSetBit(0); number >= 0; number = inUse.nextSetBit(number + 1)) {
      int key = number << LANE_BITS;
      Values all = Values.UNKNOWN.with(addresses(at(key | ACTIVE))).with(at(key | INACTIVE));
      put(key | ACTIVE, all);
    }
  }

  /** A function may write its results, and must restore whatever else its caller still needs. */
  void passCall() {
    Arrays.fill(scalars, 0, LINK + 2, Values.UNKNOWN);
    Arrays.fill(scalars, SGPRS, SCC + 1, Values.UNKNOWN);
    for (int number = 0; number < VECTOR_ARGUMENTS; number++) {
      // Compilers spill to the lanes of any VGPR that they know the callee to leave alone.
      vectors.remove(number << LANE_BITS | ACTIVE);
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
    for (Map.Entry<Integer, Values> entry : vectors.entrySet()) {
      entry.setValue(entry.getValue().with(Opaque.UNKNOWN));
    }
  }

  /** The values that point into the code in the SGPRs from {@code first} up to {@code end}. */
  List<Value> looseScalars(int first, int end) {
    List<Value> found = new ArrayList<>();
    for (int slot = first; slot < Math.min(end, SCC); slot++) {
      addLoose(scalars[slot], found);
    }
    return found;
  }

  List<Value> looseVectors() {
    List<Value> found = new ArrayList<>();
    for (Values values : vectors.values()) {
      addLoose(values, found);
    }
    return found;
  }

  List<Value> allLoose() {
    List<Value> found = looseScalars(0, SCC);
    found.addAll(looseVectors());
    return found;
  }

  private void addLoose(Values values, List<Value> found) {
    for (Value value : values) {
      if (isLoose(value)) {
        found.add(value);
      }
    }
  }

  /** Whether a value points into a section of code, and not to the start of a function. */
  private boolean isLoose(Value value) {
    Location place = Values.placeOf(value);
    return place != null && image.isInCode(place) && !image.isEntry(place);
  }

  private Values loose(Values values) {
    Values found = Values.NONE;
    for (Value value : values) {
      found = isLoose(value) ? found.with(value) : found;
    }
    return found;
  }

  private static Values addresses(Values values) {
    Values found = Values.NONE;
    for (Value value : values) {
      found = Values.placeOf(value) != null ? found.with(value) : found;
    }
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
    for (Map.Entry<Integer, Values> entry : vectors.entrySet()) {
      Values joined = entry.getValue().with(other.at(entry.getKey()));
      changed |= joined != entry.getValue();
      entry.setValue(joined);
    }
    for (Map.Entry<Integer, Values> entry : other.vectors.entrySet()) {
      if (!vectors.containsKey(entry.getKey())) {
        // Beside an unknown value, only an address still matters.
        Values joined = Values.UNKNOWN.with(addresses(entry.getValue()));
        changed |= joined != Values.UNKNOWN;
        put(entry.getKey(), joined);
      }
    }
    return changed;
  }

  private Values at(int key) {
    return Objects.requireNonNullElse(vectors.get(key), Values.UNKNOWN);
  }

  private void put(int key, Values values) {
    if (values != Values.UNKNOWN) {
      vectors.put(key, values);
      inUse.set(key >> LANE_BITS);
    } else if (inUse.get(key >> LANE_BITS)) {
      vectors.remove(key);
    }
  }

  private static int key(int register, int lane) {
    return numberOf(register) << LANE_BITS | lane;
  }

  private static int numberOf(int vector) {
    return Register.index(vector) + (Register.file(vector) == Register.AGPR ? 1280 : 0);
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
