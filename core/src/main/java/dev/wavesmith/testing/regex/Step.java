package dev.wavesmith.testing.regex;

import java.util.BitSet;

/** One of the parts that a pattern matches one after the other. */
sealed interface Step {
  /** These characters, one to a byte. */
  record Literal(String text) implements Step {}

  /** Between {@code min} and {@code max} bytes of a set: the usual case, needing no automaton. */
  record Run(BitSet bytes, int min, int max) implements Step {}

  record General(Automaton automaton) implements Step {}

  record Condition(Node.Anchor anchor) implements Step {}

  /** Notes the position: slot {@code 2n} is the start of group n, and the next slot its end. */
  record Mark(int slot) implements Step {}

  record Again(int group) implements Step {}
}
