package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrowWiderTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_FFREXP;
import static dev.wavesmith.isa.opcode.Op.G_FLDEXP;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_STRICT_FLDEXP;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;

/** Adds to a number's exponent, or splits it off. Beside a half it has 16 bits, otherwise 32. */
final class Exponents {
  static final RuleSet SCALE =
      RuleSet.of(G_FLDEXP, G_STRICT_FLDEXP)
          .inOrder(
              legal(S32, S64).when(typeIn(1, S32)),
              legal(types(S16, S16)).when(Feature.INSTS_16_BIT),
              scalarize(0),
              Floats.promoteHalves(),
              narrowWiderTo(1, S16).on(S16),
              clampScalar(1, S32, S32))
          .widening(Exponents::widen)
          .narrowing(Exponents::clampExponent);

  static final RuleSet SPLIT =
      RuleSet.of(G_FFREXP)
          .inOrder(
              scalarize(0),
              Floats.promoteHalves(),
              lower(Exponents::split).on(S16, S32, S64).when(typeIn(1, S32)),
              lower(Exponents::split).when(types(S16, S16)),
              widenNarrowerTo(1, S32).unless(Feature.INSTS_16_BIT))
          .widening(Exponents::widen);

  private Exponents() {}

  private static void widen(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    if (typeIndex == 0) {
      Floats.promote(b, mi, typeIndex, wide);
    } else if (mi.is(G_FFREXP)) {
      Operands.widenResult(b, mi, 1, wide);
    } else {
      Operands.convertSource(b, mi, 2, wide, G_SEXT);
    }
  }

  /** The ends of the narrow range overflow or underflow any number, as larger exponents do. */
  private static void clampExponent(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType narrow) {
    LowLevelType type = mi.type(2);
    BigInteger most = Masks.of(0, narrow.bits() - 1);
    VirtualRegister raised = b.op(G_SMAX, type, mi.reg(2), b.constant(type, most.not()));
    b.setRegister(mi, 2, b.trunc(narrow, b.op(G_SMIN, type, raised, b.constant(type, most))));
  }

  private static void split(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    LowLevelType type = mi.type(0);
    LowLevelType count = type.equals(S16) ? S16 : S32;
    VirtualRegister x = mi.reg(2);
    VirtualRegister mantissa = f.intrinsic(Amdgcn.FREXP_MANT, type, x);
    VirtualRegister exponent = f.intrinsic(Amdgcn.FREXP_EXP, count, x);
    if (b.has(Feature.FREXP_BUG)) {
      VirtualRegister isFinite =
          f.compare(
              Predicate.FLOAT_OLT,
              S1,
              b.fabs(type, x),
              b.floatConstant(type, Double.POSITIVE_INFINITY));
      exponent = b.select(count, isFinite, exponent, b.constant(count, 0));
      mantissa = b.select(type, isFinite, mantissa, x);
    }
    b.copy(mi.reg(0), mantissa);
    b.resize(G_SEXT, mi.reg(1), exponent);
  }
}
