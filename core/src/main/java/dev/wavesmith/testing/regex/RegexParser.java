package dev.wavesmith.testing.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reads POSIX extended syntax, one byte to a character. */
final class RegexParser {
  private static final int MAX_COUNT = 255;
  private static final String BAD_OPERAND = "repetition-operator operand invalid";
  private static final String BAD_COUNT = "invalid repetition count(s)";
  private static final String BAD_RANGE = "invalid character range";
  private static final String OPEN_BRACKET = "brackets ([ ]) not balanced";
  private static final String OPEN_PARENTHESIS = "parentheses not balanced";

  private final String text;
  private final boolean ignoreCase;
  private final int maxNesting;
  private final BitSet closedGroups = new BitSet();
  private int position;
  private int groups;
  private int depth;

  RegexParser(String text, boolean ignoreCase, int maxNesting) {
    this.text = text;
    this.ignoreCase = ignoreCase;
    this.maxNesting = maxNesting;
  }

  int groups() {
    return groups;
  }

  Node alternation() {
    List<Node> choices = new ArrayList<>();
    do {
      List<Node> parts = new ArrayList<>();
      while (peek(0) >= 0 && peek(0) != '|' && !(depth > 0 && peek(0) == ')')) {
        parts.add(repetition());
      }
      require(!parts.isEmpty(), "empty (sub)expression");
      choices.add(parts.size() == 1 ? parts.get(0) : new Node.Concatenation(parts));
    } while (accept("|"));
    return choices.size() == 1 ? choices.get(0) : new Node.Alternation(choices);
  }

  private Node repetition() {
    require(!atRepeat(), BAD_OPERAND);
    Node atom = atom();
    if (!atRepeat()) {
      return atom;
    }
    require(atom != Node.Anchor.LINE_START, BAD_OPERAND);
    Node repeated =
        switch (text.charAt(position++)) {
          case '*' -> new Node.Repetition(atom, 0, Node.UNBOUNDED);
          case '+' -> new Node.Repetition(atom, 1, Node.UNBOUNDED);
          case '?' -> new Node.Repetition(atom, 0, 1);
          default -> counted(atom);
        };
    require(!atRepeat(), BAD_OPERAND);
    return repeated;
  }

  private boolean atRepeat() {
    return peek(0) == '*'
        || peek(0) == '+'
        || peek(0) == '?'
        || (peek(0) == '{' && isDigit(peek(1)));
  }

  private Node counted(Node atom) {
    int min = count();
    int max = !accept(",") ? min : isDigit(peek(0)) ? count() : Node.UNBOUNDED;
    require(min <= max, BAD_COUNT);
    require(accept("}"), text.indexOf('}', position) < 0 ? "braces not balanced" : BAD_COUNT);
    return new Node.Repetition(atom, min, max);
  }

  private int count() {
    int count = 0;
    while (isDigit(peek(0))) {
      count = count * 10 + text.charAt(position++) - '0';
      require(count <= MAX_COUNT, BAD_COUNT);
    }
    return count;
  }

  private Node atom() {
    char first = text.charAt(position++);
    return switch (first) {
      case '(' -> group();
      case ')' -> throw new RegexError(OPEN_PARENTHESIS);
      case '^' -> Node.Anchor.LINE_START;
      case '$' -> Node.Anchor.LINE_END;
      case '.' -> oneOf(new BitSet(), true);
      case '[' -> bracket();
      case '\\' -> escape();
      default -> single(first);
    };
  }

  private Node group() {
    require(peek(0) >= 0, OPEN_PARENTHESIS);
    require(++depth <= maxNesting, "groups nest too deeply; raise the limit with --max-nesting=N");
    int number = ++groups;
    Node body = peek(0) == ')' ? new Node.Concatenation(List.of()) : alternation();
    require(accept(")"), OPEN_PARENTHESIS);
    depth--;
    closedGroups.set(number);
    return new Node.Group(number, body);
  }

