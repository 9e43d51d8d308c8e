package dev.wavesmith.disasm.scalar;

import org.jspecify.annotations.Nullable;

/**
 * A place that an address can name.
 *
 * @param section an index in the file's table of sections; negative for a symbol that the file does
 *     not define, and for an entry of a global offset table that the linker has yet to make
 * @param offset from the start of that, and not always within it
 */
public record Location(int section, long offset) {
  public Location plus(long bytes) {
    return new Location(section, offset + bytes);
  }

  /** The start of the word that it lies in. */
  Location word() {
    return new Location(section, offset & -Integer.BYTES);
  }

  // Written out, since the generated methods take long to start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Location that && section == that.section && offset == that.offset;
  }

  @Override
  public int hashCode() {
    return 31 * section + Long.hashCode(offset);
  }
}
