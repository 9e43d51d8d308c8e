package dev.wavesmith.asm.directive;

import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Numbers;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Strings;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.source.Span;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;

/** The directives that write numbers and strings. */
public final class DataDirectives {
  private static final int OCTA_BITS = 128;

  private final Parser parser;
  private final Lexer lexer;
  private final Output output;

  public DataDirectives(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.output = parser.output;
  }

  public void parse(Directive directive, int start) {
    if (directive == Directive.IDENT) {
      ident();
    } else if (directive == Directive.RELOC) {
      relocation(start);
    } else if (!lexer.accept(Token.END_OF_STATEMENT)) {
      item(directive);
      while (!lexer.accept(Token.END_OF_STATEMENT)) {
        lexer.expect(Token.COMMA, "unexpected token");
        item(directive);
      }
    }
  }

  private void item(Directive directive) {
    switch (directive) {
      case BYTE -> integer(1);
      case SHORT, VALUE -> integer(2);
      case LONG, INT -> integer(4);
      case QUAD -> integer(8);
      case OCTA -> octa();
      case FLOAT, SINGLE -> real(Float.BYTES);
      case DOUBLE -> real(Double.BYTES);
      case ASCII -> {
        do {
          output.bytes(Strings.parse(lexer, parser.strictness.copiesFaults()));
        } while (lexer.kind == Token.STRING);
      }
      case ASCIZ, STRING -> {
        output.bytes(Strings.parse(lexer, parser.strictness.copiesFaults()));
        output.integer(0, 1);
      }
      case BASE64 -> base64();
      default -> {
        Span span = lexer.at(lexer.start);
        output.leb128(parser.expressions.parseExpr(), directive == Directive.SLEB128, span);
      }
    }
  }

  private void integer(int size) {
    int start = lexer.start;
    Expr value = parser.expressions.parse();
    if (value != null) {
      output.value(value, size, lexer.at(start));
    } else if (ObjectOutput.fits(parser.expressions.constant(), size)) {
      output.integer(parser.expressions.constant(), size);
    } else {
      throw lexer.error(start, "out of range literal value");
    }
  }

  private void octa() {
    BigInteger value = parseWideInteger(lexer);
    output.integer(value.longValue(), Long.BYTES);
    output.integer(value.shiftRight(Long.SIZE).longValue(), Long.BYTES);
  }

  /** Reads an integer literal of up to 128 bits. */
  static BigInteger parseWideInteger(Lexer lexer) {
    if (lexer.kind != Token.INTEGER && lexer.kind != Token.BIG_INTEGER) {
      throw lexer.error("unknown token in expression");
    }
    BigInteger value =
        lexer.kind == Token.INTEGER
            ? new BigInteger(Long.toUnsignedString(lexer.value))
            : Numbers.bigValue(lexer);
    if (value == null || value.bitLength() > OCTA_BITS) {
      throw lexer.error("out of range literal value");
    }
    lexer.next();
    return value;
  }

  private void real(int size) {
    boolean negative = lexer.accept(Token.MINUS);
    if (!negative) {
      lexer.accept(Token.PLUS);
    }
    long sign = 1L << (8 * size - 1);
    long bits = ~sign & (sign - 1);
    String text = lexer.text().toLowerCase(Locale.ROOT);
    if (lexer.kind == Token.ERROR) {
      throw lexer.malformed();
    } else if (lexer.kind < Token.IDENTIFIER || lexer.kind > Token.REAL) {
      throw lexer.error("unexpected token in directive");
    } else if (!text.equals("nan")) {
      boolean infinite = text.equals("inf") || text.equals("infinity");
      bits = bitsOf(infinite ? "Infinity" : text, size);
      if (!infinite && bits == bitsOf("Infinity", size)) {
        parser.reportPitfall(
            lexer.start,
            text + " is too large for " + 8 * size + " bits",
            "write inf if you mean infinity");
      } else if (bits == 0 && hasNonZeroDigit(text)) {
        parser.reportPitfall(
            lexer.start, text + " is too small for " + 8 * size + " bits, and becomes 0", null);
      }
    }
    lexer.next();
    output.integer(negative ? bits | sign : bits, size);
  }

  private static boolean hasNonZeroDigit(String number) {
    boolean hexadecimal = number.startsWith("0x");
    for (int at = 0; at < number.length() && number.charAt(at) != (hexadecimal ? 'p' : 'e'); at++) {
      if (Character.digit(number.charAt(at), 16) > 0) {
        return true;
      }
    }
    return false;
  }

  private long bitsOf(String text, int size) {
    try {
      // Rounding the text twice, by way of a double, could give another float.
      return size == Float.BYTES
          ? Float.floatToRawIntBits(Float.parseFloat(text))
          : Double.doubleToRawLongBits(Double.parseDouble(text));
    } catch (NumberFormatException notANumber) {
      throw lexer.error("invalid floating point literal");
    }
  }

  private void base64() {
    int start = lexer.start;
    try {
      output.bytes(Base64.getDecoder().decode(Strings.parse(lexer)));
    } catch (IllegalArgumentException notBase64) {
      throw lexer.error(start, "failed to base64 decode string data");
    }
  }

  private void ident() {
    if (lexer.kind != Token.STRING) {
      throw lexer.error("expected string");
    }
    byte[] text = Arrays.copyOfRange(lexer.bytes(), lexer.start + 1, lexer.end - 1);
    lexer.next();
    lexer.expect(Token.END_OF_STATEMENT, "expected end of directive");
    output.ident(text);
  }

  private void relocation(int start) {
    Expr offset = parser.expressions.parseExpr();
    lexer.expect(Token.COMMA, "expected comma");
    int nameStart = lexer.start;
    String name = lexer.text();
    lexer.expect(Token.IDENTIFIER, "expected relocation name");
    Expr value = lexer.accept(Token.COMMA) ? parser.expressions.parseExpr() : null;
    lexer.expectEnd();
    output.relocation(offset, relocationType(name, nameStart), name, value, lexer.at(start));
  }

  private RelocationType relocationType(String name, int start) {
    String elfName =
        switch (name) {
          case "BFD_RELOC_NONE" -> RelocationType.NONE.elfName();
          case "BFD_RELOC_32" -> RelocationType.ABS32.elfName();
          case "BFD_RELOC_64" -> RelocationType.ABS64.elfName();
          default -> name;
        };
    for (RelocationType type : RelocationType.values()) {
      if (type.elfName().equals(elfName)) {
        return type;
      }
    }
    throw lexer.error(start, "unknown relocation name");
  }
}
