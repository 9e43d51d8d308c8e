package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a function's body. Machine code only names the values and asks where pointers come from, so
 * every instruction is read by one rule: a keyword, then types, values and flags in any order.
 */
final class BodyParser {
  /** What sets groups of instructions apart when they are read. */
  private enum Shape {
    /** States one type for all its operands. */
    ONE_TYPE,
    /** Has a result of the last type that it states. */
    LAST_TYPE,
    /** States a type without a value first. */
    BARE_TYPE,
    NO_RESULT,
    /** Ends a block, and has no result. */
    TERMINATOR,
    CALL,
    OTHER
  }

  private IrLexer lexer;
  private TypeParser types;
  private ConstantParser constants;
  private MetadataParser metadata;
  private final IrFunction function;

  /** The scopes that the body names, in order. */
  final Set<String> syncScopes = new LinkedHashSet<>();

  private final Map<Long, LocalValue> byWrittenNumber = new HashMap<>();
  private final List<LocalValue> mentioned = new ArrayList<>();
  private long nextNumber;
  private boolean hasGaps;

  BodyParser(
      IrLexer lexer,
      TypeParser types,
      ConstantParser constants,
      MetadataParser metadata,
      IrFunction function) {
    this.lexer = lexer;
    this.types = types;
    this.constants = constants;
    this.metadata = metadata;
    this.function = function;
  }

  /** Defines the value that the current token names, or the next unnamed one. */
  LocalValue define(LocalValue.Kind kind, boolean isWritten) {
    LocalValue value;
    if (isWritten) {
      value = reference();
      if (value.defined) {
        throw lexer.error("multiple definition of local value named '" + lexer.text() + "'");
      }
      nextNumber = lexer.isNumbered() ? lexer.number() : nextNumber;
      lexer.next();
    } else {
      value = numbered(nextNumber);
    }
    value.defined = true;
    value.kind = kind;
    if (value.name.isEmpty()) {
      hasGaps |= nextNumber++ != function.numbered.size();
      value.slot = function.numbered.size();
      function.numbered.add(value);
    }
    return value;
  }

  private LocalValue reference() {
    if (lexer.isNumbered()) {
      return numbered(lexer.number());
    }
    LocalValue value = function.named.get(lexer.text());
    if (value == null) {
      value = placeholder();
      value.name = lexer.text();
      function.named.put(value.name, value);
    }
    return value;
  }

  private LocalValue numbered(long number) {
    // Text that LLVM printed has no gaps in its numbers, so most values are found by position.
    LocalValue atPosition = function.value(number);
    if (atPosition != null && !hasGaps) {
      return atPosition;
    }
    LocalValue value = byWrittenNumber.get(number);
    if (value == null) {
      value = placeholder();
      byWrittenNumber.put(number, value);
    }
    return value;
  }

  private LocalValue placeholder() {
    LocalValue value = new LocalValue();
    value.start = lexer.start;
    value.end = lexer.end;
    mentioned.add(value);
    return value;
  }

  /** Reads a body that was skipped. It only looks at the module, so threads may do so at once. */
  void bodyApart(Span text, IrModule module, Limits limits) {
    MetadataScope scope = new MetadataScope(module.numberedMetadata, new HashMap<>());
    lexer = new IrLexer(text, limits);
    types = new TypeParser(lexer, module);
    constants = new ConstantParser(lexer, module, types);
    metadata = new MetadataParser(lexer, types, constants, scope);
    body();
    scope.requireAllDefined();
    if (lexer.token != Token.END) {
      throw lexer.error("expected top-level entity");
    }
  }

