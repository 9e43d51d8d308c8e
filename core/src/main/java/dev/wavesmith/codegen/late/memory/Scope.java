package dev.wavesmith.codegen.late.memory;

import dev.wavesmith.ir.IrModule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The set of threads with which an atomic access synchronizes, smallest first. */
enum Scope {
  THREAD("singlethread"),
  WAVE("wavefront"),
  WORKGROUP("workgroup"),
  CLUSTER("cluster"),
  AGENT("agent"),
  SYSTEM("");

  private static final String ONE_SPACE = "one-as";

  /** The names that LLVM numbers after those that the input uses. */
  private static final List<String> NUMBERED_LAST =
      List.of(
          "agent",
          "workgroup",
          "wavefront",
          "cluster",
          "one-as",
          "agent-one-as",
          "workgroup-one-as",
          "wavefront-one-as",
          "singlethread-one-as",
          "cluster-one-as");

  private final String keyword;

  Scope(String keyword) {
    this.keyword = keyword;
  }

  /** The scope of a {@code syncscope} name, or null if it is unknown. */
  static @Nullable Scope named(String name) {
    for (Scope scope : values()) {
      String prefix = scope == SYSTEM ? "" : scope.keyword + "-";
      if (name.equals(scope.keyword) || name.equals(prefix + ONE_SPACE)) {
        return scope;
      }
    }
    return null;
  }

  /** Whether a {@code syncscope} name orders only the address spaces of the access itself. */
  static boolean isForOneSpace(String name) {
    return name.endsWith(ONE_SPACE);
  }

  /** The name of the wider of two known scopes, in the form that orders all address spaces. */
  static String widerForAllSpaces(String oneName, String otherName) {
    Scope one = Objects.requireNonNull(named(oneName));
    Scope other = Objects.requireNonNull(named(otherName));
    return (one.isAtLeast(other) ? one : other).keyword;
  }

  /** The name behind the number in a fence, which depends on the order in which names appear. */
  static @Nullable String nameWithNumber(long number, IrModule module) {
    Set<String> names = new LinkedHashSet<>(List.of(THREAD.keyword, SYSTEM.keyword));
    names.addAll(module.syncScopes());
    names.addAll(NUMBERED_LAST);
    return number >= 0 && number < names.size() ? List.copyOf(names).get((int) number) : null;
  }

  boolean isAtLeast(Scope other) {
    return compareTo(other) >= 0;
  }
}
