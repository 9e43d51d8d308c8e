package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.isa.ImageDimension;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.AluDelay;
import dev.wavesmith.isa.operand.BufferFormat;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.isa.operand.Dpp;
import dev.wavesmith.isa.operand.ExportTarget;
import dev.wavesmith.isa.operand.GprIndexMode;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.isa.operand.Interpolation;
import dev.wavesmith.isa.operand.Message;
import dev.wavesmith.isa.operand.NamedChoice;
import dev.wavesmith.isa.operand.Swizzle;
import dev.wavesmith.isa.operand.WaitCount;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;

/** Each symbolic operand's parser beside its printer. */
enum OperandKind {
  WAITCNT(CounterParser::parseWaitCount, WaitCount::print),
  DEPCTR(CounterParser::parseDependencyCounters, DependencyCounter::print),
  DELAY(CounterParser::parseAluDelay, AluDelay::print),
  HWREG(HardwareRegisterParser::parse, HardwareRegister::print),
  SENDMSG(MessageParser::parse, Message::print),
  SWIZZLE(SwizzleParser::tryParse, Swizzle::printModifier),
  GPR_IDX(GprIndexModeParser::parse, GprIndexMode::print),
  FORMAT(
      in -> BufferFormatParser.tryParseAfterOffset(in, OperandReader.ABSENT),
      BufferFormat::printModifier),
  EARLY_FORMAT(BufferFormatParser::tryParseBeforeOffset, BufferFormat::printModifier),
  TARGET(GraphicsParser::tryParseExportTarget, ExportTarget::print),
  SLOT(GraphicsParser::tryParseSlot, Interpolation::printSlot),
  ATTRIBUTE(
      GraphicsParser::tryParseAttribute,
      (value, target, out) ->
          Interpolation.printAttribute(Interpolation.ATTRIBUTE.get(value), value, out)),
  DIM(
      GraphicsParser::tryParseDimension,
      (value, target, out) -> ImageDimension.printModifier(value, out)),
  DPP(LaneControlParser::tryParseDpp, (value, target, out) -> Dpp.print(value, false, target, out)),
  DPP8(LaneControlParser::tryParseDpp8, (value, target, out) -> Dpp.printDpp8(value, out)),
  DST_SEL(in -> ChoiceParser.tryParse(in, NamedChoice.DST_SEL), NamedChoice.DST_SEL::printModifier),
  LOAD_POLICY(CachePolicy.Access.LOAD),
  STORE_POLICY(CachePolicy.Access.STORE),
  ATOMIC_POLICY(CachePolicy.Access.ATOMIC);

  interface Reader {
    long parse(OperandReader in);
  }

  interface Printer {
    void print(long value, Target target, TextBuffer out);
  }

  // The functions are stateless, which Error Prone cannot see.
  @SuppressWarnings("ImmutableEnumChecker")
  private final Reader reader;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Printer printer;

  OperandKind(Reader reader, Printer printer) {
    this.reader = reader;
    this.printer = printer;
  }

  OperandKind(CachePolicy.Access access) {
    this(
        in -> CachePolicyParser.tryParse(in, false) & ~CachePolicy.SPELLING_BITS,
        (value, target, out) -> CachePolicy.printModifier(value, access, false, target, out));
  }

  static Parser parserOf(String text, Target target, Dialect dialect, Strictness strictness) {
    TextOutput output = new TextOutput(target, Limits.DEFAULT, false, 0);
    return new Parser(
        Source.of("test.s", text), output, dialect, Limits.DEFAULT, strictness, new Diagnostics());
  }

  long parse(Parser parser) {
    long value = reader.parse(new OperandReader(parser));
    parser.lexer.expectEnd();
    return value;
  }

  long parse(String text, Target target) {
    return parse(parserOf(text, target, Dialect.LLVM22, Strictness.STRICT));
  }

  String print(long value, Target target) {
    TextBuffer out = new TextBuffer();
    printer.print(value, target, out);
    return out.toString().strip();
  }
}
