package dev.wavesmith.asm.syntax;

/** The kinds of token. They are plain numbers because every operand is a switch on one. */
public final class Token {
  public static final int END_OF_FILE = 0;

  /** A line break, or a comment that runs up to one. */
  public static final int END_OF_STATEMENT = 1;

  /** Text that is no token; {@link Lexer#malformed} says why. */
  public static final int ERROR = 2;

  public static final int IDENTIFIER = 3;
  public static final int INTEGER = 4;

  /** An integer of more than 64 bits. */
  public static final int BIG_INTEGER = 5;

  public static final int REAL = 6;
  public static final int STRING = 7;
  public static final int COMMA = 8;
  public static final int COLON = 9;
  public static final int LEFT_PAREN = 10;
  public static final int RIGHT_PAREN = 11;
  public static final int LEFT_BRACKET = 12;
  public static final int RIGHT_BRACKET = 13;
  public static final int LEFT_BRACE = 14;
  public static final int RIGHT_BRACE = 15;
  public static final int DOLLAR = 16;
  public static final int AT = 17;
  public static final int HASH = 18;
  public static final int BACKSLASH = 19;
  public static final int QUESTION = 20;
  public static final int PERCENT = 21;

  // From here on, the tokens that a macro's argument may have spaces around.
  public static final int DOT = 22;
  public static final int EQUAL = 23;
  public static final int TILDE = 24;
  public static final int PLUS = 25;
  public static final int MINUS = 26;
  public static final int STAR = 27;
  public static final int SLASH = 28;
  public static final int CARET = 29;
  public static final int PIPE = 30;
  public static final int PIPE_PIPE = 31;
  public static final int AMPERSAND = 32;
  public static final int AMPERSAND_AMPERSAND = 33;
  public static final int EXCLAMATION = 34;
  public static final int EQUAL_EQUAL = 35;

  /** {@code !=} or {@code <>}. */
  public static final int NOT_EQUAL = 36;

  public static final int LESS = 37;
  public static final int LESS_EQUAL = 38;
  public static final int LESS_LESS = 39;
  public static final int GREATER = 40;
  public static final int GREATER_EQUAL = 41;
  public static final int GREATER_GREATER = 42;

  static final int COUNT = 43;

  private Token() {}

  /** Whether the token joins its neighbours into one macro argument even across spaces. */
  public static boolean joinsArgument(int kind) {
    return kind >= DOT;
  }
}
