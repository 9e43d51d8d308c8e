package dev.wavesmith.disasm.scalar;

import dev.wavesmith.isa.Role;
import org.jspecify.annotations.Nullable;

/**
 * A number in the file that is part of a sum: an operand, or a word of data.
 *
 * @param holder the instruction or the word
 * @param role the operand's; {@link Role#NONE} for data
 * @param scale how much the sum grows when the number grows by one
 */
public record Term(Location holder, Role role, int scale) {
  static Term ofData(Location word) {
    return new Term(word, Role.NONE, 1);
  }

  public boolean isData() {
    return role == Role.NONE;
  }

  Term negated() {
    return new Term(holder, role, -scale);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Term that
        && holder.equals(that.holder)
        && role == that.role
        && scale == that.scale;
  }

  @Override
  public int hashCode() {
    return 31 * holder.hashCode() + role.ordinal();
  }
}
