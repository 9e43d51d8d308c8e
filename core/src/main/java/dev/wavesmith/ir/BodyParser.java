package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import dev.wavesmith.ir.IrWord.Keyword;
import dev.wavesmith.ir.IrWord.Shape;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads a function's body. Machine code only names the values and asks where pointers come from, so
 * every instruction is read by one rule: a keyword, then types, values and flags in any order.
 */
final class BodyParser {
  private IrLexer lexer;
  private TypeParser types;
  private ConstantParser constants;
  private MetadataParser metadata;
  private final IrFunction function;

  /** The scopes that the body names, in order. */
  final Set<String> syncScopes = new LinkedHashSet<>();

  private final Map<Long, LocalValue> byWrittenNumber = new HashMap<>();
  private final List<LocalValue> mentioned = new ArrayList<>();

  /** The types that the current instruction has stated. */
  private final List<IrType> stated = new ArrayList<>();

  private long nextNumber;
  private boolean blockEnded;

  /** Up to here the numbers in the text have no gaps, so they are positions. */
  private int gapless;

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
      value = lexer.isNumbered() ? toDefine(lexer.number()) : reference();
      if (value.defined) {
        throw lexer.error("multiple definition of local value named '" + lexer.text() + "'");
      }
      nextNumber = lexer.isNumbered() ? lexer.number() : nextNumber;
      lexer.next();
    } else {
      value = toDefine(nextNumber);
    }
    value.defined = true;
    value.kind = kind;
    if (value.name.isEmpty()) {
      value.writtenNumber = nextNumber;
      gapless += nextNumber++ == gapless && gapless == function.numbered.size() ? 1 : 0;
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

  /**
   * Text that LLVM printed has no gaps in its numbers, so the map holds only forward references.
   */
  private LocalValue toDefine(long number) {
    if (number != gapless || gapless != function.numbered.size()) {
      return numbered(number);
    }
    LocalValue awaited = byWrittenNumber.isEmpty() ? null : byWrittenNumber.remove(number);
    return awaited != null ? awaited : new LocalValue();
  }

  private LocalValue numbered(long number) {
    if (number >= 0 && number < gapless) {
      return function.numbered.get((int) number);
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
  void bodyApart(Span text, IrModule module) {
    MetadataScope scope = new MetadataScope(module.numberedMetadata, new HashMap<>());
    lexer = lexer.fork(text);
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
    blockEnded = true;
    while (!lexer.accept('}')) {
      int start = lexer.start;
      boolean startsBlock = blockEnded || lexer.token == Token.LABEL;
      blockEnded = false;
      LocalValue value =
          startsBlock ? define(LocalValue.Kind.BLOCK, lexer.token == Token.LABEL) : instruction();
      value.start = start;
      value.end = Math.max(start, lexer.previousEnd);
      function.body.add(value);
      if (!value.metadata.isEmpty() || !value.metadataOperands.isEmpty()) {
        function.annotated.add(value);
      }
    }
    for (LocalValue value : mentioned) {
      if (!value.defined) {
        Span use = lexer.source.span(value.start, value.end);
        throw new InputError(use, "use of undefined value '" + use.text() + "'");
      }
    }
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
    Shape shape = lexer.word.shape;
    if (shape == null) {
      throw lexer.error("expected instruction opcode");
    }
    value.opcode = lexer.take();
    if (shape == Shape.CALL ? value.opcode.endsWith("tail") : value.opcode.equals("atomicrmw")) {
      // The next word is a keyword too, but of this instruction.
      String second = lexer.take();
      value.opcode = second.equals("call") ? second : value.opcode;
      if (second.equals("volatile")) {
        lexer.next();
      }
    }
    operands(value, shape);
    blockEnded =
        shape == Shape.TERMINATOR
            || (shape == Shape.CALL
                && (value.opcode.equals("invoke") || value.opcode.equals("callbr")));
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

  private boolean atNextInstruction() {
    return switch (lexer.token) {
      case END, LABEL, DEBUG_RECORD -> true;
      case LOCAL -> lexer.peek() == '=';
      default -> lexer.is('}') || lexer.word.shape != null;
    };
  }

  private void operands(LocalValue instruction, Shape shape) {
    boolean oneType = shape == Shape.ONE_TYPE;
    boolean isPhi = oneType && instruction.opcode.equals("phi");
    instruction.operands = new ArrayList<>(2);
    stated.clear();
    boolean valueMayFollow = false;
    while (true) {
      boolean opensPair = isPhi && lexer.is('[') && !valueMayFollow;
      if (valueMayFollow && atValue()) {
        instruction.operands.add(value(stated.get(stated.size() - 1)));
        valueMayFollow = false;
      } else if (atNextInstruction()) {
        break;
      } else if (lexer.accept(Keyword.METADATA)) {
        instruction.metadataOperands = new ArrayList<>(instruction.metadataOperands);
        instruction.metadataOperands.add(metadata.operand());
      } else if ((!oneType || stated.isEmpty()) && !opensList(instruction) && types.atType()) {
        boolean bare = isPhi || (shape == Shape.BARE_TYPE && stated.isEmpty());
        stated.add(types.type());
        valueMayFollow = !bare && (shape == Shape.CALL || !stated.get(stated.size() - 1).isVoid());
      } else if (lexer.token == Token.METADATA_NAME) {
        instruction.metadata = new LinkedHashMap<>(instruction.metadata);
        instruction.metadata.put(lexer.take(), metadata.node());
      } else if (lexer.accept(Keyword.SYNCSCOPE)) {
        lexer.expect('(');
        syncScopes.add(lexer.take(Token.STRING, "a scope's name"));
        lexer.expect(')');
      } else if (lexer.is(Keyword.ADDRSPACE)) {
        instruction.type = IrType.pointer(types.addressSpace());
      } else if (shape == Shape.LAST_TYPE && lexer.accept(Keyword.TO)) {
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
          shape == Shape.LAST_TYPE ? stated.get(stated.size() - 1) : resultType(instruction);
    }
  }

  /** Whether a bracket here opens a list of cases, labels or operand bundles, and not a type. */
  private boolean opensList(LocalValue instruction) {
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

  private IrType resultType(LocalValue instruction) {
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
