package dev.wavesmith.asm;

import dev.wavesmith.asm.instruction.InstructionParser;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Encoder;
import dev.wavesmith.isa.ImageSizes;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.Fixup;
import dev.wavesmith.mc.FixupKind;
import dev.wavesmith.mc.NameHints;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a statement becomes an instruction: it is parsed, encoded and written to the output. */
final class InstructionStatement {
  private final Parser parser;
  final InstructionParser instructions;
  final PinnedLabels pins;
  private final Encoder encoder;
  private final List<Fixup> likeRegisters = new ArrayList<>();
  private @Nullable InstructionPrinter printer;

  /** The encoding of the last instruction is the first {@link #size} bytes of this. */
  final byte[] code = new byte[Encoder.MAX_SIZE];

  int size;

  InstructionStatement(Parser parser) {
    this.parser = parser;
    this.instructions = new InstructionParser(parser);
    this.pins = new PinnedLabels(parser);
    this.encoder = new Encoder(parser.target, parser.strictness.copiesFaults());
  }

  /** Assembles the statement whose first word, at {@code start}, the lexer has just passed. */
  void parse(Word mnemonic, int start, PredefinedSymbols predefined) {
    Instruction instruction = encode(mnemonic, start);
    Fixup fixup = parser.expressions.hasReadUnresolved() ? instructions.fixup(size) : null;
    predefined.noteRegisters(withRegisters(0));
    TextBuffer text = parser.output.instructionText();
    if (text != null) {
      printer = printer != null ? printer : new InstructionPrinter(parser.target, parser.dialect);
      printer.print(instruction, fixup == null ? null : fixup.value().toString(), text);
      if (fixup != null && looksLikeRegister(fixup)) {
        likeRegisters.add(fixup);
      }
    }
    parser.output.instruction(code, size, fixup);
    if (parser.provenance != null
        && ImageSizes.hidesAddressSize(instruction.form())
        && parser.output instanceof ObjectOutput object) {
      parser.provenance.code.addImageAddress(object, instruction.register(Role.VADDR0));
    }
    if (PinnedLabels.mayPin(instruction.form())) {
      pins.pin(start);
    }
    parser.lexer.next();
  }

  /** Reads up to the end of the statement and encodes it, but writes nothing. */
  Instruction encode(Word mnemonic, int start) {
    parser.expressions.forgetReads();
    Instruction instruction = instructions.parse(mnemonic, start);
    size = encoder.encode(instruction, code, 0);
    return instruction;
  }

  /** The {@link RegisterCounts} that cover {@code counts} and the last instruction. */
  long withRegisters(long counts) {
    long raised = counts;
    for (int operand = 0, count = instructions.operandCount(); operand < count; operand++) {
      raised = RegisterCounts.with(raised, instructions.registerAt(operand));
    }
    return raised;
  }

  /**
   * Text leaves symbols unresolved, so nothing later would notice that V1 is none. Only the end of
   * the input shows that, since it may be defined after its use.
   */
  void refuseCapitals() {
    for (Fixup fixup : likeRegisters) {
      Symbol symbol = fixup.value().firstUndefined();
      String hint = hintOfCapitals(symbol);
      if (symbol != null && hint != null) {
        parser.strictness.report(
            Diagnostic.error(fixup.span(), "'" + symbol.name() + "' is read as a symbol")
                .withHint(hint),
            parser.diagnostics);
      }
    }
  }

  /** Nobody branches to a register, or puts a specifier on one. */
  private static boolean looksLikeRegister(Fixup fixup) {
    return fixup.kind() != FixupKind.BRANCH
        && hintOfCapitals(fixup.value().firstUndefined()) != null
        && fixup.value().hasPlainSymbol();
  }

  private static @Nullable String hintOfCapitals(@Nullable Symbol undefined) {
    return undefined == null || undefined.hasBinding() || undefined.isCommon()
        ? null
        : NameHints.forCapitals(undefined.name());
  }
}
