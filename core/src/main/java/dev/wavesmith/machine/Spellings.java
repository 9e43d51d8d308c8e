package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.RegisterClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Where a function's MIR is printed as LLVM would print it, and not as the function is. None of
 * this has a meaning, and only the printer reads it.
 */
public final class Spellings {
  /** The older name that the input had for a register's class. */
  public final Map<VirtualRegister, RegisterClass> oldClasses = new HashMap<>();

  /** The registers whose type is left out, as llc does when it has lost it. */
  public final Set<VirtualRegister> untyped = new HashSet<>();

  Spellings() {}
}
