package dev.wavesmith.testing.filecheck;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The variables that a check file declares, and the values that they hold as matching goes on. */
final class Variables {
  static final int NO_LINE = -1;

  /** A numeric variable's format, and the line of the directive that first defines it. */
  record Declaration(NumberFormat format, int line) {}

  final Set<String> stringNames = new HashSet<>();
  final Map<String, Declaration> numberDeclarations = new HashMap<>();

  private final Values<String> strings = new Values<>();
  private final Values<BigInteger> numbers = new Values<>();

  /** Values kept apart by scope, so that leaving a block costs nothing for the global ones. */
  private static final class Values<T> {
    final Map<String, T> global = new HashMap<>();
    Map<String, T> local = new HashMap<>();

    Map<String, T> scopeOf(String name) {
      return name.startsWith("$") ? global : local;
    }
  }

  /** The map that holds, or is to hold, the string variable {@code name}. */
  Map<String, String> strings(String name) {
    return strings.scopeOf(name);
  }

  /** The map that holds, or is to hold, the numeric variable {@code name}. */
  Map<String, BigInteger> numbers(String name) {
    return numbers.scopeOf(name);
  }

  /** Undefines the variables whose names do not start with {@code $}. */
  void forgetLocals() {
    strings.local = new HashMap<>();
    numbers.local = new HashMap<>();
  }
}
