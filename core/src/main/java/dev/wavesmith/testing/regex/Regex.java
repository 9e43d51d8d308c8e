package dev.wavesmith.testing.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled expression, to be made part of any number of {@link Sequence}s. */
public final class Regex {
  private final String text;
  private final int groups;
  private final List<Step> steps = new ArrayList<>();
  private final BitSet markedGroups = new BitSet();

  /**
   * Compiles {@code text}, whose characters are bytes.
   *
   * @throws RegexError if it is malformed
   */
  public Regex(String text, boolean ignoreCase, int maxNesting) {
    this.text = text;
    RegexParser parser = new RegexParser(text, ignoreCase, maxNesting);
    flatten(parser.alternation());
    groups = parser.groups();
  }

  public String text() {
    return text;
  }

  public int groups() {
    return groups;
  }

  List<Step> steps() {
    return steps;
  }

  private void flatten(Node node) {
    if (node instanceof Node.Concatenation concatenation) {
      for (Node part : concatenation.parts()) {
        flatten(part);
      }
    } else if (node instanceof Node.Group group) {
      markedGroups.set(group.number());
      steps.add(new Step.Mark(2 * group.number()));
      flatten(group.body());
      steps.add(new Step.Mark(2 * group.number() + 1));
    } else if (node instanceof Node.Anchor anchor) {
      steps.add(new Step.Condition(anchor));
    } else if (node instanceof Node.BackReference reference) {
      if (!markedGroups.get(reference.group())) {
        throw new RegexError(
            "a back-reference into a repetition or an alternative is not supported");
      }
      steps.add(new Step.Again(reference.group()));
    } else {
      Node.Repetition repetition =
          node instanceof Node.Repetition given ? given : new Node.Repetition(node, 1, 1);
      BitSet bytes = asOneByte(repetition.body());
      steps.add(
          bytes == null
              ? new Step.General(new Automaton(node))
              : new Step.Run(bytes, repetition.min(), repetition.max()));
    }
  }

  /** The bytes that {@code node} matches, if all of its matches are one byte long. */
  private static @Nullable BitSet asOneByte(Node node) {
    if (node instanceof Node.OneOf oneOf) {
      return oneOf.bytes();
    }
    if (node instanceof Node.Group group) {
      return asOneByte(group.body());
    }
    if (!(node instanceof Node.Alternation alternation)) {
      return null;
    }
    BitSet union = new BitSet();
    for (Node choice : alternation.choices()) {
      BitSet bytes = asOneByte(choice);
      if (bytes == null) {
        return null;
      }
      union.or(bytes);
    }
    return union;
  }
}
