package dev.wavesmith.codegen;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import java.util.List;

/**
 * How the driver runs a pipeline.
 *
 * @param optimizationLevel the N of {@code -ON}
 * @param verifiesEachPass whether the verifier runs after each pass, and not only on the input
 * @param printBefore the passes before which each function is dumped
 * @param printAfter the passes after which each function is dumped
 */
public record DriverOptions(
    Dialect dialect,
    int optimizationLevel,
    PassOptions passOptions,
    boolean verifiesEachPass,
    List<String> printBefore,
    List<String> printAfter) {

  PassContext context(Diagnostics diagnostics, StringBuilder log) {
    return new PassContext(dialect, optimizationLevel, passOptions, diagnostics, log);
  }
}
