package dev.wavesmith.machine.text;

import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterMask;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.machine.BlockAddress;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.TargetFlag;
import dev.wavesmith.machine.TypedConstant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads the operands that are not registers. */
final class OperandParser {
  /** The names inside {@code target-index(...)}, by their number. */
  static final List<String> TARGET_INDICES =
      List.of(
          "amdgpu-constdata-start",
          "amdgpu-scratch-rsrc-dword0",
          "amdgpu-scratch-rsrc-dword1",
          "amdgpu-scratch-rsrc-dword2",
          "amdgpu-scratch-rsrc-dword3");

  private final FunctionScope scope;
  private final MirLexer lexer;

  OperandParser(FunctionScope scope) {
    this.scope = scope;
    lexer = scope.lexer;
  }

  Operand operand(Opcode opcode) {
    return switch (lexer.token) {
      case MirLexer.INTEGER -> immediate();
      case MirLexer.WORD -> keywordOperand(opcode);
      case MirLexer.BLOCK -> Operand.block(scope.block());
      case MirLexer.SUBREGISTER_INDEX -> subregisterIndex();
      case MirLexer.STACK_OBJECT, MirLexer.FIXED_STACK_OBJECT ->
          Operand.frameIndex(scope.stackObject());
      case MirLexer.GLOBAL -> Operand.global(scope.global(), lexer.offset());
      case MirLexer.EXTERNAL_SYMBOL -> Operand.externalSymbol(takeName(), lexer.offset());
      case MirLexer.SYMBOL -> Operand.symbol(takeName(), lexer.offset());
      case MirLexer.CONSTANT_POOL_ITEM ->
          Operand.index(
              Operand.Kind.CONSTANT_POOL_INDEX,
              tableIndex(scope.constants, "constant"),
              lexer.offset());
      case MirLexer.JUMP_TABLE ->
          Operand.index(
              Operand.Kind.JUMP_TABLE_INDEX, tableIndex(scope.jumpTables, "jump table"), 0);
      case '!', MirLexer.METADATA_WORD -> Operand.metadata(scope.metadata());
      case '.' -> Operand.immediate(DelayAluNames.read(lexer, opcode));
      default -> throw lexer.error("expected a machine operand");
    };
  }

  private String takeName() {
    return lexer.takeName(lexer.token, "");
  }

  private Operand immediate() {
    if (lexer.overflows) {
      throw lexer.error("integer literal is too large to be an immediate operand");
    }
    Operand operand = Operand.immediate(lexer.number);
    lexer.next();
    return operand;
  }

  private Operand subregisterIndex() {
    SubregisterIndex index = SubregisterIndex.named(lexer.word.text);
    if (index == null) {
      throw lexer.error("unknown subregister index '" + lexer.word.text + "'");
    }
    lexer.next();
    return Operand.immediate(index.id());
  }

  private int tableIndex(Map<Long, Integer> table, String what) {
    Integer index = table.get(lexer.smallNumber());
    if (index == null) {
      throw lexer.error("use of undefined " + what + " '" + lexer.text() + "'");
    }
    lexer.next();
    return index;
  }

  private Operand keywordOperand(Opcode opcode) {
    String keyword = lexer.word.text;
    return switch (keyword) {
      case "half", "bfloat", "float", "double", "fp128" -> typedFloat();
      case "target-flags" -> flagged(opcode);
      case "intrinsic" -> intrinsic();
      case "intpred", "floatpred" -> predicate(keyword.equals("floatpred"));
      case "shufflemask" -> shuffleMask();
      case "lanemask" -> laneMask();
      case "target-index" -> targetIndex();
      case "blockaddress" -> blockAddress();
      case "CustomRegMask" -> registerList(Operand.Kind.CUSTOM_REGISTER_MASK);
      case "liveout" -> registerList(Operand.Kind.LIVE_OUT);
      case "dbg-instr-ref" -> debugReference();
      default -> {
        if (keyword.charAt(0) == 'i'
            && keyword.length() > 1
            && Character.isDigit(keyword.charAt(1))) {
          yield typedInteger();
        } else if (CfiSyntax.isDirective(keyword)) {
          yield Operand.cfi(CfiSyntax.read(lexer, scope.registers));
        }
        RegisterMask mask = RegisterMask.named(keyword);
        if (mask == null) {
          throw lexer.error(
              "isp".indexOf(keyword.charAt(0)) < 0
                  ? "a typed immediate operand should start with one of 'i', 's', or 'p'"
                  : "expected a machine operand");
        }
        lexer.next();
        yield Operand.registerMask(mask);
      }
    };
  }

  /** The common constants are read here, and the rest by the IR reader. */
  private Operand typedInteger() {
    int start = lexer.start;
    int width =
        switch (lexer.word.text) {
          case "i16" -> 16;
          case "i32" -> 32;
          case "i64" -> 64;
          default -> 0;
        };
    lexer.next();
    if (width != 0 && lexer.token == MirLexer.INTEGER && !lexer.overflows) {
      return Operand.constant(TypedConstant.integer(width, immediate().immediate()));
    } else if (lexer.token != MirLexer.INTEGER && !lexer.isWord("true") && !lexer.isWord("false")) {
      throw lexer.error("expected an integer literal");
    }
    lexer.seek(start);
    return irConstant();
  }

