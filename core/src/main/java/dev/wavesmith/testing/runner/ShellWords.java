package dev.wavesmith.testing.runner;

import java.util.ArrayList;
import java.util.List;

/** Splits a command line into words and operators by the shell's rules of quoting. */
public final class ShellWords {
  /** Longer ones first. */
  private static final List<String> OPERATORS =
      List.of(
          "&&", "||", "|&", "&>", "<<", "<(", ">(", ">>", ">&", "|", "&", ";", "<", ">", "(", ")");

  /**
   * A word without its quotes, or an operator, and where it stands in the line.
   *
   * @param expands whether a shell would substitute something in it
   */
  record Token(String text, boolean operator, boolean expands, int start, int end) {}

  private final String line;
  private int position;
  private boolean expands;
  private boolean unbalanced;

  ShellWords(String line) {
    this.line = line;
  }

  /** The words of {@code line}, with nothing expanded. */
  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    for (Token token : new ShellWords(line).tokens()) {
      words.add(token.text);
    }
    return words;
  }

  /** A word that the shell reads as {@code text}. */
  static String quote(String text) {
    return text.matches("[\\w@+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Whether {@link #tokens} met an open quote or a command substitution, and so may be wrong. */
  boolean isUnreliable() {
    return unbalanced;
  }

  List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    while (position < line.length()) {
      if (Character.isWhitespace(line.charAt(position))) {
        position++;
      } else if (line.charAt(position) == '#') {
        break;
      } else {
        tokens.add(token());
      }
    }
    return tokens;
  }

  private Token token() {
    int start = position;
    boolean descriptor = Character.isDigit(line.charAt(start)) && line.startsWith(">", start + 1);
    String operator = operatorAt(descriptor ? start + 1 : start);
    if (!operator.isEmpty()) {
      position += operator.length() + (descriptor ? 1 : 0);
      return new Token(line.substring(start, position), true, false, start, position);
    }
    expands = line.charAt(start) == '~';
    StringBuilder word = new StringBuilder();
    while (position < line.length()
        && !Character.isWhitespace(line.charAt(position))
        && operatorAt(position).isEmpty()) {
      char character = line.charAt(position++);
      if (character == '\'' || character == '"') {
        quoted(character, word);
      } else if (character == '\\' && position < line.length()) {
        word.append(line.charAt(position++));
      } else {
        // A flag is no file pattern, whatever it holds.
        expands |= (character == '*' || character == '?') && line.charAt(start) != '-';
        unquoted(character, word);
      }
    }
    return new Token(word.toString(), false, expands, start, position);
  }

  private void quoted(char quote, StringBuilder word) {
    while (position < line.length()) {
      char character = line.charAt(position++);
      if (character == quote) {
        return;
      } else if (quote == '\'') {
        word.append(character);
      } else if (character == '\\' && nextIsOneOf("$`\"\\")) {
        word.append(line.charAt(position++));
      } else {
        unquoted(character, word);
      }
    }
    unbalanced = true;
  }

  private void unquoted(char character, StringBuilder word) {
    expands |= character == '$';
    unbalanced |= character == '`' || (character == '$' && nextIsOneOf("(?'"));
    word.append(character);
  }

  private boolean nextIsOneOf(String characters) {
    return position < line.length() && characters.indexOf(line.charAt(position)) >= 0;
  }

  private String operatorAt(int offset) {
    for (String operator : OPERATORS) {
      if (line.startsWith(operator, offset)) {
        return operator;
      }
    }
    return "";
  }
}
