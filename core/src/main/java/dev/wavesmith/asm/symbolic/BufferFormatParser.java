package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.BufferFormat;
import java.util.List;

/** Reads the format of a typed buffer access, which may stand before its soffset or after it. */
public final class BufferFormatParser {
  private static final int UNSET = -1;

  private BufferFormatParser() {}

  /**
   * Reads the older spelling, {@code dfmt:N, nfmt:N} or from GFX10 {@code format:N}, and a comma.
   */
  public static long tryParseBeforeOffset(OperandReader in) {
    int format =
        BufferFormat.isUnified(in.target())
            ? number(in, "format", BufferFormat.MAX)
            : readNumberPair(in);
    if (format == UNSET) {
      return OperandReader.ABSENT;
    }
    in.skip(Token.COMMA);
    return format;
  }

  /**
   * Reads {@code format:N} or {@code format:[NAME, ...]}.
   *
   * @param earlier what {@link #tryParseBeforeOffset} gave, which is returned if no format is here
   */
  public static long tryParseAfterOffset(OperandReader in, long earlier) {
    int start = in.position();
    if (!in.skipPrefix("format", Token.COLON)) {
      return earlier;
    }
    if (earlier != OperandReader.ABSENT) {
      throw in.error(start, "duplicate format");
    }
    if (!in.skip(Token.LEFT_BRACKET)) {
      return in.inRange(0, BufferFormat.MAX, "out of range format");
    }
    int format = readNames(in);
    in.expect(Token.RIGHT_BRACKET, "expected a closing square bracket");
    return format;
  }

  private static int number(OperandReader in, String name, int max) {
    int start = in.position();
    if (!in.skipPrefix(name, Token.COLON)) {
      return UNSET;
    }
    long value = in.absolute();
    if (value < 0 || value > max) {
      throw in.error(start, "out of range " + name, "use 0 to " + max);
    }
    return (int) value;
  }

  private static int readNumberPair(OperandReader in) {
    int data = UNSET;
    int numeric = UNSET;
    // Two rounds, since either may come first.
    for (int round = 0; round < 2; round++) {
      data = data == UNSET ? number(in, "dfmt", BufferFormat.DATA.max()) : data;
      numeric = numeric == UNSET ? number(in, "nfmt", BufferFormat.NUMERIC.max()) : numeric;
      if ((data == UNSET) != (numeric == UNSET) && !in.nextIs(Token.COMMA)) {
        in.skip(Token.COMMA);
      }
    }
    return data == UNSET && numeric == UNSET ? UNSET : pack(data, numeric, in.target());
  }

  private static int readNames(OperandReader in) {
    int start = in.position();
    int unified = in.lookUp(BufferFormat.UNIFIED_NAMES);
    if (unified >= 0) {
      in.advance();
      return unified;
    }
    if (unified == OperandReader.UNSUPPORTED && !BufferFormat.isUnified(in.target())) {
      throw in.error(
          start,
          "unified format is not supported on this GPU",
          "write a pair, such as [BUF_DATA_FORMAT_32, BUF_NUM_FORMAT_FLOAT]");
    }
    int data = in.lookUp(BufferFormat.DATA_NAMES);
    int numeric = in.lookUp(BufferFormat.NUMERIC_NAMES);
    passName(in, Math.max(data, numeric));
    if (in.skip(Token.COMMA)) {
      int secondStart = in.position();
      int secondData = in.lookUp(BufferFormat.DATA_NAMES);
      int secondNumeric = in.lookUp(BufferFormat.NUMERIC_NAMES);
      passName(in, Math.max(secondData, secondNumeric));
      if ((data >= 0) == (secondData >= 0)) {
        throw in.error(
            secondStart, data >= 0 ? "duplicate data format" : "duplicate numeric format");
      }
      data = Math.max(data, secondData);
      numeric = Math.max(numeric, secondNumeric);
    }
    int format = pack(data, numeric, in.target());
    if (format < 0) {
      throw in.error(
          start, "unsupported format", "this GPU does not pair these data and numeric formats");
    }
    return format;
  }

  private static void passName(OperandReader in, int value) {
    int start = in.position();
    in.expectName("expected a format string");
    if (value < 0) {
      List<String> names = BufferFormat.DATA_NAMES.namesOn(in.target());
      names.addAll(BufferFormat.NUMERIC_NAMES.namesOn(in.target()));
      names.addAll(BufferFormat.UNIFIED_NAMES.namesOn(in.target()));
      throw in.unknownName(start, "unsupported format", names);
    }
  }

  private static int pack(int data, int numeric, Target target) {
    return BufferFormat.pack(
        data < 0 ? BufferFormat.DATA.get(BufferFormat.DEFAULT) : data,
        numeric < 0 ? BufferFormat.NUMERIC.get(BufferFormat.DEFAULT) : numeric,
        target);
  }
}
