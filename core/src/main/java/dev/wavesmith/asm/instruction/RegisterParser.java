package dev.wavesmith.asm.instruction;

import dev.wavesmith.asm.syntax.ExpressionParser;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterCodes;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.VgprBanks;

/** Reads {@code v1}, {@code v1.h}, {@code s[2:3]}, {@code [s2, s3]} and the named registers. */
final class RegisterParser {
  // What a Word caches besides a register that this target has.
  private static final int NOT_A_REGISTER = -1;

  /** It is spelled as a register, but one that is out of range or that this target lacks. */
  private static final int BAD_REGISTER = -2;

  /** A bare prefix, which a range may follow, is this minus its register file. */
  private static final int PREFIX = -8;

  private static final String[] PREFIXES = {"v", "s", "ttmp", "acc", "a"};
  private static final int[] FILES = {
    Register.VGPR, Register.SGPR, Register.TTMP, Register.AGPR, Register.AGPR
  };

  /** By register file: bit n is set if there are runs of n registers. */
  private static final long[] RUN_LENGTHS = {
    0, 0x1_1ffeL, 0x1_0001_1ffeL, 0x1_0001_1ffeL, 0x1_0116L
  };

  /** By register file: the most registers that any GPU's instructions can name. */
  private static final int[] COUNTS = {0, 106, VgprBanks.SIZE, 256, 16};

  /** A list may hold lists of one register; this bounds the recursion. */
  private static final int MAX_NESTING = 16;

  private final Lexer lexer;
  private final ExpressionParser expressions;
  private final RegisterCodes codes;
  private final int sgprCount;
  private int nesting;

  /** Where the register that {@link #scanPlain} found ends. */
  int plainEnd;

  RegisterParser(Parser parser) {
    lexer = parser.lexer;
    expressions = parser.expressions;
    codes = new RegisterCodes(parser.target);
    sgprCount = codes.sgprCount();
  }

  boolean isAtRegister() {
    if (lexer.kind != Token.IDENTIFIER) {
      return lexer.kind == Token.LEFT_BRACKET;
    }
    int meaning = meaning(lexer.word);
    return meaning > PREFIX ? meaning != NOT_A_REGISTER : lexer.peek() == Token.LEFT_BRACKET;
  }

  /**
   * Reads a valid {@code v12} or {@code s[4:5]} straight from the bytes at an offset. Anything else
   * gives {@link Register#NONE}, and is left to {@link #parse}.
   */
  int scanPlain(byte[] text, int start) {
    int letter = text[start];
    int file =
        letter == 'v'
            ? Register.VGPR
            : letter == 's' ? Register.SGPR : letter == 'a' ? Register.AGPR : 0;
    if (file == 0) {
      return Register.NONE;
    }
    boolean isRun = text[start + 1] == '[';
    int first = scanNumber(text, start + (isRun ? 2 : 1));
    int count = 1;
    if (isRun) {
      count = text[plainEnd] == ':' ? scanNumber(text, plainEnd + 1) - first + 1 : 0;
      if (count < 2 || !hasRuns(file, count) || text[plainEnd++] != ']') {
        return Register.NONE;
      }
    }
    int after = text[plainEnd];
    boolean valid =
        first >= 0
            && (after == ',' || after == '\n' || after == ' ')
            && first + count <= (file == Register.SGPR ? sgprCount : COUNTS[file])
            && (file != Register.SGPR || (first & (RegisterCodes.scalarAlignment(count) - 1)) == 0);
    return valid ? Register.of(file, first, count) : Register.NONE;
  }

  private static boolean hasRuns(int file, long count) {
    return count <= Register.LONGEST_RUN && (RUN_LENGTHS[file] >> count & 1) != 0;
  }

  /** Reads a decimal number of up to three digits, or returns -1. */
  private int scanNumber(byte[] text, int start) {
    int at = start;
    int number = 0;
    for (int digit = text[at] - '0';
        digit >= 0 && digit <= 9 && at < start + 3;
        digit = text[++at] - '0') {
      number = 10 * number + digit;
    }
    plainEnd = at;
    boolean isOctal = text[start] == '0' && at > start + 1;
    return at == start || isOctal ? -1 : number;
  }

  private int meaning(Word word) {
    if (word.register == 0) {
      word.register = lookUp(word.text());
    }
    return word.register;
  }

  private int lookUp(String name) {
    int register = RegisterNames.named(name);
    if (register == Register.NONE) {
      int prefix = prefixOf(name);
      if (prefix < 0) {
        return NOT_A_REGISTER;
      } else if (name.length() == PREFIXES[prefix].length()) {
        return PREFIX - FILES[prefix];
      }
      long number = numberIn(name, prefix);
      if (number < 0) {
        return NOT_A_REGISTER;
      } else if (number >= COUNTS[FILES[prefix]]) {
        return BAD_REGISTER;
      }
      register = Register.of(FILES[prefix], (int) number, 1);
      register = hasHalf(name) ? Register.half(register, name.endsWith("h")) : register;
    }
    return codes.exists(register) ? register : BAD_REGISTER;
  }

  private static int prefixOf(String name) {
    for (int i = 0; i < PREFIXES.length; i++) {
      if (name.startsWith(PREFIXES[i])) {
        return i;
      }
    }
    return -1;
  }

  private static boolean hasHalf(String name) {
    return name.endsWith(".l") || name.endsWith(".h");
  }

