package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Word;

/** Where a statement becomes an instruction: it is parsed, encoded and written to the output. */
final class InstructionStatement {
  private final Lexer lexer;

  InstructionStatement(Parser parser, PredefinedSymbols predefined) {
    this.lexer = parser.lexer;
  }

  /** Assembles the statement whose first word, at {@code start}, the lexer has just passed. */
  void parse(Word mnemonic, int start) {
    // TO WIRE: parse; predefined.noteRegisters(highestVgpr, highestSgpr, highestAgpr);
    // encode; TextBuffer text = output.instructionText(); if (text != null) print to it;
    // output.instruction(code, length, fixup or null); lexer.next() past the end of statement.
    throw lexer.error(start, "invalid instruction");
  }
}
