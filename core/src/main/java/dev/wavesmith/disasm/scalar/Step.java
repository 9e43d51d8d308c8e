package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Address;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some numbers that lead from one place to another, so that an edit between the two must change one
 * of them. A branch, a constant added to the program counter and an entry of a jump table are each
 * a step.
 *
 * @param from null if a relocation gives the whole address
 */
public record Step(@Nullable Address from, Location to, List<Term> terms) {
  /** Whether this step, or one that it builds on, has a term in an instruction or a word. */
  public boolean dependsOn(Location holder) {
    for (Term term : terms) {
      if (term.holder().equals(holder)) {
        return true;
      }
    }
    Step earlier = from == null ? null : from.step();
    return earlier != null && earlier.dependsOn(holder);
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
