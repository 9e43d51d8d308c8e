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

  /** Kernels choose among a dozen subroutines, and a blurred choice could not be followed. */
  private static final int MOST_TARGETS = 32;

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
    } else if (!isBlurred && hasNoRoomFor(value)) {
      return new Values(List.of(Opaque.UNKNOWN), true).with(this).with(value);
    }
    List<Value> more = new ArrayList<>(members);
    Location place = isBlurred ? placeOf(value) : null;
    more.add(place == null ? value : new Indexed(place));
    return new Values(more, isBlurred);
  }

  private boolean hasNoRoomFor(Value value) {
    int alike = 0;
    for (Value member : members) {
      alike += isTarget(member) == isTarget(value) ? 1 : 0;
    }
    return alike >= (isTarget(value) ? MOST_TARGETS : MOST);
  }

  /** Whether a value is an address that one step leads to, which no loop can make more of. */
  private static boolean isTarget(Value value) {
    return value instanceof Address address
        && address.step() != null
        && address.step().depth() == 1;
  }

  Values addresses() {
    Values found = NONE;
    for (Value value : members) {
      found = placeOf(value) != null ? found.with(value) : found;
    }
    return found;
  }

  /** The program counters among them, to which nothing has been added. */
  Values counters() {
    Values found = NONE;
    for (Value value : members) {
      found = value instanceof Address address && address.isCounter() ? found.with(value) : found;
    }
    return found;
  }

  /** Those that point into a section of code, and not to the start of a function. */
  Values loose(Image image) {
    Values found = NONE;
    for (int i = 0; i < members.size(); i++) {
      found = isLoose(members.get(i), image) ? found.with(members.get(i)) : found;
    }
    return found;
  }

  void addLoose(Image image, List<Value> found) {
    for (int i = 0; i < members.size(); i++) {
      if (isLoose(members.get(i), image)) {
        found.add(members.get(i));
      }
    }
  }

  private static boolean isLoose(Value value, Image image) {
    Location place = placeOf(value);
    return place != null && image.isInCode(place) && !image.isEntry(place);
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
