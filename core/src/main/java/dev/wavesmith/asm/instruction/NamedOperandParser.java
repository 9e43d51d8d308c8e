package dev.wavesmith.asm.instruction;

import static dev.wavesmith.asm.symbolic.OperandReader.ABSENT;

import dev.wavesmith.asm.symbolic.CachePolicyParser;
import dev.wavesmith.asm.symbolic.ChoiceParser;
import dev.wavesmith.asm.symbolic.CounterParser;
import dev.wavesmith.asm.symbolic.GprIndexModeParser;
import dev.wavesmith.asm.symbolic.GraphicsParser;
import dev.wavesmith.asm.symbolic.HardwareRegisterParser;
import dev.wavesmith.asm.symbolic.LaneControlParser;
import dev.wavesmith.asm.symbolic.MessageParser;
import dev.wavesmith.asm.symbolic.OperandReader;
import dev.wavesmith.asm.symbolic.SwizzleParser;
import dev.wavesmith.asm.symbolic.WaitEventParser;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.operand.NamedChoice;
import dev.wavesmith.source.InputError;

/** Reads the operands that have a {@link Syntax} of their own: modifiers and symbolic operands. */
final class NamedOperandParser {
  private static final int LONGEST_LIST = 4;

  private final Parser parser;
  private final Lexer lexer;
  private final OperandReader in;

  NamedOperandParser(Parser parser) {
    this.parser = parser;
    lexer = parser.lexer;
    in = new OperandReader(parser);
  }

  /** Returns false, having read nothing, if the operand here is not of this syntax. */
  boolean parse(Syntax syntax, ParsedOperand operand) {
    int start = lexer.start;
    long value =
        switch (syntax.style) {
          case WORD, PLACEHOLDER -> parseWord(syntax);
          case FLAG -> parseFlag(syntax);
          case NUMBER -> parseNumber(syntax);
          case LIST -> parseList(syntax.spelling);
          case POSITIONAL, CUSTOM, VALUE -> parseCustom(syntax);
        };
    if (value != ABSENT) {
      operand.setNamed(syntax, value, start);
    }
    return value != ABSENT;
  }

  private long parseCustom(Syntax syntax) {
    return switch (syntax) {
      case WAITCNT -> CounterParser.parseWaitCount(in);
      case DEPCTR -> CounterParser.parseDependencyCounters(in);
      case DELAY_ALU -> CounterParser.parseAluDelay(in);
      case HWREG -> HardwareRegisterParser.parse(in);
      case SENDMSG -> MessageParser.parse(in);
      case WAIT_EVENT -> lexer.kind == Token.LEFT_BRACE ? WaitEventParser.parse(in) : ABSENT;
      case GPR_IDX -> GprIndexModeParser.parse(in);
      case INTERP_SLOT -> GraphicsParser.tryParseSlot(in);
      case ATTRIBUTE -> GraphicsParser.tryParseAttribute(in);
      case CPOL, SCALAR_CPOL -> CachePolicyParser.tryParse(in, syntax == Syntax.SCALAR_CPOL);
      case SWIZZLE -> SwizzleParser.tryParse(in);
      case DIM -> GraphicsParser.tryParseDimension(in);
      case EXPORT_TARGET -> GraphicsParser.tryParseExportTarget(in);
      case END_CODE -> parseEndCode();
      case OMOD -> parseOutputModifier();
      case DPP_CTRL -> LaneControlParser.tryParseDpp(in);
      case DPP8 -> LaneControlParser.tryParseDpp8(in);
      case BLGP -> acceptPrefix("blgp") ? parser.expressions.parseAbsolute() : parseList("neg");
      case DST_SEL,
          DST_UNUSED,
          SRC0_SEL,
          SRC1_SEL,
          MATRIX_A_FMT,
          MATRIX_B_FMT,
          MATRIX_A_SCALE,
          MATRIX_B_SCALE,
          MATRIX_A_SCALE_FMT,
          MATRIX_B_SCALE_FMT ->
          lexer.is(syntax.spelling) ? ChoiceParser.tryParse(in, NamedChoice.of(syntax)) : ABSENT;
      default -> ABSENT;
    };
  }

  private boolean acceptPrefix(String name) {
    return lexer.is(name)
        && lexer.peek() == Token.COLON
        && lexer.accept(Token.IDENTIFIER)
        && lexer.accept(Token.COLON);
  }

  private long parseWord(Syntax syntax) {
    if (syntax == Syntax.WAVE_SYNC_GDS && lexer.is("nogds")) {
      throw lexer.error(
          lexer.start,
          "nogds is not allowed",
          "this instruction always works on the global data share");
    }
    int start = lexer.start;
    if (lexer.accept(syntax.spelling)) {
      return 1;
    } else if ((syntax == Syntax.GDS_WORD || syntax == Syntax.TFE_WORD)
        && parseFlag(syntax.spelling) != ABSENT) {
      parser.reportPitfall(
          start,
          "no" + syntax.spelling + " is read as " + syntax.spelling + " here",
          "leave it out, or write " + syntax.spelling);
      return 1;
    }
    return ABSENT;
  }

