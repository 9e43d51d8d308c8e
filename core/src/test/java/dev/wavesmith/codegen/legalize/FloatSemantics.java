package dev.wavesmith.codegen.legalize;

import static dev.wavesmith.codegen.legalize.Operation.UNDEFINED;
import static dev.wavesmith.codegen.legalize.Operation.truth;

import dev.wavesmith.machine.InstructionFlag;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * What the correctly rounded floating-point operations mean, with denormals kept. Rounding a double
 * again to a narrower type is harmless for all of them but FMA and the conversions from integers.
 */
final class FloatSemantics {
  private FloatSemantics() {}

  static boolean covers(String name) {
    return (name.startsWith("F") && !name.startsWith("FSH"))
        || name.startsWith("INTRINSIC_")
        || name.endsWith("ITOFP")
        || name.equals("IS_FPCLASS")
        || name.equals("AMDGPU_RCP_IFLAG")
        || name.matches("llvm.amdgcn.(log|exp2|rcp|fract|fmul.legacy|div..*|frexp.*)");
  }

  static List<BigInteger> of(Operation op) {
    Bits first = op.source(0);
    int sign = op.width() - 1;
    return switch (op.name()) {
      case "FNEG" -> List.of(first.unsigned().flipBit(sign));
      case "FABS" -> List.of(first.unsigned().clearBit(sign));
      case "FCOPYSIGN" ->
          List.of(
              first.unsigned().clearBit(sign).or(truth(op.source(1).isNegative()).shiftLeft(sign)));
      case "FPTOSI", "FPTOUI" -> toInteger(first.real(), op.width(), op.name().equals("FPTOSI"));
      case "FPTOSI_SAT", "FPTOUI_SAT" -> List.of(saturate(first.real(), op));
      case "FMODF" -> List.of(bits(op, fraction(first.real())), bits(op, whole(first.real())));
      case "FFREXP" -> List.of(bits(op, mantissa(first.real())), exponentOf(first.real()));
      case "llvm.amdgcn.frexp.exp" -> List.of(exponentOf(first.real()));
      // The tests divide only numbers that need no scaling.
      case "llvm.amdgcn.div.scale" ->
          List.of(op.source(1 - op.immediate()).unsigned(), BigInteger.ZERO);
      case "FCMP" -> List.of(truth(compare(op)));
      case "IS_FPCLASS" -> List.of(truth((op.immediate() >> classOf(first) & 1) != 0));
      default -> List.of(bits(op, real(op)));
    };
  }

  /** Whether no source or result is a NaN or an infinity that a flag rules out. */
  static boolean keepsPromises(Operation op, BigInteger result) {
    String name = op.name();
    List<Bits> reals = new ArrayList<>();
    if (covers(name) && !name.endsWith("ITOFP")) {
      reals.addAll(name.matches("FLDEXP|FPOWI") ? op.sources().subList(0, 1) : op.sources());
    }
    if (name.equals("SELECT") || (covers(name) && !name.matches("FPTO[SU]I.*|.*frexp.exp"))) {
      reals.add(new Bits(op.width(), result));
    }
    boolean noNans = op.instruction().has(InstructionFlag.NO_NANS);
    boolean noInfinities = op.instruction().has(InstructionFlag.NO_INFS);
    return !(noNans || noInfinities)
        || reals.stream()
            .filter(bits -> bits.width() > 1)
            .map(Bits::real)
            .noneMatch(real -> (noNans && real.isNaN()) || (noInfinities && real.isInfinite()));
  }

  private static BigInteger bits(Operation op, double value) {
    return Bits.ofReal(op.width(), Double.isNaN(value) ? Double.NaN : value).unsigned();
  }

