package dev.wavesmith.codegen.legalize;

import static dev.wavesmith.codegen.legalize.Operation.UNDEFINED;
import static dev.wavesmith.codegen.legalize.Operation.truth;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineInstruction;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;

/** What the integer operations mean, in unbounded numbers that the caller cuts to size. */
final class IntegerSemantics {
  private static final BigInteger NOT_FOUND = ONE.negate();

  private IntegerSemantics() {}

  static List<BigInteger> of(Operation op) {
    return keepsPromises(op) ? compute(op) : UNDEFINED;
  }

  /** An operation that breaks the promise of one of its flags has no value. */
  private static boolean keepsPromises(Operation op) {
    MachineInstruction mi = op.instruction();
    return switch (op.name()) {
      case "OR" ->
          !mi.has(InstructionFlag.DISJOINT)
              || op.source(0).unsigned().and(op.source(1).unsigned()).signum() == 0;
      case "ADD", "SUB", "MUL" ->
          !(mi.has(InstructionFlag.NO_UNSIGNED_WRAP) && overflows(op, "U"))
              && !(mi.has(InstructionFlag.NO_SIGNED_WRAP) && overflows(op, "S"));
      default -> true;
    };
  }

  private static boolean overflows(Operation op, String sign) {
    Operation checked =
        new Operation(sign + op.name() + "O", op.instruction(), op.width(), op.sources());
    return compute(checked).get(1).signum() != 0;
  }

  private static List<BigInteger> compute(Operation op) {
    // Where an operation comes in both kinds, the signed one starts with S.
    boolean signed = op.name().startsWith("S");
    Bits first = op.source(0);
    BigInteger a = first.value(signed);
    BigInteger b = op.sources().size() > 1 ? op.source(1).value(signed) : ZERO;
    return switch (op.name()) {
      case "TRUNC", "ZEXT", "SEXT" -> List.of(a);
      case "SEXT_INREG" -> List.of(first.field(0, op.immediate()).signed());
      case "AND" -> List.of(a.and(b));
      case "OR" -> List.of(a.or(b));
      case "XOR" -> List.of(a.xor(b));
      case "ADD", "UADDO", "SADDO" -> withOverflow(op, a.add(b), signed);
      case "SUB", "USUBO", "SSUBO" -> withOverflow(op, a.subtract(b), signed);
      case "MUL", "UMULO", "SMULO" -> withOverflow(op, a.multiply(b), signed);
      case "UADDE", "SADDE" -> withOverflow(op, a.add(b).add(op.source(2).unsigned()), signed);
      case "USUBE", "SSUBE" ->
          withOverflow(op, a.subtract(b).subtract(op.source(2).unsigned()), signed);
      case "AMDGPU_MAD_U64_U32" ->
          withOverflow(op, a.multiply(b).add(op.source(2).unsigned()), false);
      case "UADDSAT", "SADDSAT" -> List.of(clamp(a.add(b), op.width(), signed));
      case "USUBSAT", "SSUBSAT" -> List.of(clamp(a.subtract(b), op.width(), signed));
      case "UMULH", "SMULH" -> List.of(a.multiply(b).shiftRight(op.width()));
      case "UDIV", "SDIV", "UDIVREM", "SDIVREM" -> divide(op, a, b, signed);
      case "UREM", "SREM" -> divide(op, a, b, signed).stream().skip(1).toList();
      case "UMIN", "SMIN" -> List.of(a.min(b));
      case "UMAX", "SMAX" -> List.of(a.max(b));
      case "ABDS" -> List.of(first.signed().subtract(op.source(1).signed()).abs());
      case "ABDU" -> List.of(a.subtract(b).abs());
      case "SCMP", "UCMP" -> List.of(BigInteger.valueOf(a.compareTo(b)));
      case "ABS" -> List.of(first.signed().abs());
      case "SELECT" -> List.of(op.source(first.isZero() ? 2 : 1).unsigned());
      case "ICMP" -> List.of(truth(compare(op)));
      case "SHL", "LSHR", "ASHR", "USHLSAT", "SSHLSAT" -> shift(op, signed);
      case "ROTL", "ROTR" -> funnel(op, first, op.source(1));
      case "FSHL", "FSHR" -> funnel(op, op.source(1), op.source(2));
      case "UBFX", "SBFX", "llvm.amdgcn.ubfe" -> field(op, signed);
      case "BSWAP" -> List.of(reverse(first, 8));
      case "BITREVERSE" -> List.of(reverse(first, 1));
      default -> count(op.name(), first);
    };
  }

