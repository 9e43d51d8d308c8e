package dev.wavesmith.machine.text;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads one instruction: results, flags, opcode, operands, annotations and memory operands. */
final class InstructionParser {
  private static final InstructionFlag[] FLAGS = InstructionFlag.values();
  private static final String NO_TYPE = "generic virtual registers must have a type";

  /** A use's {@code (tied-def N)}. */
  private record Tie(Operand use, int def, int start) {}

  /** A generic result that was written without a type. */
  private record Untyped(int index, int end) {}

  private final FunctionScope scope;
  private final MirLexer lexer;
  private final RegisterParser registers;
  private final OperandParser operandParser;
  private final MemoryOperandParser memoryParser;
  private final List<Operand> operands = new ArrayList<>();
  private final List<Tie> ties = new ArrayList<>();
  private final List<Untyped> untyped = new ArrayList<>();

  InstructionParser(FunctionScope scope) {
    this.scope = scope;
    lexer = scope.lexer;
    registers = scope.registers;
    operandParser = new OperandParser(scope);
    memoryParser = new MemoryOperandParser(scope);
  }

  MachineInstruction read() {
    int start = lexer.start;
    operands.clear();
    ties.clear();
    untyped.clear();
    while (registers.atOperand()) {
      operands.add(registers.operand(true));
      if (registers.lacksType && operands.size() == 1) {
        throw lexer.error(NO_TYPE);
      } else if (registers.lacksType) {
        untyped.add(new Untyped(operands.size() - 1, lexer.start));
      }
      if (!lexer.accept(',')) {
        break;
      }
    }
    if (!operands.isEmpty()) {
      lexer.expect('=', "expected '='");
    }
    int flags = flags();
    MachineInstruction instruction = opcode();
    instruction.setFlags(flags);
    for (int i = 0; i < untyped.size(); i++) {
      inferType(untyped.get(i), instruction.opcode());
    }
    int operandsEnd = operands(instruction);
    if (lexer.token == MirLexer.WORD) {
      annotations(instruction);
    }
    if (lexer.accept(MirLexer.COLON_COLON)) {
      memoryOperands(instruction);
    }
    instruction.setSpan(lexer.span(start, lexer.previousEnd));
    finish(instruction, operandsEnd);
    return instruction;
  }

  /** Results that must have the same type are printed with it only once, so that is read too. */
  private void inferType(Untyped result, Opcode opcode) {
    int typeIndex =
        result.index() < opcode.defCount() ? opcode.operand(result.index()).typeIndex() : -1;
    VirtualRegister register = Objects.requireNonNull(operands.get(result.index()).virtual());
    for (int i = 0; typeIndex >= 0 && !opcode.has(Trait.VARIADIC) && i < result.index(); i++) {
      if (opcode.operand(i).typeIndex() == typeIndex && operands.get(i).type() != null) {
        register.setType(operands.get(i).type());
        return;
      }
    }
    throw lexer.errorAt(result.end(), NO_TYPE);
  }

  private int flags() {
    int flags = 0;
    // Opcodes start in upper case, and flags in lower case.
    while (lexer.token == MirLexer.WORD && lexer.word.bytes[0] >= 'a') {
      int bit = 0;
      for (InstructionFlag flag : FLAGS) {
        bit |= flag.keyword().equals(lexer.word.text) ? flag.bit() : 0;
      }
      if (bit == 0) {
        break;
      }
      flags |= bit;
      lexer.next();
    }
    return flags;
  }

  private MachineInstruction opcode() {
    if (lexer.token != MirLexer.WORD) {
      throw lexer.error("expected a machine instruction");
    }
    Word name = lexer.word;
    if (name.opcode == null) {
      name.opcode = Opcode.named(name.text);
    }
    Opcode opcode = name.opcode;
    Opcode renamed =
        opcode == null || operands.size() > opcode.defCount()
            ? OldSpellings.renamed(name.text, opcode, operands.size())
            : null;
    opcode = renamed != null ? renamed : opcode;
    if (opcode == null) {
      throw lexer.error("unknown machine instruction name '" + name.text + "'");
    }
    lexer.next();
    MachineInstruction instruction = scope.function.newInstruction(opcode);
    instruction.setSpelling(renamed != null ? OldSpellings.OLD_NAME : 0);
    return instruction;
  }

  /** Reads the operands after the opcode, and returns where the last one ends. */
  private int operands(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    int end = lexer.previousEnd;
    while (!atOperandsEnd() && !atAnnotation()) {
      int start = lexer.start;
      if (registers.atOperand()) {
        Operand register = registers.operand(false);
        operands.add(register);
        if (registers.lacksType) {
          throw lexer.error(NO_TYPE);
        }
        if (registers.tiedDef >= 0) {
          ties.add(new Tie(register, registers.tiedDef, start));
        }
      } else if (instruction.isInlineAssembly() && InlineAssemblySyntax.startsAt(lexer)) {
        addInWords(instruction, InlineAssemblySyntax.read(lexer));
      } else if (lexer.token == '.' && WaitNames.appliesTo(opcode)) {
        addInWords(instruction, WaitNames.read(lexer, opcode, scope.function.target()));
      } else {
        operands.add(operandParser.operand(opcode));
      }
      end = lexer.previousEnd;
      if (!atOperandsEnd()) {
        lexer.expect(',', "expected ',' before the next machine operand");
      }
    }
    return end;
  }

