package dev.wavesmith.machine.text;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.machine.AtomicOrdering;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryBase.Kind;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.MemoryOperand.Annotations;
import dev.wavesmith.machine.MemoryOperand.Atomicity;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one parenthesised memory operand. */
final class MemoryOperandParser {
  /** The flags' spellings, each at the position of its bit in {@link MemoryOperand}. */
  static final List<String> FLAGS =
      List.of(
          "load",
          "store",
          "volatile",
          "non-temporal",
          "dereferenceable",
          "invariant",
          "\"amdgpu-noclobber\"",
          "\"amdgpu-last-use\"",
          "\"amdgpu-cooperative\"",
          "\"amdgpu-thread-private\"");

  /** The kinds of metadata, in the order of the components of {@link Annotations}. */
  static final List<String> ANNOTATIONS =
      List.of("tbaa", "alias.scope", "noalias", "noalias.addrspace", "range");

  private static final long MAX_BYTES = 1 << 27;

  private final FunctionScope scope;
  private final MirLexer lexer;

  MemoryOperandParser(FunctionScope scope) {
    this.scope = scope;
    lexer = scope.lexer;
  }

  MemoryOperand read() {
    lexer.expect('(');
    int flags = flags();
    Atomicity atomicity = atomicity();
    LowLevelType type = size();
    MemoryBase base = MemoryBase.UNKNOWN;
    long offset = 0;
    if (lexer.token == MirLexer.WORD) {
      String preposition = preposition(flags);
      if (!lexer.acceptWord(preposition)) {
        throw lexer.error("expected '" + preposition + "'");
      }
      base = base();
      offset = lexer.offset();
    }
    long alignment =
        type == null || type.bytes() <= 1 ? 1 : Long.highestOneBit(type.bytes() - 1L) << 1;
    int addressSpace = addressSpaceOf(base);
    @Nullable Metadata[] nodes = null;
    while (lexer.accept(',')) {
      if (lexer.isWord("align") || lexer.isWord("basealign")) {
        boolean ofAddress = lexer.isWord("align");
        alignment = alignment(lexer);
        if (ofAddress && (offset & (alignment - 1)) != 0) {
          throw lexer.error("specified alignment is more aligned than offset");
        }
      } else if (lexer.acceptWord("addrspace")) {
        addressSpace = (int) lexer.takeUnsigned("expected an integer literal after 'addrspace'");
      } else if (lexer.token == MirLexer.METADATA_WORD && ANNOTATIONS.contains(lexer.word.text)) {
        nodes = nodes == null ? new Metadata[ANNOTATIONS.size()] : nodes;
        nodes[ANNOTATIONS.indexOf(lexer.takeName(lexer.token, ""))] = scope.metadata();
      } else {
        throw lexer.error(
            "expected 'align' or '!tbaa' or '!alias.scope' or '!noalias' or '!range' or '!noalias.addrspace'");
      }
    }
    lexer.expect(')');
    Annotations annotations =
        nodes == null
            ? Annotations.NONE
            : new Annotations(nodes[0], nodes[1], nodes[2], nodes[3], nodes[4]);
    return new MemoryOperand(
        flags, type, base, offset, alignment, addressSpace, atomicity, annotations);
  }

  static String preposition(int flags) {
    return (flags & MemoryOperand.STORE) == 0
        ? "from"
        : (flags & MemoryOperand.LOAD) == 0 ? "into" : "on";
  }

  /** Reads a keyword such as {@code align} and the power of two after it. */
  static long alignment(MirLexer lexer) {
    lexer.next();
    long alignment = lexer.takeUnsigned("expected an integer literal after 'align'");
    if (Long.bitCount(alignment) != 1) {
      throw lexer.error("expected a power-of-2 literal after 'align'");
    }
    return alignment;
  }

  private int flags() {
    int flags = 0;
    while (!lexer.isWord("load") && !lexer.isWord("store")) {
      boolean quoted = lexer.token == MirLexer.STRING;
      int bit =
          quoted || lexer.token == MirLexer.WORD
              ? FLAGS.indexOf(quoted ? lexer.text() : lexer.word.text)
              : -1;
      if (bit < 0) {
        throw lexer.error(
            quoted
                ? "use of undefined target MMO flag '" + lexer.word.text + "'"
                : "expected 'load' or 'store' memory operation");
      } else if ((flags & 1 << bit) != 0) {
        throw lexer.error("duplicate '" + lexer.word.text + "' memory operand flag");
      }
      flags |= 1 << bit;
      lexer.next();
    }
    flags |= lexer.acceptWord("load") ? MemoryOperand.LOAD : 0;
    return flags | (lexer.acceptWord("store") ? MemoryOperand.STORE : 0);
  }

