package dev.wavesmith.asm;

import dev.wavesmith.asm.instruction.InstructionParser;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Encoder;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.Fixup;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.source.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Where a statement becomes an instruction: it is parsed, encoded and written to the output. */
final class InstructionStatement {
  private final Parser parser;
  private final PredefinedSymbols predefined;
  private final InstructionParser instructions;
  private final Encoder encoder;
  private final byte[] code = new byte[Encoder.MAX_SIZE];
  private @Nullable InstructionPrinter printer;

  InstructionStatement(Parser parser, PredefinedSymbols predefined) {
    this.parser = parser;
    this.predefined = predefined;
    this.instructions = new InstructionParser(parser);
    this.encoder = new Encoder(parser.target, parser.strictness != Strictness.STRICT);
  }

  /** Assembles the statement whose first word, at {@code start}, the lexer has just passed. */
  void parse(Word mnemonic, int start) {
    Instruction instruction = instructions.parse(mnemonic, start);
    for (int operand = 0; operand < instructions.operandCount(); operand++) {
      predefined.noteRegister(instructions.registerAt(operand));
    }
    int size = encoder.encode(instruction, code, 0);
    Fixup fixup = instructions.fixup(size);
    TextBuffer text = parser.output.instructionText();
    if (text != null) {
      printer = printer != null ? printer : new InstructionPrinter(parser.target, parser.dialect);
      printer.print(instruction, fixup == null ? null : fixup.value().toString(), text);
    }
    parser.output.instruction(code, size, fixup);
    parser.lexer.next();
  }
}