  void body() {
    lexer.expect('{');
    boolean blockEnded = true;
    while (!lexer.accept('}')) {
      int start = lexer.start;
      boolean startsBlock = blockEnded || lexer.token == Token.LABEL;
      LocalValue value =
          startsBlock ? define(LocalValue.Kind.BLOCK, lexer.token == Token.LABEL) : instruction();
      value.start = start;
      value.end = Math.max(start, lexer.previousEnd);
      function.body.add(value);
      if (!value.metadata.isEmpty() || !value.metadataOperands.isEmpty()) {
        function.annotated.add(value);
      }
      blockEnded = isTerminator(value.opcode);
    }
    for (LocalValue value : mentioned) {
      if (!value.defined) {
        Span use = lexer.source.span(value.start, value.end);
        throw new InputError(use, "use of undefined value '" + use.text() + "'");
      }
    }
  }

  private static @Nullable Shape shapeOf(String opcode) {
    return switch (opcode) {
      case "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr" ->
          Shape.ONE_TYPE;
      case "and", "or", "xor", "fadd", "fsub", "fmul", "fdiv", "frem", "icmp", "fcmp", "phi" ->
          Shape.ONE_TYPE;
      case "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp" ->
          Shape.LAST_TYPE;
      case "ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast" -> Shape.LAST_TYPE;
      case "select", "atomicrmw", "va_arg" -> Shape.LAST_TYPE;
      case "alloca", "load", "getelementptr", "landingpad" -> Shape.BARE_TYPE;
      case "store", "fence" -> Shape.NO_RESULT;
      case "ret", "br", "switch", "indirectbr", "unreachable", "resume" -> Shape.TERMINATOR;
      case "call", "invoke", "callbr", "tail", "musttail", "notail" -> Shape.CALL;
      case "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue" ->
          Shape.OTHER;
      case "cmpxchg", "fneg", "freeze" -> Shape.OTHER;
      default -> null;
    };
  }

  private static boolean isTerminator(String opcode) {
    return shapeOf(opcode) == Shape.TERMINATOR
        || opcode.equals("invoke")
        || opcode.equals("callbr");
  }

  private LocalValue instruction() {
    if (lexer.token == Token.DEBUG_RECORD) {
      return debugRecord();
    }
    boolean named = lexer.token == Token.LOCAL;
    LocalValue value = named ? define(LocalValue.Kind.INSTRUCTION, true) : new LocalValue();
    if (named) {
      lexer.expect('=');
    }
    if (!atOpcode()) {
      throw lexer.error("expected instruction opcode");
    }
    value.opcode = lexer.take();
    if (value.opcode.endsWith("tail") || value.opcode.equals("atomicrmw")) {
      // The next word is a keyword too, but of this instruction.
      String second = lexer.take();
      value.opcode = second.equals("call") ? second : value.opcode;
      if (second.equals("volatile")) {
        lexer.next();
      }
    }
    operands(value);
    return named || value.type.isVoid() ? value : number(value);
  }

  /** A result without a name still takes a number. */
  private LocalValue number(LocalValue read) {
    LocalValue value = define(LocalValue.Kind.INSTRUCTION, false);
    value.opcode = read.opcode;
    value.type = read.type;
    value.operands = read.operands;
    value.elementType = read.elementType;
    value.metadata = read.metadata;
    value.metadataOperands = read.metadataOperands;
    return value;
  }

  private LocalValue debugRecord() {
    LocalValue value = new LocalValue();
    value.opcode = "#" + lexer.take();
    value.metadataOperands = new ArrayList<>();
    lexer.expect('(');
    do {
      value.metadataOperands.add(metadata.operand());
    } while (lexer.accept(','));
    lexer.expect(')');
    return value;
  }

  private boolean atOpcode() {
    return lexer.token == Token.WORD && shapeOf(lexer.text()) != null;
  }

  private boolean atNextInstruction() {
    return switch (lexer.token) {
      case END, LABEL, DEBUG_RECORD -> true;
      case LOCAL -> lexer.peek() == '=';
      default -> lexer.is('}') || atOpcode();
    };
  }

