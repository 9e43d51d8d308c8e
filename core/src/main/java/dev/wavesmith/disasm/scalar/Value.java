package dev.wavesmith.disasm.scalar;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a 32-bit register may hold. A code object is smaller than 2 GiB, so the low half
 * of an address says where it leads, and the high half is not followed.
 *
 * <p>The common kinds have their {@code equals} written out, since the generated one takes long to
 * start.
 */
public sealed interface Value {
  /** A value of which little or nothing is known. */
  enum Opaque implements Value {
    UNKNOWN,
    /** The result of arithmetic on unknown values. A jump to one may go anywhere. */
    COMPUTED
  }

  /** A number, and the terms whose sum it is. */
  record Constant(int number, List<Term> terms) implements Value {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Constant that && number == that.number && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  /** The distance from {@code base} to {@code target}, which the linker has yet to work out. */
  record Displacement(Location base, Location target, List<Term> terms) implements Value {}

  /** What an SGPR held when the routine was entered, plus a number. */
  record Argument(int register, int offset) implements Value {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Argument that && register == that.register && offset == that.offset;
    }

    @Override
    public int hashCode() {
      return 31 * register + offset;
    }
  }

  /** The high half that goes with any {@link Argument} of this SGPR. */
  record UpperHalf(int register) implements Value {}

  /**
   * An address in the file.
   *
   * @param isCounter whether it is the program counter as an instruction read it. That stays at the
   *     end of this instruction, whatever is put after it
   * @param step the sum that gave it, if an edit can make that sum wrong
   */
  record Address(Location location, boolean isCounter, @Nullable Step step) implements Value {
    static Address of(Location location) {
      return new Address(location, false, null);
    }

    /** The address that the first of its steps starts from. */
    public Address origin() {
      Address from = step == null ? null : step.from();
      return from == null ? this : from.origin();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Address that
          && location.equals(that.location)
          && isCounter == that.isCounter
          && Objects.equals(step, that.step);
    }

    @Override
    public int hashCode() {
      return location.hashCode();
    }
  }

  /** An address plus an amount that is not known. */
  record Indexed(Location base) implements Value {}

  /** Some entry of the table that starts at a place. */
  record Element(Location table, int size) implements Value {}

  /** One of the addresses that the entries of a table lead to. */
  record Choice(List<Address> addresses) implements Value {}

  /** What SCC holds after the addition that gave the low half of a pointer. */
  record Carry(Value sum) implements Value {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Carry that && sum.equals(that.sum);
    }

    @Override
    public int hashCode() {
      return sum.hashCode();
    }
  }
}
