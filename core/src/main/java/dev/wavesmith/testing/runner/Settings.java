package dev.wavesmith.testing.runner;

import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How to run a set of test files.
 *
 * @param dialects those to try in turn, until a file passes
 * @param features what REQUIRES, UNSUPPORTED and XFAIL find to be true
 * @param substitutions further names, each with its {@code %}, and their text, in the order to
 *     apply
 * @param timeout the time that one file may take
 */
public record Settings(
    Toolbox toolbox,
    List<Dialect> dialects,
    Set<String> features,
    Map<String, String> substitutions,
    int threads,
    Duration timeout,
    Verbosity verbosity,
    Limits limits) {

  /** How much to say about each file. */
  public enum Verbosity {
    /** One line for a failure. */
    QUIET,
    /** A failure's command and the start of its output. */
    NORMAL,
    /** A line for every file, and the whole output of a failure. */
    VERBOSE
  }
}