  private static List<BigInteger> withOverflow(Operation op, BigInteger exact, boolean signed) {
    return List.of(exact, truth(!clamp(exact, op.width(), signed).equals(exact)));
  }

  static BigInteger clamp(BigInteger exact, int width, boolean signed) {
    BigInteger most = Bits.ones(signed ? width - 1 : width);
    return exact.min(most).max(signed ? most.not() : ZERO);
  }

  private static List<BigInteger> divide(Operation op, BigInteger a, BigInteger b, boolean signed) {
    if (b.signum() == 0) {
      return UNDEFINED;
    }
    BigInteger quotient = a.divide(b);
    boolean fits = clamp(quotient, op.width(), signed).equals(quotient);
    return fits ? List.of(quotient, a.remainder(b)) : UNDEFINED;
  }

  private static boolean compare(Operation op) {
    boolean signed = op.predicate().isSigned();
    int order = op.source(0).value(signed).compareTo(op.source(1).value(signed));
    return switch (op.predicate()) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      case ULE, SLE -> order <= 0;
      default -> throw new AssertionError(op.predicate() + " does not compare integers");
    };
  }

  private static List<BigInteger> shift(Operation op, boolean signed) {
    if (!op.source(1).isBelow(op.width())) {
      return UNDEFINED;
    }
    Bits value = op.source(0);
    int amount = op.source(1).unsigned().intValue();
    return List.of(
        switch (op.name()) {
          case "SHL" -> value.unsigned().shiftLeft(amount);
          case "LSHR" -> value.unsigned().shiftRight(amount);
          case "ASHR" -> value.signed().shiftRight(amount);
          default -> clamp(value.value(signed).shiftLeft(amount), op.width(), signed);
        });
  }

  private static List<BigInteger> funnel(Operation op, Bits low, Bits count) {
    int amount = count.unsigned().mod(BigInteger.valueOf(op.width())).intValue();
    BigInteger both = Bits.join(List.of(low, op.source(0))).unsigned();
    return List.of(both.shiftRight(op.name().endsWith("L") ? op.width() - amount : amount));
  }

  private static List<BigInteger> field(Operation op, boolean signed) {
    BigInteger offset = op.source(1).unsigned();
    BigInteger size = op.source(2).unsigned();
    if (size.signum() == 0 || offset.add(size).compareTo(BigInteger.valueOf(op.width())) > 0) {
      return UNDEFINED;
    }
    return List.of(op.source(0).field(offset.intValue(), size.intValue()).value(signed));
  }

  private static BigInteger reverse(Bits value, int unit) {
    List<Bits> parts = value.split(unit);
    Collections.reverse(parts);
    return Bits.join(parts).unsigned();
  }

  private static List<BigInteger> count(String name, Bits value) {
    BigInteger leading = BigInteger.valueOf(value.width() - value.unsigned().bitLength());
    BigInteger trailing =
        BigInteger.valueOf(value.isZero() ? value.width() : value.unsigned().getLowestSetBit());
    int significant = value.signed().bitLength();
    return switch (name) {
      case "CTPOP" -> List.of(BigInteger.valueOf(value.unsigned().bitCount()));
      case "CTLS" -> List.of(BigInteger.valueOf(value.width() - 1L - significant));
      case "CTLZ" -> List.of(leading);
      case "CTTZ" -> List.of(trailing);
      case "CTLZ_ZERO_UNDEF" -> value.isZero() ? UNDEFINED : List.of(leading);
      case "CTTZ_ZERO_UNDEF" -> value.isZero() ? UNDEFINED : List.of(trailing);
      case "AMDGPU_FFBH_U32" -> List.of(value.isZero() ? NOT_FOUND : leading);
      case "AMDGPU_FFBL_B32" -> List.of(value.isZero() ? NOT_FOUND : trailing);
      case "llvm.amdgcn.sffbh" ->
          List.of(significant == 0 ? NOT_FOUND : BigInteger.valueOf(value.width() - significant));
      default -> throw new AssertionError("the evaluator does not know " + name);
    };
  }
}
