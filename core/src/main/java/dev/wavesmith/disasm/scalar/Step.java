package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Constant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some numbers that lead from one place to another, so that an edit between the two must change one
 * of them. A branch, a constant added to the program counter and an entry of a jump table are each
 * a step.
 *
 * @param from null if a relocation gives the whole address
 */
public record Step(@Nullable Address from, Location to, List<Term> terms) {
  /**
   * Where the same terms lead in another version of the file; null if they no longer add up.
   *
   * @param holders takes each instruction or word to its new place
   * @param origins does that for the address that the first step starts from
   */
  public @Nullable Location measure(
      Reader reader, UnaryOperator<Location> holders, UnaryOperator<Address> origins) {
    Location place = null;
    if (from != null) {
      Step earlier = from.step();
      place =
          earlier == null
              ? origins.apply(from).location()
              : earlier.measure(reader, holders, origins);
    }
    int sum = 0;
    for (Term term : terms) {
      Value value =
          reader.valueOf(new Term(holders.apply(term.holder()), term.role(), term.scale()));
      if (value instanceof Constant constant) {
        sum += constant.number();
      } else if (value instanceof Address pointer && from == null) {
        place = pointer.location();
      } else {
        place = place == null ? null : Sums.destination(reader.image, place, value);
      }
    }
    return place == null ? null : reader.image.move(place, sum);
  }

  /** How many steps lead here, with this one. */
  int depth() {
    Step earlier = from == null ? null : from.step();
    return earlier == null ? 1 : 1 + earlier.depth();
  }

  // Written out, since the generated methods take long to start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Step that
        && to.equals(that.to)
        && terms.equals(that.terms)
        && Objects.equals(from, that.from);
  }

  @Override
  public int hashCode() {
    return 31 * to.hashCode() + terms.hashCode();
  }
}
