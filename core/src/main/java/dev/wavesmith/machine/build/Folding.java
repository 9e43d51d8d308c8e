package dev.wavesmith.machine.build;

import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CTLZ;
import static dev.wavesmith.isa.opcode.Op.G_CTTZ;
import static dev.wavesmith.isa.opcode.Op.G_FADD;
import static dev.wavesmith.isa.opcode.Op.G_FCOPYSIGN;
import static dev.wavesmith.isa.opcode.Op.G_FDIV;
import static dev.wavesmith.isa.opcode.Op.G_FMAXIMUM;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINIMUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_FREM;
import static dev.wavesmith.isa.opcode.Op.G_FSUB;
import static dev.wavesmith.isa.opcode.Op.G_ICMP;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_MUL;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_PTR_ADD;
import static dev.wavesmith.isa.opcode.Op.G_SDIV;
import static dev.wavesmith.isa.opcode.Op.G_SEXT_INREG;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_SITOFP;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_SREM;
import static dev.wavesmith.isa.opcode.Op.G_SUB;
import static dev.wavesmith.isa.opcode.Op.G_UDIV;
import static dev.wavesmith.isa.opcode.Op.G_UITOFP;
import static dev.wavesmith.isa.opcode.Op.G_UMAX;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_UREM;
import static dev.wavesmith.isa.opcode.Op.G_XOR;

import dev.wavesmith.ir.IrType;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Computes the operations that the builder folds when their sources are constants. */
final class Folding {
  private Folding() {}

  /** The constant for each element of the result, or null if the operation has to be built. */
  static @Nullable List<TypedConstant> fold(int opcode, LowLevelType result, Operand[] sources) {
    if (!isFolded(opcode, result)) {
      return null;
    }
    int first = opcode == G_ICMP ? 1 : 0;
    VirtualRegister left = sources[first].requireVirtual();
    VirtualRegister right = Objects.requireNonNullElse(sources[sources.length - 1].virtual(), left);
    List<TypedConstant> elements = null;
    for (int i = 0; i < result.count(); i++) {
      TypedConstant x = element(opcode, left, i);
      TypedConstant y = x == null ? null : element(opcode, right, i);
      TypedConstant value =
          x == null || y == null ? null : compute(opcode, result.elementBits(), x, y, sources);
      if (value == null) {
        return null;
      }
      elements = elements == null ? new ArrayList<>() : elements;
      elements.add(value);
    }
    return elements;
  }

  private static boolean isFolded(int opcode, LowLevelType result) {
    return switch (opcode) {
      case G_PTR_ADD -> Types.isIntegral(result);
      case G_ICMP, G_CTLZ, G_CTTZ -> true;
      case G_SEXT_INREG, G_SITOFP, G_UITOFP -> !result.isVector();
      default -> isIntegerArithmetic(opcode) || (isFloatArithmetic(opcode) && !result.isVector());
    };
  }

  private static boolean isIntegerArithmetic(int opcode) {
    return switch (opcode) {
      case G_ADD,
          G_PTR_ADD,
          G_SUB,
          G_MUL,
          G_AND,
          G_OR,
          G_XOR,
          G_SHL,
          G_LSHR,
          G_ASHR,
          G_UDIV,
          G_SDIV,
          G_UREM,
          G_SREM,
          G_SMIN,
          G_SMAX,
          G_UMIN,
          G_UMAX ->
          true;
      default -> false;
    };
  }

  private static boolean isFloatArithmetic(int opcode) {
    return switch (opcode) {
      case G_FADD,
          G_FSUB,
          G_FMUL,
          G_FDIV,
          G_FREM,
          G_FMINNUM,
          G_FMAXNUM,
          G_FMINIMUM,
          G_FMAXIMUM,
          G_FCOPYSIGN ->
          true;
      default -> false;
    };
  }

  private static @Nullable TypedConstant element(int opcode, VirtualRegister source, int index) {
    VirtualRegister value = source;
    if (source.genericType().isVector()) {
      MachineInstruction vector = Values.definedBy(G_BUILD_VECTOR, source);
      if (vector == null) {
        return null;
      }
      value = vector.reg(1 + index);
    }
    TypedConstant integer = isFloatArithmetic(opcode) ? null : Values.directConstant(value);
    boolean takesFloats = isFloatArithmetic(opcode) || isIntegerArithmetic(opcode);
    return integer == null && takesFloats ? Values.directFloat(value) : integer;
  }

