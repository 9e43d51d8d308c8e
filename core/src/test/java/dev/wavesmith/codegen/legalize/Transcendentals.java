package dev.wavesmith.codegen.legalize;

/**
 * What logarithms, exponentials and powers mean. The GPU's own are modelled as exact, except that
 * in single precision they take and give no denormals.
 */
final class Transcendentals {
  private Transcendentals() {}

  static double of(Operation op) {
    double a = op.source(0).real();
    return switch (op.name()) {
      case "FLOG" -> Math.log(a);
      case "FLOG2" -> Math.log(a) / Math.log(2);
      case "FLOG10" -> Math.log10(a);
      case "FEXP" -> Math.exp(a);
      case "FEXP2" -> Math.pow(2, a);
      case "FEXP10" -> Math.pow(10, a);
      case "FPOW" -> power(a, op.source(1).real());
      case "FPOWI" -> power(a, op.source(1).signed().doubleValue());
      case "llvm.amdgcn.log" -> Math.log(flushed(a)) / Math.log(2);
      case "llvm.amdgcn.exp2" -> flushed(Math.pow(2, a));
      case "llvm.amdgcn.fmul.legacy" ->
          a == 0 || op.source(1).real() == 0 ? 0 : a * op.source(1).real();
      default -> throw new AssertionError("the evaluator does not know " + op.name());
    };
  }

  /** C's pow gives 1 in two cases where Java's gives a NaN. */
  private static double power(double base, double exponent) {
    return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
  }

  private static double flushed(double value) {
    return Math.abs(value) < Float.MIN_NORMAL ? Math.copySign(0, value) : value;
  }
}
