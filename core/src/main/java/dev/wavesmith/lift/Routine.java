package dev.wavesmith.lift;

import dev.wavesmith.isa.Target;
import org.jspecify.annotations.Nullable;

/**
 * A place where execution starts: a kernel, a function, or code that no symbol describes.
 *
 * @param name empty if no symbol names it
 * @param entry its offset in the code
 * @param size the size of its symbol; 0 if that has none
 * @param target the program's, with the wave size and the modes of its descriptor
 * @param kernel null unless a descriptor leads here
 */
public record Routine(
    String name,
    Kind kind,
    Code code,
    int entry,
    int size,
    Target target,
    @Nullable Kernel kernel) {

  /** What marks the start. */
  public enum Kind {
    /** A descriptor, or the header of an older kernel. */
    KERNEL,
    /** A symbol of the type {@code @function}. */
    FUNCTION,
    /** Nothing but the start of a section. */
    FRAGMENT
  }

  Address address() {
    return new Address(code, entry);
  }

  /** The place tells routines apart, and is far cheaper to compare than the rest. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Routine routine
        && routine.code == code
        && routine.entry == entry
        && routine.name.equals(name);
  }

  @Override
  public int hashCode() {
    return 31 * code.section().index() + entry;
  }

  /** Where the next routine starts, or the section ends. */
  public int limit() {
    Integer next = code.routines.higherKey(entry);
    return next == null ? code.size : next;
  }
}
