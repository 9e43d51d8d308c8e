package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Limits;
import java.util.List;
import java.util.Set;

/**
 * How to read a check file, match it and report. An empty list of prefixes means the default ones.
 *
 * @param definitions the values of {@code -D}, each {@code NAME=TEXT} or {@code #NAME=EXPRESSION}
 * @param dumpContext the lines to show around those that {@code dumpFilter} selects
 */
public record Options(
    List<String> checkPrefixes,
    List<String> commentPrefixes,
    List<String> implicitNots,
    List<String> definitions,
    Set<Switch> switches,
    Dump dump,
    DumpFilter dumpFilter,
    int dumpContext,
    Limits limits) {

  /** The options that are on or off. */
  public enum Switch {
    STRICT_WHITESPACE,
    MATCH_FULL_LINES,
    IGNORE_CASE,
    ENABLE_VAR_SCOPE,
    ALLOW_UNUSED_PREFIXES,
    ALLOW_DAG_OVERLAP,
    COLOR,
    /** Say so if a pattern that is not found has a character that passes for another. */
    HINTS,
    /** Report the directives that match. */
    VERBOSE,
    /** Also report the searches that rightly find nothing, and discarded matches. */
    VERY_VERBOSE
  }

  /** When to print the annotated input. */
  public enum Dump {
    ALWAYS,
    FAIL,
    NEVER
  }

  /** Which lines of the input a dump shows. */
  public enum DumpFilter {
    ALL,
    ANNOTATION_FULL,
    ANNOTATION,
    ERROR
  }

  boolean has(Switch wanted) {
    return switches.contains(wanted);
  }
}