  private Node escape() {
    require(peek(0) >= 0, "trailing backslash (\\)");
    char escaped = text.charAt(position++);
    if (escaped < '1' || escaped > '9') {
      return single(escaped);
    }
    require(closedGroups.get(escaped - '0'), "invalid backreference number");
    return new Node.BackReference(escaped - '0');
  }

  private Node bracket() {
    if (accept("[:<:]]")) {
      return Node.Anchor.WORD_START;
    }
    if (accept("[:>:]]")) {
      return Node.Anchor.WORD_END;
    }
    boolean negated = accept("^");
    BitSet members = new BitSet();
    if (peek(0) == ']' || peek(0) == '-') {
      members.set(text.charAt(position++));
    }
    while (!accept("]")) {
      require(peek(0) >= 0, OPEN_BRACKET);
      if (peek(0) == '-') {
        require(peek(1) == ']', BAD_RANGE);
        members.set(text.charAt(position++));
      } else if (accept("[:")) {
        addClass(members);
      } else if (accept("[=")) {
        members.set(element("=]"));
      } else {
        addRange(members);
      }
    }
    return oneOf(members, negated);
  }

  private void addRange(BitSet members) {
    int first = rangeEnd();
    int last = first;
    if (peek(0) == '-' && peek(1) >= 0 && peek(1) != ']') {
      position++;
      last = rangeEnd();
    }
    require(first <= last, BAD_RANGE);
    members.set(first, last + 1);
  }

  private int rangeEnd() {
    return accept("[.") ? element(".]") : text.charAt(position++);
  }

  private int element(String closer) {
    int end = text.indexOf(closer, position);
    require(end >= 0, OPEN_BRACKET);
    require(end == position + 1, "invalid collating element");
    position = end + closer.length();
    return text.charAt(end - 1);
  }

  private void addClass(BitSet members) {
    int start = position;
    while (peek(0) >= 0 && Character.isLetter(peek(0))) {
      position++;
    }
    require(start < text.length(), OPEN_BRACKET);
    String firstsAndLasts =
        switch (text.substring(start, position)) {
          case "alnum" -> "09AZaz";
          case "alpha" -> "AZaz";
          case "blank" -> "  \t\t";
          case "cntrl" -> "\1\37\177\177";
          case "digit" -> "09";
          case "graph" -> "!~";
          case "lower" -> "az";
          case "print" -> " ~";
          case "punct" -> "!/:@[`{~";
          case "space" -> "  \t\r";
          case "upper" -> "AZ";
          case "xdigit" -> "09AFaf";
          default -> throw new RegexError("invalid character class");
        };
    require(peek(0) >= 0, OPEN_BRACKET);
    require(accept(":]"), "invalid character class");
    for (int index = 0; index < firstsAndLasts.length(); index += 2) {
      members.set(firstsAndLasts.charAt(index), firstsAndLasts.charAt(index + 1) + 1);
    }
  }

  private Node single(char character) {
    BitSet members = new BitSet();
    members.set(character);
    return oneOf(members, false);
  }

  /** A negated set never holds the newline, so that a pattern stays on its line. */
  private Node oneOf(BitSet members, boolean negated) {
    for (int lower = 'a'; ignoreCase && lower <= 'z'; lower++) {
      int upper = Character.toUpperCase(lower);
      if (members.get(lower) || members.get(upper)) {
        members.set(lower);
        members.set(upper);
      }
    }
    if (negated) {
      members.flip(0, 256);
      members.clear('\n');
    }
    return new Node.OneOf(members);
  }

  private int peek(int ahead) {
    return position + ahead < text.length() ? text.charAt(position + ahead) : -1;
  }

  private boolean accept(String expected) {
    boolean present = text.startsWith(expected, position);
    if (present) {
      position += expected.length();
    }
    return present;
  }

  private static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new RegexError(problem);
    }
  }
}