  private void addInWords(MachineInstruction instruction, long value) {
    operands.add(Operand.immediate(value));
    instruction.setSpelling(instruction.spelling() | OldSpellings.IN_WORDS);
  }

  private boolean atOperandsEnd() {
    return lexer.atLineEnd() || lexer.token == MirLexer.COLON_COLON || lexer.token == '{';
  }

  private boolean atAnnotation() {
    return lexer.token == MirLexer.WORD
        && lexer.word.registerFlags == 0
        && switch (lexer.word.text) {
          case "pre-instr-symbol",
              "post-instr-symbol",
              "heap-alloc-marker",
              "pcsections",
              "mmra",
              "cfi-type",
              "debug-instr-number",
              "debug-location" ->
              true;
          default -> false;
        };
  }

  private void annotations(MachineInstruction instruction) {
    while (atAnnotation()) {
      String keyword = lexer.takeName(MirLexer.WORD, "");
      String noSymbol = "expected a symbol after 'pre-instr-symbol'";
      switch (keyword) {
        case "debug-location" -> instruction.setDebugLocation(debugLocation());
        case "pre-instr-symbol" ->
            instruction.editExtras().preSymbol = lexer.takeName(MirLexer.SYMBOL, noSymbol);
        case "post-instr-symbol" ->
            instruction.editExtras().postSymbol = lexer.takeName(MirLexer.SYMBOL, noSymbol);
        case "heap-alloc-marker" ->
            instruction.editExtras().heapAllocationMarker = scope.metadata();
        case "pcsections" -> instruction.editExtras().pcSections = scope.metadata();
        case "mmra" -> instruction.editExtras().mmra = scope.metadata();
        case "cfi-type" ->
            instruction.editExtras().cfiType =
                lexer.takeUnsigned("expected an integer literal after 'cfi-type'");
        default ->
            instruction.editExtras().debugNumber =
                lexer.takeUnsigned("expected an integer literal after 'debug-instr-number'");
      }
      if (!atOperandsEnd()) {
        lexer.expect(',', "expected ',' before the next machine operand");
      }
    }
  }

  private Metadata debugLocation() {
    if (lexer.token != '!' && lexer.token != MirLexer.METADATA_WORD) {
      throw lexer.error("expected a metadata node after 'debug-location'");
    }
    Metadata location = scope.metadata();
    if (!location.is("DILocation")) {
      throw lexer.error("referenced metadata is not a DILocation");
    }
    return location;
  }

  private void memoryOperands(MachineInstruction instruction) {
    List<MemoryOperand> accesses = new ArrayList<>(2);
    while (!lexer.atLineEnd() && lexer.token != '{') {
      accesses.add(memoryParser.read());
      if (!lexer.atLineEnd() && lexer.token != '{') {
        lexer.expect(',', "expected ',' before the next machine memory operand");
      }
    }
    instruction.setMemoryOperands(accesses);
  }

  private void finish(MachineInstruction instruction, int operandsEnd) {
    Opcode opcode = instruction.opcode();
    List<Operand> written = ties.isEmpty() ? operands : List.copyOf(operands);
    OldSpellings.upgrade(instruction, operands);
    if (!opcode.has(Trait.CALL)) {
      requireImplicit(opcode.implicitDefs(), true, operandsEnd);
      requireImplicit(opcode.implicitUses(), false, operandsEnd);
    }
    for (int i = 0; i < operands.size(); i++) {
      instruction.add(operands.get(i));
    }
    for (int i = 0; i < ties.size(); i++) {
      tie(instruction, ties.get(i), written, ties.subList(0, i));
    }
  }

  private void requireImplicit(List<PhysicalRegister> required, boolean isDef, int operandsEnd) {
    for (int r = 0; r < required.size(); r++) {
      PhysicalRegister declared = required.get(r);
      PhysicalRegister narrowed = scope.function.implicitRegister(declared);
      boolean found = false;
      for (int i = operands.size() - 1; i >= 0 && !found; i--) {
        Operand operand = operands.get(i);
        found =
            operand.isDef() == isDef
                && (operand.physical() == declared || operand.physical() == narrowed);
      }
      if (!found) {
        throw lexer.errorAt(
            operandsEnd,
            "missing implicit register operand '"
                + (isDef ? "implicit-def $" : "implicit $")
                + declared.name()
                + "'");
      }
    }
  }

  private void tie(
      MachineInstruction instruction, Tie tie, List<Operand> written, List<Tie> earlier) {
    String invalid = "use of invalid tied-def operand index '" + tie.def() + "'; ";
    if (tie.def() >= written.size()) {
      throw lexer.errorAt(
          tie.start(), invalid + "instruction has only " + written.size() + " operands");
    } else if (!written.get(tie.def()).isDef()) {
      throw lexer.errorAt(
          tie.start(), invalid + "the operand #" + tie.def() + " isn't a defined register");
    }
    for (Tie other : earlier) {
      if (other.def() == tie.def()) {
        throw lexer.errorAt(
            tie.start(),
            "the tied-def operand #"
                + tie.def()
                + " is already tied with another register operand");
      }
    }
    instruction.tie(instruction.indexOf(written.get(tie.def())), instruction.indexOf(tie.use()));
  }
}
