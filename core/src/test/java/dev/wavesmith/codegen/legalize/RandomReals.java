package dev.wavesmith.codegen.legalize;

import dev.wavesmith.codegen.legalize.Program.Range;
import dev.wavesmith.codegen.legalize.Program.Value;
import dev.wavesmith.machine.LowLevelType;
import java.util.List;

/** Adds one random floating-point operation to a program, with arguments and outputs of its own. */
final class RandomReals {
  private static final List<Integer> WIDTHS = List.of(16, 32, 64);

  /** An exponential multiplies the rounding error of its argument by that argument. */
  private static final int AMPLIFIED_ERROR = 256;

  private final Program program;

  RandomReals(Program program) {
    this.program = program;
  }

  private LowLevelType type(List<Integer> widths) {
    return LowLevelType.scalar(program.pick(widths)).withCount(1 + program.below(2));
  }

  private String pick(String words) {
    return program.pick(List.of("", "", "", "nnan ", "ninf ", "nnan ninf "))
        + "G_"
        + program.pick(List.of(words.split(" ", -1)));
  }

  private Value real(LowLevelType type) {
    return program.below(5) == 0 ? program.realConstant(type) : program.argument(type, Range.REALS);
  }

  /** An operation whose result is exactly defined. */
  void exact() {
    LowLevelType type = type(WIDTHS);
    LowLevelType integer = type.withElementBits(program.pick(List.of(8, 16, 32, 33, 64, 64)));
    Value x = real(type);
    switch (program.below(8)) {
      case 0 ->
          program.output(program.add(integer, pick("FPTOSI FPTOUI FPTOSI_SAT FPTOUI_SAT"), x));
      case 1 ->
          program.output(
              program.add(type.withElementBits(1), "G_IS_FPCLASS", x, program.below(1024)));
      case 2 ->
          program.add(List.of(type, type), pick("FMODF"), x).forEach(v -> program.outputReal(v, 0));
      default -> program.outputReal(exactReal(x, program.argument(integer, Range.INTEGERS)), 0);
    }
  }

  private Value exactReal(Value x, Value integer) {
    LowLevelType type = x.type();
    LowLevelType second = type.withElementBits(program.pick(WIDTHS));
    int growth = second.bits() - type.bits();
    return switch (program.below(10)) {
      case 0 ->
          program.add(second, growth == 0 ? "G_FNEG" : growth > 0 ? "G_FPEXT" : "G_FPTRUNC", x);
      case 1 -> program.add(type, pick("SITOFP UITOFP"), integer);
      case 2, 3 ->
          program.add(
              type, pick("INTRINSIC_TRUNC INTRINSIC_ROUND FFLOOR FCEIL FRINT FNEARBYINT"), x);
      case 4 -> program.add(type, "G_FCOPYSIGN", x, real(second));
      case 5 -> program.add(type, pick("FLDEXP"), x, integer);
      case 6 -> program.add(type, pick("FMA"), x, real(type), real(type));
      case 7 -> program.add(type, pick("FMINIMUM FMAXIMUM FMINNUM FMAXNUM"), x, real(type));
      default -> program.add(type, pick("FADD FSUB FMUL FREM FREM"), x, real(type));
    };
  }

  /** A logarithm, an exponential or a power, which may be some steps off. */
  void approximate() {
    LowLevelType type = type(WIDTHS);
    Value x = real(type);
    if (type.elementBits() == 64) {
      program.outputReal(program.add(type, pick("FEXP FEXP2 FEXP10"), x), 2);
      return;
    }
    boolean single = type.elementBits() == 32;
    if (single && program.below(4) == 0) {
      x = program.add(type, "G_FPEXT", real(type.withElementBits(16)));
    }
    int amplified = single ? AMPLIFIED_ERROR : 1;
    switch (program.below(single ? 6 : 4)) {
      case 0 -> program.outputReal(program.add(type, pick("FLOG FLOG2 FLOG10"), x), 2);
      case 1 -> program.outputReal(program.add(type, pick("FEXP FEXP2 FEXP10"), x), 2);
      case 2 -> program.outputReal(program.add(type, pick("FPOW"), x, real(type)), amplified);
      case 3 -> {
        Value exponent = program.argument(LowLevelType.S32, Range.INTEGERS);
        program.outputReal(program.add(type, pick("FPOWI"), x, exponent), amplified);
      }
      case 4 -> program.outputReal(program.add(type, "afn " + pick("FLOG FLOG10"), x), 4);
      default -> program.outputReal(program.add(type, "afn " + pick("FEXP FEXP10"), x), amplified);
    }
  }
}