  private Atomicity atomicity() {
    if (lexer.token != MirLexer.WORD) {
      return Atomicity.NONE;
    }
    String syncScope = "";
    if (lexer.acceptWord("syncscope")) {
      lexer.expect('(', "expected '(' in syncscope");
      syncScope = lexer.takeName(MirLexer.STRING, "expected string constant");
      lexer.expect(')', "expected ')' in syncscope");
      scope.syncScopes.add(syncScope);
    }
    return new Atomicity(syncScope, ordering(), ordering());
  }

  private AtomicOrdering ordering() {
    if (lexer.token != MirLexer.WORD || lexer.isWord("unknown-size")) {
      return AtomicOrdering.NOT_ATOMIC;
    }
    for (AtomicOrdering ordering : AtomicOrdering.values()) {
      if (ordering != AtomicOrdering.NOT_ATOMIC && lexer.acceptWord(ordering.keyword())) {
        return ordering;
      }
    }
    throw lexer.error("expected an atomic scope, ordering or a size specification");
  }

  private @Nullable LowLevelType size() {
    if (lexer.accept('(')) {
      LowLevelType type = scope.registers.type();
      lexer.expect(')');
      return type;
    } else if (lexer.acceptWord("unknown-size")) {
      return null;
    } else if (lexer.token == MirLexer.INTEGER && lexer.number >= MAX_BYTES) {
      throw lexer.error("invalid size for scalar type");
    }
    return LowLevelType.scalar(
        8
            * (int)
                lexer.takeUnsigned(
                    "expected memory LLT, the size integer literal or 'unknown-size' after memory operation"));
  }

  private MemoryBase base() {
    int start = lexer.start;
    return switch (lexer.token) {
      case MirLexer.STACK_OBJECT, MirLexer.FIXED_STACK_OBJECT -> MemoryBase.of(scope.stackObject());
      case MirLexer.GLOBAL -> MemoryBase.of(scope.global());
      case MirLexer.IR_VALUE -> pointer(scope.local(scope.function.ir()), start);
      case MirLexer.QUOTED_IR -> {
        IrValue constant = scope.ir.constant(lexer.span(start + 1, lexer.end - 1));
        lexer.next();
        yield pointer(constant, start);
      }
      default -> pseudoBase();
    };
  }

  private MemoryBase pointer(IrValue value, int start) {
    if (value.type().kind() != IrType.Kind.POINTER && value.type().kind() != IrType.Kind.UNSIZED) {
      throw lexer.errorAt(start, "expected a pointer IR value");
    }
    return MemoryBase.of(value);
  }

  private MemoryBase pseudoBase() {
    int start = lexer.start;
    String expected = "expected an IR value reference";
    return switch (lexer.takeName(MirLexer.WORD, expected)) {
      case "unknown-address" -> MemoryBase.UNKNOWN;
      case "stack" -> MemoryBase.of(Kind.STACK);
      case "got" -> MemoryBase.of(Kind.GOT);
      case "jump-table" -> MemoryBase.of(Kind.JUMP_TABLE);
      case "constant-pool" -> MemoryBase.of(Kind.CONSTANT_POOL);
      case "custom" -> new MemoryBase(Kind.CUSTOM, null, null, customName());
      case "call-entry" ->
          lexer.token == MirLexer.GLOBAL
              ? new MemoryBase(Kind.CALL_ENTRY, scope.global(), null, "")
              : new MemoryBase(
                  Kind.CALL_ENTRY,
                  null,
                  null,
                  lexer.takeName(
                      MirLexer.EXTERNAL_SYMBOL,
                      "expected a global value or an external symbol after 'call-entry'"));
      default -> throw lexer.errorAt(start, expected);
    };
  }

  /** The name of a target's own kind of memory, which older releases did not quote. */
  private String customName() {
    return lexer.takeName(
        lexer.token == MirLexer.WORD ? MirLexer.WORD : MirLexer.STRING, "expected string constant");
  }

  private static int addressSpaceOf(MemoryBase base) {
    return switch (base.kind()) {
      case IR_VALUE -> Objects.requireNonNull(base.value()).type().addressSpace();
      case STACK, STACK_OBJECT -> AddressSpace.PRIVATE;
      case GOT, JUMP_TABLE, CONSTANT_POOL, CALL_ENTRY -> AddressSpace.CONSTANT;
      case UNKNOWN, CUSTOM -> AddressSpace.FLAT;
    };
  }
}
