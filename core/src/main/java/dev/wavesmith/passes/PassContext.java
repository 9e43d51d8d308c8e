package dev.wavesmith.passes;

import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import java.util.Map;

/**
 * What a pass is told beside its function.
 *
 * @param optimizationLevel the N of {@code -ON}
 * @param flags the values of the pass flags that were given, by name
 * @param diagnostics takes this function's warnings, remarks and errors
 * @param log takes lines that llc prints as they are
 */
public record PassContext(
    Dialect dialect,
    int optimizationLevel,
    Map<String, String> flags,
    Diagnostics diagnostics,
    StringBuilder log) {
  /** A context whose log nobody reads. */
  public PassContext(
      Dialect dialect, int optimizationLevel, Map<String, String> flags, Diagnostics diagnostics) {
    this(dialect, optimizationLevel, flags, diagnostics, new StringBuilder());
  }

  public String value(PassFlag flag) {
    return flag.valueIn(flags);
  }

  /** Whether the function is to be optimized at all. */
  public boolean optimizes(MachineFunction function) {
    return optimizationLevel > 0 && !function.ir().attributes().has("optnone");
  }

  /** Whether the late passes avoid the wrong code that those of LLVM 22 can make. */
  public boolean mendsLatePasses() {
    return dialect.has(Dialect.Switch.MENDED_LATE_PASSES);
  }

  public boolean isOn(PassFlag flag) {
    return value(flag).equals("true");
  }

  public long number(PassFlag flag) {
    return Long.parseLong(value(flag));
  }
}
