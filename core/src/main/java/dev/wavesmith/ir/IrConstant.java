package dev.wavesmith.ir;

import java.math.BigInteger;
import java.util.List;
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
  private final String spelling;
  BigInteger bits = BigInteger.ZERO;
  List<IrValue> operands = List.of();
  String text = "";
  @Nullable IrType elementType;

  IrConstant(Kind kind, IrType type, String spelling) {
    this.kind = kind;
    this.type = type;
    this.spelling = spelling;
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
    return kind == Kind.EXPRESSION && keepsObject(text) ? operands.get(0) : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IrConstant constant
        && spelling.equals(constant.spelling)
        && type.equals(constant.type);
  }

  @Override
  public int hashCode() {
    return spelling.hashCode();
  }

  /** The constant as IR spells it, without its type. */
  @Override
  public String toString() {
    return spelling;
  }
}
