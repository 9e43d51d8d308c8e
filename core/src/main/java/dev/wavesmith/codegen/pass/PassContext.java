package dev.wavesmith.codegen.pass;

import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;

/**
 * What a pass is told beside its input.
 *
 * @param optimizationLevel the N of {@code -ON}
 * @param diagnostics takes its warnings, remarks and errors
 * @param log takes lines that llc prints as they are
 */
public record PassContext(
    Dialect dialect,
    int optimizationLevel,
    PassOptions options,
    Diagnostics diagnostics,
    StringBuilder log) {
  /** A context whose log nobody reads. */
  public PassContext(
      Dialect dialect, int optimizationLevel, PassOptions options, Diagnostics diagnostics) {
    this(dialect, optimizationLevel, options, diagnostics, new StringBuilder());
  }

  public <T> T get(PassFlag<T> flag) {
    return options.get(flag);
  }

  /** Whether the function is to be optimized at all. */
  public boolean optimizes(MachineFunction function) {
    return optimizationLevel > 0 && !function.ir().attributes().has("optnone");
  }

  /** Whether the late passes avoid the wrong code that those of LLVM 22 can make. */
  public boolean mendsLatePasses() {
    return dialect.has(Dialect.Switch.MENDED_LATE_PASSES);
  }
}