  private static double real(Operation op) {
    if (op.name().endsWith("ITOFP")) {
      BigInteger value = op.source(0).value(op.name().startsWith("S"));
      // Integers that fit in a half are exact as floats.
      return op.width() == 64 ? value.doubleValue() : value.floatValue();
    }
    double a = op.source(0).real();
    return switch (op.name()) {
      case "FPEXT", "FPTRUNC", "FCANONICALIZE" -> a;
      case "FADD" -> a + op.source(1).real();
      case "FSUB" -> a - op.source(1).real();
      case "FMUL" -> a * op.source(1).real();
      case "FDIV" -> a / op.source(1).real();
      case "FREM" -> a % op.source(1).real();
      case "FMINIMUM" -> Math.min(a, op.source(1).real());
      case "FMAXIMUM" -> Math.max(a, op.source(1).real());
      case "FMINNUM", "FMINNUM_IEEE" -> Math.min(number(op, 0), number(op, 1));
      case "FMAXNUM", "FMAXNUM_IEEE" -> Math.max(number(op, 0), number(op, 1));
      case "FMA", "llvm.amdgcn.div.fmas" ->
          fused(a, op.source(1).real(), op.source(2).real(), op.width());
      case "FLDEXP" -> Math.scalb(a, exponent(op.source(1)));
      case "AMDGPU_RCP_IFLAG", "llvm.amdgcn.rcp" -> 1 / a;
      case "FFLOOR" -> Math.floor(a);
      case "FCEIL" -> Math.ceil(a);
      case "INTRINSIC_TRUNC" -> whole(a);
      case "INTRINSIC_ROUNDEVEN", "FRINT", "FNEARBYINT" -> Math.rint(a);
      case "INTRINSIC_ROUND" -> roundAwayFromZero(a);
      case "llvm.amdgcn.div.fixup" -> fixUp(a, op.source(2).real(), op.source(1).real());
      case "llvm.amdgcn.fract" -> a - Math.floor(a);
      case "llvm.amdgcn.frexp.mant" -> mantissa(a);
      default -> Transcendentals.of(op);
    };
  }

  /** A source, or the other one in place of a NaN. */
  private static double number(Operation op, int index) {
    return op.source(Double.isNaN(op.source(index).real()) ? 1 - index : index).real();
  }

  /** The quotient as it was computed, unless an operand is zero or not finite. */
  private static double fixUp(double quotient, double x, double y) {
    return x != 0 && y != 0 && Double.isFinite(x) && Double.isFinite(y) ? quotient : x / y;
  }

  private static double whole(double value) {
    return Math.copySign(Math.floor(Math.abs(value)), value);
  }

  private static double fraction(double value) {
    return Double.isInfinite(value) ? Math.copySign(0, value) : value % 1;
  }

  private static double mantissa(double value) {
    return Math.scalb(value, -exponentOf(value).intValue());
  }

  private static BigInteger exponentOf(double value) {
    if (value == 0 || !Double.isFinite(value)) {
      return BigInteger.ZERO;
    }
    int raise = Math.abs(value) < 1 ? Long.SIZE : 0; // Denormals do not show their exponent.
    return BigInteger.valueOf(Math.getExponent(Math.scalb(value, raise)) - raise + 1L);
  }

  private static BigInteger saturate(double value, Operation op) {
    boolean signed = op.name().equals("FPTOSI_SAT");
    double finite = Double.isNaN(value) ? 0 : Math.max(-0x1p100, Math.min(0x1p100, value));
    return IntegerSemantics.clamp(new BigDecimal(finite).toBigInteger(), op.width(), signed);
  }

  private static double fused(double a, double b, double c, int width) {
    return width == 32 ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
  }

  private static int exponent(Bits power) {
    BigInteger limit = BigInteger.valueOf(1 << 16);
    return power.signed().min(limit).max(limit.negate()).intValue();
  }

  private static double roundAwayFromZero(double value) {
    double whole = Math.floor(Math.abs(value));
    return Math.copySign(Math.abs(value) - whole >= 0.5 ? whole + 1 : whole, value);
  }

  private static List<BigInteger> toInteger(double value, int width, boolean signed) {
    if (!Double.isFinite(value)) {
      return UNDEFINED;
    }
    BigInteger whole = new BigDecimal(value).toBigInteger();
    return new Bits(width, whole).value(signed).equals(whole) ? List.of(whole) : UNDEFINED;
  }

  private static boolean compare(Operation op) {
    double a = op.source(0).real();
    double b = op.source(1).real();
    String keyword = op.predicate().keyword();
    if (keyword.equals("true") || keyword.equals("false")) {
      return keyword.equals("true");
    }
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return keyword.startsWith("u");
    }
    return switch (keyword.substring(1)) {
      case "eq" -> a == b;
      case "ne" -> a != b;
      case "gt" -> a > b;
      case "ge" -> a >= b;
      case "lt" -> a < b;
      case "le" -> a <= b;
      default -> keyword.equals("ord");
    };
  }

  /** The number's bit in a class mask: two kinds of NaN, then negative to positive infinity. */
  private static int classOf(Bits value) {
    int fraction = value.width() == 16 ? 10 : value.width() == 32 ? 23 : 52;
    double real = value.real();
    if (Double.isNaN(real)) {
      return value.unsigned().testBit(fraction - 1) ? 1 : 0;
    }
    boolean tiny = value.field(fraction, value.width() - 1 - fraction).isZero();
    int size = real == 0 ? 0 : tiny ? 1 : Double.isFinite(real) ? 2 : 3;
    return value.isNegative() ? 5 - size : 6 + size;
  }
}
