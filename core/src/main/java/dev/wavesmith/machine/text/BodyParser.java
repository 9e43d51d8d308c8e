package dev.wavesmith.machine.text;

import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a function's body: first every block's label, so that branches can look ahead, then all.
 */
final class BodyParser {
  private final FunctionScope scope;
  private final MirLexer lexer;
  private final MachineFunction function;
  private final Span text;

  /** For each block, the offset just after its label's colon. */
  private final List<Integer> contentStarts = new ArrayList<>();

  BodyParser(FunctionScope scope, Span text) {
    this.scope = scope;
    this.text = text;
    lexer = scope.lexer;
    function = scope.function;
  }

  void readLabels() {
    lexer.open(text);
    while (lexer.accept(MirLexer.NEWLINE)) {}
    if (lexer.token != MirLexer.END && lexer.token != MirLexer.BLOCK_LABEL) {
      throw lexer.error("expected a basic block definition before instructions");
    }
    while (lexer.token == MirLexer.BLOCK_LABEL) {
      label();
      contentStarts.add(lexer.previousEnd);
      lexer.seekBlockLabel(text.source().lineEnd(lexer.previousEnd));
    }
  }

  private void label() {
    int start = lexer.start;
    long id = lexer.smallNumber();
    String name = lexer.word.text;
    MachineBlock block = function.newBlock();
    block.span = lexer.span(start, lexer.end);
    lexer.next();
    if (lexer.accept('(')) {
      do {
        attribute(block);
      } while (lexer.accept(','));
      lexer.expect(')');
    }
    lexer.expect(':');
    if (!name.isEmpty()) {
      block.irBlock = function.ir().value(name);
      if (block.irBlock == null || block.irBlock.kind() != LocalValue.Kind.BLOCK) {
        throw lexer.errorAt(
            start,
            "basic block '" + name + "' is not defined in the function '" + function.name() + "'");
      }
    }
    if (scope.blocks.put(id, block) != null) {
      throw lexer.errorAt(start, "redefinition of machine basic block with id #" + id);
    }
  }

  private void attribute(MachineBlock block) {
    if (lexer.token == MirLexer.IR_BLOCK) {
      block.irBlock = scope.irBlock(function.ir());
    } else if (lexer.isWord("align")) {
      block.alignment = MemoryOperandParser.alignment(lexer);
    } else if (lexer.token == MirLexer.WORD) {
      int start = lexer.start;
      switch (lexer.takeName(MirLexer.WORD, "")) {
        case "machine-block-address-taken", "address-taken" -> block.addressTaken = true;
        case "ir-block-address-taken" -> block.addressTakenIrBlock = scope.irBlock(function.ir());
        case "landing-pad" -> block.landingPad = true;
        case "inlineasm-br-indirect-target" -> block.inlineAssemblyTarget = true;
        case "ehfunclet-entry" -> block.funcletEntry = true;
        case "ehscope-entry" -> block.scopeEntry = true;
        case "call-frame-size" ->
            block.callFrameSize = lexer.takeUnsigned("Unknown call frame size");
        case "bbsections" -> block.section = wordsOfAttribute();
        case "bb_id" -> block.sectionBlockId = wordsOfAttribute();
        default -> throw lexer.errorAt(start, "expected ')'");
      }
    }
  }

  private String wordsOfAttribute() {
    int start = lexer.start;
    while (lexer.accept(MirLexer.WORD) || lexer.accept(MirLexer.INTEGER)) {}
    return lexer.span(start, Math.max(start, lexer.previousEnd)).text();
  }

  void readInstructions() {
    InstructionParser instructions = new InstructionParser(scope);
    lexer.open(text);
    for (MachineBlock block : function.blocks()) {
      lexer.seek(contentStarts.get(block.number()));
      boolean listsSuccessors = lists(block);
      instructions(block, instructions);
      if (!listsSuccessors) {
        for (MachineBlock successor : block.impliedSuccessors()) {
          block.addSuccessor(successor);
        }
        block.normalizeProbabilities();
      }
    }
  }

  /** Reads the lines of live-ins and successors, and says whether there was one of the latter. */
  private boolean lists(MachineBlock block) {
    boolean listsSuccessors = false;
    while (true) {
      if (lexer.acceptWord("successors")) {
        successors(block);
        listsSuccessors = true;
      } else if (lexer.acceptWord("liveins")) {
        liveIns(block);
      } else if (lexer.accept(MirLexer.NEWLINE)) {
        continue;
      } else {
        return listsSuccessors;
      }
      if (!lexer.atLineEnd()) {
        throw lexer.error("expected line break at the end of a list");
      }
    }
  }

  private void successors(MachineBlock block) {
    lexer.expect(':');
    for (boolean more = !lexer.atLineEnd(); more; more = lexer.accept(',')) {
      MachineBlock successor = scope.block();
      long weight = 0;
      if (lexer.accept('(')) {
        if (lexer.token == MirLexer.INTEGER || lexer.token == MirLexer.HEX) {
          lexer.smallNumber();
        }
        weight = lexer.takeUnsigned("expected an integer literal after '('");
        lexer.expect(')');
      }
      block.addSuccessor(successor, weight);
    }
    block.normalizeProbabilities();
  }

  private void liveIns(MachineBlock block) {
    lexer.expect(':');
    for (boolean more = !lexer.atLineEnd(); more; more = lexer.accept(',')) {
      PhysicalRegister register = scope.registers.physical();
      long lanes = lexer.accept(':') ? lexer.takeUnsigned("expected a lane mask") : -1;
      block.liveIns().add(new MachineBlock.LiveIn(register, lanes));
    }
  }

  private void instructions(MachineBlock block, InstructionParser parser) {
    boolean inBundle = false;
    boolean startsLine = true;
    while (lexer.token != MirLexer.END && lexer.token != MirLexer.BLOCK_LABEL) {
      startsLine = lexer.token == MirLexer.NEWLINE;
      if (lexer.accept(MirLexer.NEWLINE)) {
        continue;
      } else if (lexer.token == '}') {
        if (!inBundle) {
          throw lexer.error("extraneous closing brace ('}')");
        }
        inBundle = false;
        lexer.next();
        continue;
      }
      MachineInstruction instruction = parser.read();
      block.append(instruction);
      instruction.setBundledWithPrevious(inBundle);
      if (lexer.token == '{') {
        if (inBundle) {
          throw lexer.error("nested instruction bundles are not allowed");
        }
        inBundle = true;
        lexer.next();
      } else if (!lexer.atLineEnd()) {
        throw lexer.error("expected the end of the machine instruction");
      }
    }
    if (inBundle) {
      throw lexer.error("expected '}'");
    } else if (lexer.token == MirLexer.BLOCK_LABEL
        && (!startsLine
            || text.source().lineEnd(contentStarts.get(block.number())) > lexer.start)) {
      throw lexer.error("basic block definition should be located at the start of the line");
    }
  }
}
