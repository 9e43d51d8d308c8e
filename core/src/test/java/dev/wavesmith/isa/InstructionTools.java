package dev.wavesmith.isa;

import dev.wavesmith.asm.instruction.InstructionParser;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The decoder, printer, parser and encoder of one target, for one instruction at a time. */
final class InstructionTools {
  final Target target;
  private final Decoder decoder;
  private final Encoder encoder;
  private final InstructionPrinter printer;
  private final Parser parser;
  private final InstructionParser instructions;

  InstructionTools(Target target, Strictness strictness) {
    this.target = target;
    decoder = new Decoder(target);
    encoder = new Encoder(target);
    printer = new InstructionPrinter(target, Dialect.DEFAULT);
    TextOutput output =
        new TextOutput(target, Limits.DEFAULT, false, TextOutput.DEFAULT_COMMENT_COLUMN);
    parser =
        new Parser(
            Source.of("", ""),
            output,
            Dialect.DEFAULT,
            Limits.DEFAULT,
            strictness,
            new Diagnostics());
    instructions = new InstructionParser(parser);
  }

  @Nullable Instruction decode(byte[] code) {
    Instruction instruction = new Instruction();
    return decoder.decode(code, 0, code.length, instruction) == 0 ? null : instruction;
  }

  byte[] encode(Instruction instruction) {
    byte[] code = new byte[Encoder.MAX_SIZE];
    return Arrays.copyOf(code, encoder.encode(instruction, code, 0));
  }

  String print(Instruction instruction) {
    TextBuffer text = new TextBuffer();
    printer.print(instruction, null, text);
    return text.toString();
  }

  @Nullable String disassemble(byte[] code) {
    Instruction instruction = decode(code);
    return instruction == null ? null : print(instruction);
  }

  /** The bytes of a line, or null if it is refused or names a symbol. */
  byte @Nullable [] assemble(String text) {
    Source source = Source.of("case", text + "\n");
    parser.lexer.open(source, source.text(), 0);
    Word mnemonic = parser.lexer.word;
    parser.lexer.next();
    int errors = parser.diagnostics.errorCount();
    try {
      byte[] code = encode(instructions.parse(mnemonic, 0));
      boolean isWhole = instructions.fixup(code.length) == null;
      return isWhole && parser.diagnostics.errorCount() == errors ? code : null;
    } catch (InputError rejected) {
      return null;
    }
  }
}