  private void operands(LocalValue instruction) {
    Shape shape = shapeOf(instruction.opcode);
    boolean oneType = shape == Shape.ONE_TYPE;
    boolean isPhi = instruction.opcode.equals("phi");
    instruction.operands = new ArrayList<>(2);
    List<IrType> stated = new ArrayList<>(2);
    boolean valueMayFollow = false;
    while (true) {
      boolean opensPair = isPhi && lexer.is('[') && !valueMayFollow;
      if (valueMayFollow && atValue()) {
        instruction.operands.add(value(stated.get(stated.size() - 1)));
        valueMayFollow = false;
      } else if (atNextInstruction()) {
        break;
      } else if (lexer.accept("metadata")) {
        instruction.metadataOperands = new ArrayList<>(instruction.metadataOperands);
        instruction.metadataOperands.add(metadata.operand());
      } else if ((!oneType || stated.isEmpty())
          && !opensList(instruction, stated)
          && types.atType()) {
        boolean bare = isPhi || (shape == Shape.BARE_TYPE && stated.isEmpty());
        stated.add(types.type());
        valueMayFollow = !bare && (shape == Shape.CALL || !stated.get(stated.size() - 1).isVoid());
      } else if (lexer.token == Token.METADATA_NAME) {
        instruction.metadata = new LinkedHashMap<>(instruction.metadata);
        instruction.metadata.put(lexer.take(), metadata.node());
      } else if (lexer.accept("syncscope")) {
        lexer.expect('(');
        syncScopes.add(lexer.take(Token.STRING, "a scope's name"));
        lexer.expect(')');
      } else if (lexer.is("addrspace")) {
        instruction.type = IrType.pointer(types.addressSpace());
      } else if (shape == Shape.LAST_TYPE && lexer.accept("to")) {
        stated.add(types.type());
      } else if (lexer.token == Token.WORD) {
        valueMayFollow &= skipFlag();
      } else {
        valueMayFollow =
            oneType && !stated.isEmpty() && (opensPair || (lexer.is(',') && lexer.peek() != '['));
        lexer.next();
      }
    }
    if (!stated.isEmpty() && shape != Shape.NO_RESULT && shape != Shape.TERMINATOR) {
      instruction.elementType = shape == Shape.BARE_TYPE ? stated.get(0) : null;
      instruction.type =
          shape == Shape.LAST_TYPE
              ? stated.get(stated.size() - 1)
              : resultType(instruction, stated);
    }
  }

  /** Whether a bracket here opens a list of cases, labels or operand bundles, and not a type. */
  private boolean opensList(LocalValue instruction, List<IrType> stated) {
    if (!lexer.is('[') || stated.isEmpty()) {
      return false;
    }
    return !Character.isDigit(lexer.peek()) || instruction.opcode.equals("switch");
  }

  /** Skips a flag or an attribute, and says whether the value of the last type may still come. */
  private boolean skipFlag() {
    String word = lexer.take();
    if (lexer.is('(')) {
      lexer.skipBrackets();
    } else if (lexer.token == Token.INTEGER && (word.equals("align") || word.equals("cc"))) {
      lexer.next();
    }
    return !word.equals("asm");
  }

  private boolean atValue() {
    return lexer.token == Token.LOCAL ? lexer.peek() != '=' : constants.atConstant();
  }

  private IrValue value(IrType type) {
    if (lexer.token != Token.LOCAL) {
      return constants.constant(type);
    }
    LocalValue value = reference();
    lexer.next();
    return value;
  }

  private static IrType resultType(LocalValue instruction, List<IrType> stated) {
    IrType first = stated.get(0);
    return switch (instruction.opcode) {
      case "alloca" -> instruction.type.isVoid() ? IrType.pointer(0) : instruction.type;
      case "getelementptr" -> stated.get(Math.min(1, stated.size() - 1));
      case "icmp", "fcmp" ->
          first.kind() == IrType.Kind.VECTOR
              ? IrType.vector(first.count(), IrType.integer(1))
              : IrType.integer(1);
      case "extractelement" -> first.kind() == IrType.Kind.VECTOR ? first.element() : first;
      case "extractvalue", "shufflevector", "cmpxchg" -> IrType.unsized("?");
      default -> first.kind() == IrType.Kind.FUNCTION ? first.element() : first;
    };
  }
}
