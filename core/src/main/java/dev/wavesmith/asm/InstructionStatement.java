package dev.wavesmith.asm;

import dev.wavesmith.asm.instruction.InstructionParser;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Encoder;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.Fixup;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.Symbols;
import dev.wavesmith.source.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Where a statement becomes an instruction: it is parsed, encoded and written to the output. */
final class InstructionStatement {
  private final Parser parser;
  private final Lexer lexer;
  private final Output output;
  private final Symbols symbols;
  private final PredefinedSymbols predefined;
  private final InstructionParser instructions;
  private final Encoder encoder;
  private final byte[] code = new byte[Encoder.MAX_SIZE];

  /** Whether only an instruction's bytes are wanted, so that a repeated line need not be parsed. */
  private final boolean reusesEncodings;

  private @Nullable RecentInstructions recent;
  private @Nullable InstructionPrinter printer;

  InstructionStatement(Parser parser, PredefinedSymbols predefined) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.output = parser.output;
    this.symbols = output.symbols();
    this.predefined = predefined;
    this.instructions = new InstructionParser(parser);
    this.encoder = new Encoder(parser.target, parser.strictness != Strictness.STRICT);
    this.reusesEncodings = output instanceof ObjectOutput;
  }

  /**
   * If the statement that starts with the current token was assembled before, writes it again and
   * moves past it.
   */
  boolean repeat() {
    RecentInstructions known = recent;
    int start = lexer.start;
    if (known == null || known.text != lexer.bytes() || !known.find(start, symbols.version())) {
      return false;
    }
    lexer.rewind(known.end());
    if (lexer.kind != Token.END_OF_STATEMENT || lexer.start != known.end()) {
      lexer.rewind(start);
      return false;
    }
    predefined.noteRegisters(known.registers());
    output.instruction(code, known.copyTo(code), null);
    lexer.next();
    return true;
  }

  /** The table for the text being read. It serves the longest text so far, if that is long. */
  private @Nullable RecentInstructions recentInstructions() {
    byte[] text = lexer.bytes();
    if (recent != null && recent.text == text) {
      return recent;
    }
    int needed = recent == null ? RecentInstructions.MIN_TEXT : recent.text.length;
    if (!reusesEncodings || text.length <= needed) {
      return null;
    }
    recent = new RecentInstructions(text);
    return recent;
  }

  /** Assembles the statement whose first word, at {@code start}, the lexer has just passed. */
  void parse(Word mnemonic, int start) {
    RecentInstructions known = recentInstructions();
    int diagnostics = parser.diagnostics.count();
    parser.expressions.forgetReads();
    Instruction instruction = instructions.parse(mnemonic, start);
    int size = encoder.encode(instruction, code, 0);
    Fixup fixup = parser.expressions.hasReadUnresolved() ? instructions.fixup(size) : null;
    long registers = 0;
    for (int operand = 0, count = instructions.operandCount(); operand < count; operand++) {
      registers = RegisterCounts.with(registers, instructions.registerAt(operand));
    }
    if (known != null
        && known.isLookingFor(start, lexer.start)
        && !parser.expressions.hasReadUnresolved()
        && parser.diagnostics.count() == diagnostics) {
      boolean timeless = !parser.expressions.hasReadVariable();
      known.put(code, size, registers, timeless ? RecentInstructions.TIMELESS : symbols.version());
    }
    predefined.noteRegisters(registers);
    TextBuffer text = output.instructionText();
    if (text != null) {
      printer = printer != null ? printer : new InstructionPrinter(parser.target, parser.dialect);
      printer.print(instruction, fixup == null ? null : fixup.value().toString(), text);
    }
    output.instruction(code, size, fixup);
    lexer.next();
  }
}
