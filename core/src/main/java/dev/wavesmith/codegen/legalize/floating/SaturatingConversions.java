package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Conditions.scalarNarrowerThan;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.unsupported;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_FPTOSI;
import static dev.wavesmith.isa.opcode.Op.G_FPTOSI_SAT;
import static dev.wavesmith.isa.opcode.Op.G_FPTOUI;
import static dev.wavesmith.isa.opcode.Op.G_FPTOUI_SAT;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.machine.LowLevelType.S1;
import static dev.wavesmith.machine.LowLevelType.S32;
import static dev.wavesmith.machine.LowLevelType.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;

/**
 * Conversions to integers that give the nearest end of the range for a number beyond it, and zero
 * for a NaN. The GPU's conversions to dwords do just that.
 */
final class SaturatingConversions {
  static final RuleSet RULES =
      RuleSet.of(G_FPTOSI_SAT, G_FPTOUI_SAT)
          .inOrder(
              unsupported().unless(q -> q.has(NEWER_LOWERINGS)),
              legal(S32).when(typeIn(1, S32, S64)),
              scalarize(0),
              widenNarrowerTo(1, S32),
              lower(SaturatingConversions::toLong).on(S64).when(typeIn(1, S32, S64)),
              lower(SaturatingConversions::clampWider)
                  .when(scalarNarrowerThan(0, 64))
                  .when(typeIn(1, S32, S64)))
          .widening(Floats::promote);

  private SaturatingConversions() {}

  private static BigInteger most(MachineInstruction mi) {
    return Masks.of(0, mi.type(0).bits() - (mi.is(G_FPTOSI_SAT) ? 1 : 0));
  }

  private static void clampWider(Builder b, MachineInstruction mi) {
    LowLevelType wide = mi.type(0).bits() < 32 ? S32 : S64;
    VirtualRegister value = b.op(mi.opcode().id(), wide, mi.reg(1));
    if (mi.is(G_FPTOSI_SAT)) {
      value = b.op(G_SMAX, wide, value, b.constant(wide, most(mi).not()));
    }
    int minimum = mi.is(G_FPTOSI_SAT) ? G_SMIN : G_UMIN;
    b.trunc(mi.reg(0), b.op(minimum, wide, value, b.constant(wide, most(mi))));
  }

  private static void toLong(Builder b, MachineInstruction mi) {
    boolean signed = mi.is(G_FPTOSI_SAT);
    LowLevelType type = mi.type(1);
    VirtualRegister x = mi.reg(1);
    VirtualRegister value = b.op(signed ? G_FPTOSI : G_FPTOUI, S64, x);
    VirtualRegister end = b.floatConstant(type, signed ? 0x1p63 : 0x1p64);
    VirtualRegister isAbove = b.compare(Predicate.FLOAT_OGE, S1, x, end);
    value = b.select(S64, isAbove, b.constant(S64, most(mi)), value);
    if (signed) {
      VirtualRegister isBelow =
          b.compare(Predicate.FLOAT_OLT, S1, x, b.floatConstant(type, -0x1p63));
      value = b.select(S64, isBelow, b.constant(S64, Long.MIN_VALUE), value);
    }
    VirtualRegister givesZero =
        signed
            ? b.compare(Predicate.FLOAT_UNO, S1, x, x)
            : b.compare(Predicate.FLOAT_ULT, S1, x, b.floatConstant(type, 0));
    b.select(mi.reg(0), givesZero, b.constant(S64, 0), value);
  }
}
