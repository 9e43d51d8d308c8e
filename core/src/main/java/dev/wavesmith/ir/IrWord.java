package dev.wavesmith.ir;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A bare word of IR with all that it can mean, which is worked out once and not at each use. */
final class IrWord {
  /** What sets groups of instructions apart when they are read. */
  enum Shape {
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

  /** The words that parsers look for after every type or operand. */
  enum Keyword {
    PTR,
    TARGET,
    ADDRSPACE,
    METADATA,
    SYNCSCOPE,
    TO,
    OTHER
  }

  private static final int MAX_INTEGER_BITS = 1 << 23;
  private static final Set<String> CONSTANTS =
      Set.of(
          "true",
          "false",
          "null",
          "none",
          "zeroinitializer",
          "undef",
          "poison",
          "c",
          "splat",
          "blockaddress",
          "dso_local_equivalent",
          "no_cfi");
  private static final Set<String> EXPRESSIONS =
      Set.of(
          "getelementptr",
          "bitcast",
          "addrspacecast",
          "inttoptr",
          "ptrtoint",
          "ptrtoaddr",
          "trunc",
          "add",
          "sub",
          "mul",
          "xor",
          "extractelement",
          "insertelement",
          "shufflevector");

  /** Stands for any token that is no word. */
  static final IrWord NONE = new IrWord(new byte[0]);

  final byte[] bytes;
  final String text;
  final Keyword keyword;

  /** How the instruction of this name is read, if there is one. */
  final @Nullable Shape shape;

  /** The type of this name, if the word alone is one. */
  final @Nullable IrType type;

  final boolean isHexInteger;
  final boolean isFloat;
  final boolean startsConstant;

  IrWord(byte[] bytes) {
    this.bytes = bytes;
    text = new String(bytes, StandardCharsets.ISO_8859_1);
    keyword = keywordOf(text);
    shape = shapeOf(text);
    type = typeOf(text);
    isHexInteger = text.startsWith("u0x") || text.startsWith("s0x");
    isFloat = FloatLiteral.isWord(text);
    startsConstant =
        isHexInteger || isFloat || CONSTANTS.contains(text) || EXPRESSIONS.contains(text);
  }

  private static Keyword keywordOf(String word) {
    return switch (word) {
      case "ptr" -> Keyword.PTR;
      case "target" -> Keyword.TARGET;
      case "addrspace" -> Keyword.ADDRSPACE;
      case "metadata" -> Keyword.METADATA;
      case "syncscope" -> Keyword.SYNCSCOPE;
      case "to" -> Keyword.TO;
      default -> Keyword.OTHER;
    };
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

  private static @Nullable IrType typeOf(String word) {
    return switch (word) {
      case "void" -> IrType.VOID;
      case "half" -> IrType.HALF;
      case "bfloat" -> IrType.BFLOAT;
      case "float" -> IrType.FLOAT;
      case "double" -> IrType.DOUBLE;
      case "fp128" -> IrType.floating(word, 128);
      case "label", "metadata", "token" -> IrType.unsized(word);
      default -> integer(word);
    };
  }

  private static @Nullable IrType integer(String word) {
    if (word.length() < 2 || word.length() > 8 || word.charAt(0) != 'i') {
      return null;
    }
    int bits = 0;
    for (int i = 1; i < word.length(); i++) {
      if (!Character.isDigit(word.charAt(i))) {
        return null;
      }
      bits = bits * 10 + word.charAt(i) - '0';
    }
    return bits == 0 || bits > MAX_INTEGER_BITS ? null : IrType.integer(bits);
  }
}