  /** The number after the prefix, or -1 if there is none that fits 32 bits. */
  private static long numberIn(String name, int prefix) {
    int start = PREFIXES[prefix].length();
    int end = name.length() - (hasHalf(name) ? 2 : 0);
    long number = start < end ? 0 : -1;
    for (int i = start; i < end; i++) {
      char digit = name.charAt(i);
      number = 10 * number + digit - '0';
      if (digit < '0' || digit > '9' || number >>> 32 != 0) {
        return -1;
      }
    }
    return number;
  }

  int parse() {
    int start = lexer.start;
    if (lexer.kind != Token.IDENTIFIER) {
      return available(parseList(), start);
    }
    int meaning = meaning(lexer.word);
    if (meaning > 0) {
      lexer.next();
      return meaning;
    } else if (meaning <= PREFIX) {
      lexer.next();
      return available(parseRange(PREFIX - meaning, start), start);
    }
    return parseUnusual(start);
  }

  /** Says what is wrong with a name that is no register of this target. */
  private int parseUnusual(int start) {
    String name = lexer.word.text();
    int register = RegisterNames.named(name);
    if (register == Register.NONE) {
      int prefix = prefixOf(name);
      if (prefix < 0) {
        throw lexer.error("invalid register name");
      } else if (numberIn(name, prefix) < 0) {
        throw lexer.error("invalid register index");
      }
      register = run(FILES[prefix], numberIn(name, prefix), 1, start);
      register = hasHalf(name) ? Register.half(register, name.endsWith("h")) : register;
    }
    lexer.next();
    return available(register, start);
  }

  private int parseRange(int file, int start) {
    lexer.expect(Token.LEFT_BRACKET, "missing register index");
    int firstAt = lexer.start;
    long first = expressions.parseAbsolute();
    int lastAt = firstAt;
    long last = first;
    if (lexer.accept(Token.COLON)) {
      lastAt = lexer.start;
      last = expressions.parseAbsolute();
    }
    lexer.expect(Token.RIGHT_BRACKET, "expected a closing square bracket");
    if ((first | last) >>> 32 != 0) {
      throw lexer.error(first >>> 32 != 0 ? firstAt : lastAt, "invalid register index");
    } else if (first > last) {
      throw lexer.error(firstAt, "first register index should not exceed second index");
    }
    int register = run(file, first, last - first + 1, start);
    if (first == last && lexer.kind == Token.IDENTIFIER && (lexer.is(".l") || lexer.is(".h"))) {
      register = Register.half(register, lexer.is(".h"));
      lexer.next();
    }
    return register;
  }

  private int run(int file, long first, long count, int start) {
    if (file != Register.VGPR && file != Register.AGPR) {
      int alignment = RegisterCodes.scalarAlignment((int) Math.min(count, 4));
      if (first % alignment != 0) {
        String where = alignment == 2 ? "an even register" : "a multiple of 4";
        throw lexer.error(
            start,
            "invalid register alignment",
            "a run of " + count + " scalar registers must start at " + where);
      }
    }
    if (!hasRuns(file, count)) {
      throw lexer.error(
          start,
          "invalid or unsupported register size",
          "no operand is " + count + " of these registers wide");
    } else if (first + count > COUNTS[file]
        && (first >= COUNTS[file] || !codes.exists(Register.of(file, (int) first, (int) count)))) {
      throw lexer.error(start, "register index is out of range", lastRegisterHint(file));
    }
    return Register.of(file, (int) first, (int) count);
  }

  private String lastRegisterHint(int file) {
    int count =
        file == Register.SGPR
            ? codes.sgprCount()
            : file == Register.TTMP ? codes.ttmpCount() : COUNTS[file];
    return "the last register is " + RegisterNames.of(Register.of(file, count - 1, 1));
  }

  private int available(int register, int start) {
    if (codes.exists(register)) {
      return register;
    } else if (register == Register.NULL) {
      throw lexer.error(start, "'null' operand is not supported on this GPU");
    }
    int file = Register.file(register);
    throw lexer.error(
        start,
        RegisterNames.of(register) + " register not available on this GPU",
        file == Register.SPECIAL ? null : lastRegisterHint(file));
  }

  private int parseList() {
    int start = lexer.start;
    lexer.expect(Token.LEFT_BRACKET, "expected a register or a list of registers");
    int first = parseListItem();
    int file = Register.file(first);
    int count = 1;
    while (lexer.accept(Token.COMMA)) {
      int at = lexer.start;
      int next = parseListItem();
      boolean follows = Register.index(next) == Register.index(first) + count;
      if (Register.file(next) != file) {
        throw lexer.error(at, "registers in a list must be of the same kind");
      } else if (file == Register.SPECIAL
          && !(follows && count == 1 && RegisterNames.isLowHalfOfPair(first))) {
        throw lexer.error(at, "register does not fit in the list");
      } else if (!follows) {
        throw lexer.error(at, "registers in a list must have consecutive indices");
      }
      count++;
    }
    lexer.expect(Token.RIGHT_BRACKET, "expected a comma or a closing square bracket");
    return file == Register.SPECIAL
        ? Register.of(file, Register.index(first), count)
        : run(file, Register.index(first), count, start);
  }

  private int parseListItem() {
    int start = lexer.start;
    if (lexer.kind == Token.LEFT_BRACKET && ++nesting > MAX_NESTING) {
      nesting = 0;
      throw lexer.error("expected a single 32-bit register");
    }
    int register = parse();
    nesting = 0;
    if (Register.dwords(register) != 1 && Register.file(register) != Register.SPECIAL) {
      throw lexer.error(start, "expected a single 32-bit register");
    }
    return register;
  }
}
