package dev.wavesmith.lift;

/** A place in one of a program's sections of code. */
public record Address(Code code, int offset) {
  /** The routine in whose range it lies. */
  Routine host() {
    return code.routineAround(offset);
  }

  /** Whether a kernel or a function starts here. */
  boolean isEntry() {
    Routine routine = code.routines.get(offset);
    return routine != null && routine.kind() != Routine.Kind.FRAGMENT;
  }
}
