package dev.wavesmith.driver;

import dev.wavesmith.source.Dialect;
import java.util.List;
import java.util.Map;

/**
 * How the driver runs a pipeline.
 *
 * @param optimizationLevel the N of {@code -ON}
 * @param passFlags the values of the pass flags that were given, by name
 * @param verifiesEachPass whether the verifier runs after each pass, and not only on the input
 * @param printBefore the passes before which each function is dumped
 * @param printAfter the passes after which each function is dumped
 */
public record DriverOptions(
    Dialect dialect,
    int optimizationLevel,
    Map<String, String> passFlags,
    boolean verifiesEachPass,
    List<String> printBefore,
    List<String> printAfter) {}
