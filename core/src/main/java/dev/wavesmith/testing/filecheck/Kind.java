package dev.wavesmith.testing.filecheck;

/** The kinds of directive. */
enum Kind {
  PLAIN("", "check"),
  NEXT("-NEXT", "next"),
  SAME("-SAME", "same"),
  EMPTY("-EMPTY", "empty"),
  NOT("-NOT", "not"),
  DAG("-DAG", "dag"),
  LABEL("-LABEL", "label"),
  COUNT("-COUNT", "count"),
  /** Stands at the end of the input, to bound the directives that no other one follows. */
  END("", "eof");

  /** What follows the prefix in the directive's name. */
  final String suffix;

  /** The directive's name in a dump of the input. */
  final String label;

  Kind(String suffix, String label) {
    this.suffix = suffix;
    this.label = label;
  }

  /** Whether the directive's match must be on a particular line. */
  boolean isLineBound() {
    return this == NEXT || this == SAME || this == EMPTY;
  }

  /** Whether the directive waits for the next ordered one, which bounds its search. */
  boolean isUnordered() {
    return this == NOT || this == DAG;
  }
}