  private long parseFlag(Syntax syntax) {
    if (syntax == Syntax.R128 || syntax == Syntax.A16) {
      // The two shared a bit, so either is known wherever one of them may stand.
      requireFeature("r128", parser.target.has(Feature.MIMG_R128));
      requireFeature("a16", parser.target.has(Feature.A16));
    }
    return parseFlag(syntax.spelling);
  }

  private void requireFeature(String flag, boolean isThere) {
    int start = lexer.start;
    if (!isThere && parseFlag(flag) != ABSENT) {
      throw lexer.error(start, flag + " modifier is not supported on this GPU");
    }
  }

  private long parseFlag(String name) {
    if (lexer.accept(name)) {
      return 1;
    }
    String word = lexer.kind == Token.IDENTIFIER ? lexer.word.text() : "";
    boolean negated =
        word.length() == name.length() + 2 && word.startsWith("no") && word.endsWith(name);
    return negated && lexer.accept(Token.IDENTIFIER) ? 0 : ABSENT;
  }

  private long parseNumber(Syntax syntax) {
    int start = lexer.start;
    if (!acceptPrefix(syntax.spelling)
        && !(syntax == Syntax.FLAT_OFFSET && acceptPrefix("inst_offset"))) {
      return ABSENT;
    }
    long value = parser.expressions.parseAbsolute();
    if (value < 0 || value > syntax.max) {
      rejectNumber(syntax, start);
    }
    // Both bound_ctrl:0 and bound_ctrl:1 set the bit on older GPUs, as their assemblers had it.
    return syntax == Syntax.BOUND_CTRL && !parser.target.has(Feature.EXACT_BOUND_CTRL)
        ? 1
        : Math.max(value, ABSENT + 1);
  }

  private void rejectNumber(Syntax syntax, int start) {
    if (syntax == Syntax.OFFSET
        || syntax == Syntax.FLAT_OFFSET
        || syntax == Syntax.SMEM_NAMED_OFFSET) {
      return;
    }
    String hint = "use 0 to " + syntax.max;
    switch (syntax) {
      case INDEX_KEY_8BIT, INDEX_KEY_16BIT, INDEX_KEY_32BIT ->
          throw lexer.error(start, "out of range index_key", hint);
      case ABID,
          CBSZ,
          BOUND_CTRL,
          BYTE_SEL,
          SCALE_SEL,
          WAIT_EXP,
          WAIT_VDST,
          WAIT_VA_VDST,
          WAIT_VM_VSRC,
          OFFSET1 ->
          throw lexer.error(start, "invalid " + syntax.spelling + " value.", hint);
      case OFFSET0 -> rejectFirstOffset(lexer.error(start, "invalid offset0 value.", hint));
      case ROW_MASK, BANK_MASK, FI, DMASK ->
          parser.reportPitfall(start, syntax.spelling + " does not fit its field", hint);
      default -> {} // The slot or the format's check knows the range.
    }
  }

  /** The two offsets tend to be wrong together, so the second is looked at before giving up. */
  private void rejectFirstOffset(InputError error) {
    lexer.accept(Token.COMMA);
    try {
      parseNumber(Syntax.OFFSET1);
    } catch (InputError second) {
      parser.diagnostics.add(error.diagnostic());
      throw second;
    }
    throw error;
  }

  private long parseList(String name) {
    if (!acceptPrefix(name)) {
      return ABSENT;
    }
    lexer.expect(Token.LEFT_BRACKET, "expected a left square bracket");
    long bits = 0;
    for (int index = 0; ; index++) {
      int start = lexer.start;
      long bit = parser.expressions.parseAbsolute();
      if (bit != 0 && bit != 1) {
        throw lexer.error(start, "invalid " + name + " value.", "use 0 or 1");
      }
      bits |= bit << index;
      if (lexer.accept(Token.RIGHT_BRACKET)) {
        return bits;
      } else if (index + 1 == LONGEST_LIST) {
        throw lexer.error("expected a closing square bracket");
      }
      lexer.expect(Token.COMMA, "expected a comma");
    }
  }

  private long parseOutputModifier() {
    int start = lexer.start;
    boolean multiplies = acceptPrefix("mul");
    if (!multiplies && !acceptPrefix("div")) {
      return ABSENT;
    }
    long factor = parser.expressions.parseAbsolute();
    if (factor != 1 && factor != 2 && (factor != 4 || !multiplies)) {
      throw lexer.error(
          start,
          "invalid " + (multiplies ? "mul" : "div") + " value.",
          "use mul:2, mul:4 or div:2");
    }
    return multiplies || factor == 1 ? factor / 2 : 3;
  }

  private long parseEndCode() {
    int start = lexer.start;
    long code = parser.expressions.parseAbsolute();
    if (code >>> 16 != 0) {
      throw lexer.error(start, "expected a 16-bit value");
    }
    return code;
  }
}
