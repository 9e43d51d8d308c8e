package dev.wavesmith.ir;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A constant other than a global's address. */
public final class IrConstant extends IrValue {
  /** The forms of a constant. */
  public enum Kind {
    INTEGER,
    FLOAT,
    /** {@code zeroinitializer}, {@code null} or {@code none}. */
    ZERO,
    UNDEF,
    POISON,
    /** The elements of a vector, array or structure. */
    AGGREGATE,
    /** An array of bytes written as {@code c"..."}. */
    STRING,
    /** A cast, a {@code getelementptr} or arithmetic on other constants. */
    EXPRESSION
  }

  private final Kind kind;
  private final IrType type;

  /** The keyword and flags of an expression, or all of a constant that is one keyword. */
  private final String words;

  BigInteger bits = BigInteger.ZERO;
  List<IrValue> operands = List.of();
  String text = "";
  @Nullable IrType elementType;

  IrConstant(Kind kind, IrType type, String words) {
    this.kind = kind;
    this.type = type;
    this.words = words;
  }

  /** A value of the type about which nothing is known. */
  public static IrConstant poison(IrType type) {
    return new IrConstant(Kind.POISON, type, "poison");
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public IrType type() {
    return type;
  }

  /** An integer's value as written, or the bits of a floating-point number in its own format. */
  public BigInteger bits() {
    return bits;
  }

  /** The elements of an aggregate or the operands of an expression. */
  public List<IrValue> operands() {
    return operands;
  }

  /** A string's bytes, one to a char, or an expression's keyword. */
  public String text() {
    return text;
  }

  /** The type that a {@code getelementptr} indexes. */
  public @Nullable IrType elementType() {
    return elementType;
  }

  @Override
  public @Nullable IrValue derivedFrom() {
    return kind == Kind.EXPRESSION && keepsObject(text) && !operands.isEmpty()
        ? operands.get(0)
        : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IrConstant constant
        && kind == constant.kind
        && type.equals(constant.type)
        && words.equals(constant.words)
        && bits.equals(constant.bits)
        && text.equals(constant.text)
        && operands.equals(constant.operands)
        && Objects.equals(elementType, constant.elementType);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, words, bits, operands);
  }

  /** The constant as IR spells it, without its type. */
  @Override
  public String toString() {
    return switch (kind) {
      case INTEGER -> type.sizeInBits() == 1 ? Boolean.toString(bits.testBit(0)) : bits.toString();
      case FLOAT -> FloatBits.spell(type, bits);
      case ZERO, UNDEF, POISON -> words;
      case STRING -> "c\"" + IrNames.escape(text) + '"';
      case AGGREGATE ->
          words.isEmpty() ? aggregate() : words + " (" + typed(operands.subList(0, 1)) + ")";
      case EXPRESSION -> operands.isEmpty() ? words : expression();
    };
  }

  private String aggregate() {
    if (type.kind() != IrType.Kind.STRUCT) {
      return type.kind() == IrType.Kind.VECTOR
          ? "<" + typed(operands) + ">"
          : "[" + typed(operands) + "]";
    }
    String body = operands.isEmpty() ? "{}" : "{ " + typed(operands) + " }";
    return type.isPacked() ? "<" + body + ">" : body;
  }

  private String expression() {
    boolean isCast = elementType == null && operands.size() == 1;
    return words
        + " ("
        + (elementType == null ? "" : elementType + ", ")
        + typed(operands)
        + (isCast ? " to " + type : "")
        + ")";
  }

  private static String typed(List<IrValue> values) {
    StringBuilder list = new StringBuilder();
    for (IrValue value : values) {
      list.append(list.isEmpty() ? "" : ", ").append(value.type()).append(' ').append(value);
    }
    return list.toString();
  }
}