  private static @Nullable TypedConstant compute(
      int opcode, int bits, TypedConstant x, TypedConstant y, Operand[] sources) {
    if (isFloatArithmetic(opcode)) {
      return bits > Double.SIZE
          ? null
          : TypedConstant.floating(x.type(), floating(opcode, x.doubleValue(), y.doubleValue()));
    }
    BigInteger value =
        switch (opcode) {
          case G_SITOFP -> x.signed();
          case G_UITOFP -> x.unsigned();
          case G_ICMP -> holds(sources[0].predicate(), x, y) ? BigInteger.ONE : BigInteger.ZERO;
          case G_CTLZ -> BigInteger.valueOf(x.width() - x.unsigned().bitLength());
          case G_CTTZ ->
              BigInteger.valueOf(
                  x.signed().signum() == 0 ? x.width() : x.signed().getLowestSetBit());
          case G_SEXT_INREG ->
              TypedConstant.of(IrType.integer((int) sources[1].immediate()), x.signed()).signed();
          default -> integer(opcode, x, y);
        };
    if (value == null) {
      return null;
    }
    if (opcode == G_SITOFP || opcode == G_UITOFP) {
      return !Types.hasIeee(bits)
          ? null
          : TypedConstant.floating(
              Types.ieee(bits), bits == Float.SIZE ? value.floatValue() : value.doubleValue());
    }
    return TypedConstant.of(IrType.integer(bits), value);
  }

  private static @Nullable BigInteger integer(int opcode, TypedConstant x, TypedConstant y) {
    int shift = y.unsigned().min(BigInteger.valueOf(x.width())).intValue();
    boolean byZero = y.signed().signum() == 0;
    return switch (opcode) {
      case G_ADD, G_PTR_ADD -> x.signed().add(y.signed());
      case G_SUB -> x.signed().subtract(y.signed());
      case G_MUL -> x.signed().multiply(y.signed());
      case G_AND -> x.signed().and(y.signed());
      case G_OR -> x.signed().or(y.signed());
      case G_XOR -> x.signed().xor(y.signed());
      case G_SHL -> x.signed().shiftLeft(shift);
      case G_LSHR -> x.unsigned().shiftRight(shift);
      case G_ASHR -> x.signed().shiftRight(shift);
      case G_UDIV -> byZero ? null : x.unsigned().divide(y.unsigned());
      case G_SDIV -> byZero ? null : x.signed().divide(y.signed());
      case G_UREM -> byZero ? null : x.unsigned().remainder(y.unsigned());
      case G_SREM -> byZero ? null : x.signed().remainder(y.signed());
      case G_SMIN -> x.signed().min(y.signed());
      case G_SMAX -> x.signed().max(y.signed());
      case G_UMIN -> x.unsigned().min(y.unsigned());
      default -> x.unsigned().max(y.unsigned());
    };
  }

  private static double floating(int opcode, double x, double y) {
    double value =
        switch (opcode) {
          case G_FADD -> x + y;
          case G_FSUB -> x - y;
          case G_FMUL -> x * y;
          case G_FDIV -> x / y;
          case G_FREM -> x % y;
          case G_FMINNUM -> Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.min(x, y);
          case G_FMAXNUM -> Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.max(x, y);
          case G_FMINIMUM -> Math.min(x, y);
          case G_FMAXIMUM -> Math.max(x, y);
          default -> Math.copySign(x, y);
        };
    // The sign of a new NaN would otherwise depend on the host.
    return Double.isNaN(value) && !Double.isNaN(x) && !Double.isNaN(y) ? Double.NaN : value;
  }

  private static boolean holds(Predicate predicate, TypedConstant x, TypedConstant y) {
    int order =
        predicate.isSigned()
            ? x.signed().compareTo(y.signed())
            : x.unsigned().compareTo(y.unsigned());
    return switch (predicate) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      default -> order <= 0;
    };
  }
}