  private Operand typedFloat() {
    if ("0123456789+-f".indexOf(lexer.peek()) < 0) {
      lexer.next();
      throw lexer.error("expected a floating point literal");
    }
    return irConstant();
  }

  private Operand irConstant() {
    int start = lexer.start;
    if (!(scope.ir.constant(lexer.rest()) instanceof IrConstant constant)
        || (constant.kind() != IrConstant.Kind.INTEGER
            && constant.kind() != IrConstant.Kind.FLOAT)) {
      throw lexer.errorAt(start, "expected a floating point literal");
    }
    lexer.seek(scope.ir.end());
    return Operand.constant(TypedConstant.of(constant.type(), constant.bits()));
  }

  private Operand flagged(Opcode opcode) {
    open();
    if (lexer.token != MirLexer.WORD) {
      throw lexer.error("expected the name of the target flag");
    }
    TargetFlag flag = TargetFlag.named(lexer.word.text);
    if (flag == null) {
      throw lexer.error("use of undefined target flag '" + lexer.word.text + "'");
    }
    lexer.next();
    lexer.expect(')');
    if (scope.registers.atOperand()) {
      throw lexer.error("register operands can't have target flags");
    } else if (lexer.isWord("target-flags")) {
      throw lexer.error("expected a machine operand");
    }
    return operand(opcode).setTargetFlag(flag);
  }

  private Operand intrinsic() {
    String syntax = "expected syntax intrinsic(@llvm.whatever)";
    lexer.next();
    lexer.expect('(', syntax);
    Intrinsic intrinsic = Intrinsic.named(lexer.takeName(MirLexer.GLOBAL, syntax));
    lexer.expect(')', "expected ')' to terminate intrinsic name");
    if (intrinsic == null) {
      throw lexer.error("unknown intrinsic name");
    }
    return Operand.intrinsic(intrinsic);
  }

  private Operand predicate(boolean floating) {
    lexer.next();
    lexer.expect('(', "expected syntax intpred(whatever) or floatpred(whatever");
    Predicate predicate =
        lexer.token == MirLexer.WORD ? Predicate.of(lexer.word.text, floating) : null;
    if (predicate == null) {
      throw lexer.error(
          floating ? "invalid floating-point predicate" : "invalid integer predicate");
    }
    lexer.next();
    lexer.expect(')', "predicate should be terminated by ')'.");
    return Operand.predicate(predicate);
  }

  private Operand shuffleMask() {
    lexer.next();
    lexer.expect('(', "expected syntax shufflemask(<integer or undef>*)");
    int[] elements = new int[16];
    int count = 0;
    do {
      if (lexer.token != MirLexer.INTEGER && !lexer.isWord("undef")) {
        throw lexer.error("expected integer constant");
      }
      elements = count < elements.length ? elements : Arrays.copyOf(elements, count * 2);
      elements[count++] = lexer.token == MirLexer.INTEGER ? (int) lexer.number : -1;
      lexer.next();
    } while (lexer.accept(','));
    lexer.expect(')', "shufflemask should be terminated by ')'.");
    if (count < 2) {
      throw lexer.error("shufflemask should have > 1 element");
    }
    return Operand.shuffleMask(Arrays.copyOf(elements, count));
  }

  private Operand laneMask() {
    open();
    long mask = lexer.takeUnsigned("expected a valid lane mask value");
    lexer.expect(')');
    return Operand.laneMask(mask);
  }

  private Operand targetIndex() {
    open();
    if (lexer.token != MirLexer.WORD) {
      throw lexer.error("expected the name of the target index");
    }
    int index = TARGET_INDICES.indexOf(lexer.word.text);
    if (index < 0) {
      throw lexer.error("use of undefined target index '" + lexer.word.text + "'");
    }
    lexer.next();
    lexer.expect(')');
    return Operand.index(Operand.Kind.TARGET_INDEX, index, lexer.offset());
  }

  private Operand blockAddress() {
    open();
    int start = lexer.start;
    if (!(scope.global() instanceof IrFunction function)) {
      throw lexer.errorAt(start, "expected an IR function reference");
    }
    lexer.expect(',');
    LocalValue block = scope.irBlock(function);
    lexer.expect(')');
    return Operand.blockAddress(new BlockAddress(function, block), lexer.offset());
  }

  private Operand registerList(Operand.Kind kind) {
    open();
    Set<PhysicalRegister> registers = new TreeSet<>();
    while (lexer.token != ')') {
      registers.add(scope.registers.physical());
      if (!lexer.accept(',')) {
        break;
      }
    }
    lexer.expect(')');
    return Operand.registerList(kind, List.copyOf(registers));
  }

  private Operand debugReference() {
    String syntax = "expected syntax dbg-instr-ref(<unsigned>, <unsigned>)";
    lexer.next();
    lexer.expect('(', syntax);
    int instruction = (int) lexer.takeUnsigned("expected unsigned integer for instruction index");
    lexer.expect(',', syntax);
    long operand = lexer.takeUnsigned("expected unsigned integer for operand index");
    lexer.expect(')', syntax);
    return Operand.debugReference(instruction, operand);
  }

  /** Steps over a keyword and its opening parenthesis. */
  private void open() {
    lexer.next();
    lexer.expect('(');
  }
}
