package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Opaque;
import java.util.Arrays;
import java.util.List;

/** What one vector register may hold. Immutable, so that the states of all blocks can share it. */
final class Lanes {
  private static final int COUNT = 64;
  private static final Values[] NONE_WRITTEN = {};

  static final Lanes UNKNOWN = new Lanes(Values.UNKNOWN, Values.UNKNOWN, NONE_WRITTEN);

  final Values active;
  private final Values inactive;

  /** What was written to each lane alone; empty if nothing was. */
  private final Values[] written;

  private Lanes(Values active, Values inactive, Values[] written) {
    this.active = active;
    this.inactive = inactive;
    this.written = written;
  }

  /** This very one if nothing changes, so that a join can compare identities. */
  private Lanes with(Values active, Values inactive, Values[] written) {
    if (active == this.active && inactive == this.inactive && written == this.written) {
      return this;
    }
    boolean isUnknown =
        active == Values.UNKNOWN && inactive == Values.UNKNOWN && written.length == 0;
    return isUnknown ? UNKNOWN : new Lanes(active, inactive, written);
  }

  Values any() {
    return Values.UNKNOWN.with(active).with(inactive);
  }

  /** A negative number stands for a lane that is not known. */
  Values get(int lane) {
    Values own = lane < 0 ? Values.UNKNOWN : writtenTo(lane);
    return own.contains(Opaque.UNKNOWN) ? own.with(any()) : own;
  }

  private Values writtenTo(int lane) {
    return written.length == 0 ? Values.UNKNOWN : written[lane];
  }

  /** Lanes that are switched off keep what they had, which matters if it points into the code. */
  Lanes afterWrite(Values values, Image image) {
    Values kept = active.contains(Opaque.UNKNOWN) ? inactive.with(active.loose(image)) : inactive;
    return with(values, kept, NONE_WRITTEN);
  }

  /** A negative number stands for a lane that is not known. */
  Lanes afterWrite(int lane, Values values, Image image) {
    Values all = Values.UNKNOWN.with(active.loose(image)).with(values.loose(image));
    if (lane < 0) {
      return with(all, inactive, doubted().written);
    }
    Values[] changed = writtenTo(lane) == values ? written : copyOfWritten();
    if (changed != written) {
      changed[lane] = values;
    }
    return with(all, inactive, changed);
  }

  /** An active lane may now be one that the last writes left out. */
  Lanes afterWriteOfExec() {
    if (this == UNKNOWN) {
      return this;
    }
    return with(Values.UNKNOWN.with(active.addresses()).with(inactive), inactive, written);
  }

  /** Compilers spill to the lanes of any VGPR that they know the callee to leave alone. */
  Lanes afterCall() {
    return with(Values.UNKNOWN.with(active.counters()), inactive, written);
  }

  /** Allows for a write of anything. */
  Lanes doubted() {
    return join(UNKNOWN);
  }

  Lanes join(Lanes other) {
    Values[] joined = written;
    for (int lane = 0; lane < COUNT && written != other.written; lane++) {
      Values values = join(writtenTo(lane), other.writtenTo(lane));
      if (values != writtenTo(lane)) {
        joined = joined == written ? copyOfWritten() : joined;
        joined[lane] = values;
      }
    }
    return with(join(active, other.active), join(inactive, other.inactive), joined);
  }

  /** Beside an unknown value, only an address still matters. */
  private static Values join(Values own, Values other) {
    return own.with(own == Values.UNKNOWN ? other.addresses() : other);
  }

  void addLoose(Image image, List<Value> found) {
    active.addLoose(image, found);
    inactive.addLoose(image, found);
    for (Values values : written) {
      values.addLoose(image, found);
    }
  }

  private Values[] copyOfWritten() {
    Values[] copy = Arrays.copyOf(written, COUNT);
    Arrays.fill(copy, written.length, COUNT, Values.UNKNOWN);
    return copy;
  }
}
