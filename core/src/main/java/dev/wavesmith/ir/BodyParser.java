package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads a function's body. Machine code only names the values and asks where pointers come from, so
 * every instruction is read by one rule: a keyword, then types, values and flags in any order.
 */
final class BodyParser {
  /** Instructions that state one type for all their operands. */
  private static final Set<String> ONE_TYPE =
      Set.of(
          "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or",
          "xor", "fadd", "fsub", "fmul", "fdiv", "frem", "icmp", "fcmp", "phi");

  /** Instructions whose result has the last type that they state. */
  private static final Set<String> LAST_TYPE =
      Set.of(
          "trunc",
          "zext",
          "sext",
          "fptrunc",
          "fpext",
          "fptoui",
          "fptosi",
          "uitofp",
          "sitofp",
          "ptrtoint",
          "ptrtoaddr",
          "inttoptr",
          "bitcast",
          "addrspacecast",
          "select",
          "atomicrmw",
          "va_arg");

  private static final Set<String> NO_RESULT =
      Set.of("ret", "br", "switch", "indirectbr", "unreachable", "resume", "store", "fence");
  private static final Set<String> CALLS = Set.of("call", "invoke", "callbr");
  private static final Set<String> OTHERS =
      Set.of(
          "alloca",
          "load",
          "cmpxchg",
          "getelementptr",
          "fneg",
          "freeze",
          "extractelement",
          "insertelement",
          "shufflevector",
          "extractvalue",
          "insertvalue",
          "landingpad",
          "tail",
          "musttail",
          "notail");

  private final IrLexer lexer;
  private final TypeParser types;
  private final ConstantParser constants;
  private final MetadataParser metadata;
  private final IrFunction function;
  private final Map<Long, LocalValue> byWrittenNumber = new HashMap<>();
  private final Map<LocalValue, Span> undefined = new LinkedHashMap<>();
  private long nextNumber;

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
      if (!undefined.containsKey(value)) {
        throw lexer.error("multiple definition of local value named '" + lexer.text() + "'");
      }
      nextNumber = lexer.isNumbered() ? lexer.number() : nextNumber;
      lexer.next();
    } else {
      value = numbered(nextNumber);
    }
    undefined.remove(value);
    value.kind = kind;
    if (value.name.isEmpty()) {
      nextNumber++;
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
    LocalValue value = byWrittenNumber.get(number);
    if (value == null) {
      value = placeholder();
      byWrittenNumber.put(number, value);
    }
    return value;
  }

  private LocalValue placeholder() {
    LocalValue value = new LocalValue();
    undefined.put(value, lexer.source.span(lexer.start, lexer.end));
    return value;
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
      blockEnded = isTerminator(value.opcode);
    }
    if (!undefined.isEmpty()) {
      Span use = undefined.values().iterator().next();
      throw new InputError(use, "use of undefined value '" + use.text() + "'");
    }
  }

  private static boolean isTerminator(String opcode) {
    return (NO_RESULT.contains(opcode) && !opcode.equals("store") && !opcode.equals("fence"))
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
    return named || NO_RESULT.contains(value.opcode) || value.type.isVoid() ? value : number(value);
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
    if (lexer.token != Token.WORD) {
      return false;
    }
    String word = lexer.text();
    return OTHERS.contains(word)
        || NO_RESULT.contains(word)
        || ONE_TYPE.contains(word)
        || CALLS.contains(word)
        || LAST_TYPE.contains(word);
  }

  private boolean atNextInstruction() {
    return switch (lexer.token) {
      case END, LABEL, DEBUG_RECORD -> true;
      case LOCAL -> lexer.peek() == '=';
      default -> lexer.is('}') || atOpcode();
    };
  }

  private void operands(LocalValue instruction) {
    boolean oneType = ONE_TYPE.contains(instruction.opcode);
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
        boolean bare = isPhi || hasBareType(instruction.opcode, stated.size());
        stated.add(types.type());
        valueMayFollow =
            !bare
                && (CALLS.contains(instruction.opcode) || !stated.get(stated.size() - 1).isVoid());
      } else if (lexer.token == Token.METADATA_NAME) {
        instruction.metadata = new LinkedHashMap<>(instruction.metadata);
        instruction.metadata.put(lexer.take(), metadata.node());
      } else if (lexer.is("addrspace")) {
        instruction.type = IrType.pointer(types.addressSpace());
      } else if (LAST_TYPE.contains(instruction.opcode) && lexer.accept("to")) {
        stated.add(types.type());
      } else if (lexer.token == Token.WORD) {
        valueMayFollow &= skipFlag();
      } else {
        valueMayFollow =
            oneType && !stated.isEmpty() && (opensPair || (lexer.is(',') && lexer.peek() != '['));
        lexer.next();
      }
    }
    setResultType(instruction, stated);
  }

  /** Whether a bracket here opens a list of cases, labels or operand bundles, and not a type. */
  private boolean opensList(LocalValue instruction, List<IrType> stated) {
    if (!lexer.is('[') || stated.isEmpty()) {
      return false;
    }
    return !Character.isDigit(lexer.peek()) || instruction.opcode.equals("switch");
  }

  /** Whether the type at this position describes the instruction, and has no value after it. */
  private static boolean hasBareType(String opcode, int position) {
    return position == 0
        && (opcode.equals("alloca")
            || opcode.equals("load")
            || opcode.equals("getelementptr")
            || opcode.equals("landingpad"));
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

  private static void setResultType(LocalValue instruction, List<IrType> stated) {
    if (stated.isEmpty() || NO_RESULT.contains(instruction.opcode)) {
      return;
    }
    IrType first = stated.get(0);
    instruction.elementType = hasBareType(instruction.opcode, 0) ? first : null;
    instruction.type =
        switch (instruction.opcode) {
          case "alloca" -> instruction.type.isVoid() ? IrType.pointer(0) : instruction.type;
          case "getelementptr" -> stated.get(Math.min(1, stated.size() - 1));
          case "icmp", "fcmp" ->
              first.kind() == IrType.Kind.VECTOR
                  ? IrType.vector(first.count(), IrType.integer(1))
                  : IrType.integer(1);
          case "extractelement" -> first.kind() == IrType.Kind.VECTOR ? first.element() : first;
          case "extractvalue", "shufflevector", "cmpxchg" -> IrType.unsized("?");
          default ->
              LAST_TYPE.contains(instruction.opcode)
                  ? stated.get(stated.size() - 1)
                  : first.kind() == IrType.Kind.FUNCTION ? first.element() : first;
        };
  }
}
