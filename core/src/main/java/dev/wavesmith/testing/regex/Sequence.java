package dev.wavesmith.testing.regex;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern put together from literal text, compiled expressions and groups. */
public final class Sequence {
  private final boolean ignoreCase;
  private final List<Step> steps = new ArrayList<>();
  private int groups;

  public Sequence(boolean ignoreCase) {
    this.ignoreCase = ignoreCase;
  }

  /** Appends {@code text}, whose characters are bytes. */
  public void literal(String text) {
    if (!text.isEmpty()) {
      steps.add(new Step.Literal(text));
    }
  }

  /** Appends an expression. Its groups are numbered on from those before it. */
  public void append(Regex regex) {
    for (Step step : regex.steps()) {
      steps.add(step instanceof Step.Mark mark ? new Step.Mark(mark.slot() + 2 * groups) : step);
    }
    groups += regex.groups();
  }

  /** Starts a group and returns its number, counted from 1. */
  public int open() {
    steps.add(new Step.Mark(2 * ++groups));
    return groups;
  }

  public void close(int group) {
    steps.add(new Step.Mark(2 * group + 1));
  }

  /** Appends whatever an earlier group matched. */
  public void backReference(int group) {
    steps.add(new Step.Again(group));
  }

  /**
   * Finds the leftmost match between {@code from} and {@code to}, and of those the longest. Returns
   * the start and end of the match, followed by those of each group, or null if there is none.
   */
  public int @Nullable [] find(byte[] text, int from, int to) {
    return new Search(steps, groups, ignoreCase, text, from, to).run();
  }
}
