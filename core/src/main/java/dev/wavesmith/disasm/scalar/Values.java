package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Choice;
import dev.wavesmith.disasm.scalar.Value.Indexed;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a register may hold at one place, over all paths. Immutable.
 *
 * <p>A set that grows too large is blurred: it keeps only the sections that its addresses are in.
 * So a loop that counts or strides soon settles, and no address is ever forgotten.
 */
final class Values implements Iterable<Value> {
  static final Values NONE = new Values(List.of(), false);
  static final Values UNKNOWN = of(Opaque.UNKNOWN);
  static final Values COMPUTED = of(Opaque.COMPUTED);

  private static final int MOST = 6;

  private final List<Value> members;
  private final boolean isBlurred;

  private Values(List<Value> members, boolean isBlurred) {
    this.members = members;
    this.isBlurred = isBlurred;
  }

  static Values of(Value value) {
    return new Values(List.of(value), false);
  }

  /** The value, if there is just one. */
  @Nullable Value only() {
    return members.size() == 1 ? members.get(0) : null;
  }

  boolean contains(Value value) {
    return members.contains(value);
  }

  @Override
  public Iterator<Value> iterator() {
    return members.iterator();
  }

  /** This very set if the other adds nothing to it. */
  Values with(Values other) {
    if (other == this || members.isEmpty()) {
      return other;
    }
    Values all = this;
    for (Value value : other.members) {
      all = all.with(value);
    }
    return all;
  }

  Values with(Value value) {
    if (members.isEmpty() && value instanceof Opaque) {
      return value == Opaque.UNKNOWN ? UNKNOWN : COMPUTED;
    } else if (isBlurred ? covers(value) : members.contains(value)) {
      return this;
    } else if (members.size() == MOST && !isBlurred) {
      return new Values(List.of(Opaque.UNKNOWN), true).with(this).with(value);
    }
    List<Value> more = new ArrayList<>(members);
    Location place = isBlurred ? placeOf(value) : null;
    more.add(place == null ? value : new Indexed(place));
    return new Values(more, isBlurred);
  }

  private boolean covers(Value value) {
    Location place = placeOf(value);
    if (place == null) {
      return true;
    }
    for (Value member : members) {
      if (member instanceof Indexed indexed && indexed.base().section() == place.section()) {
        return true;
      }
    }
    return false;
  }

  /** A place that a value points to or near; null if it is no address. */
  static @Nullable Location placeOf(Value value) {
    if (value instanceof Address address) {
      return address.location();
    } else if (value instanceof Choice choice) {
      return choice.addresses().get(0).location();
    }
    return value instanceof Indexed indexed ? indexed.base() : null;
  }
}
