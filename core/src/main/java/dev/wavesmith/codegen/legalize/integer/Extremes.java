package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ABDS;
import static dev.wavesmith.isa.opcode.Op.G_ABDU;
import static dev.wavesmith.isa.opcode.Op.G_ABS;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_UMAX;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;

/** Minimum, maximum and absolute value. */
final class Extremes {
  static final RuleSet RULES =
      RuleSet.of(G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_ABS)
          .inOrder(
              legal(S32),
              legal(S16).when(Feature.INSTS_16_BIT),
              legal(V2S16).when(Feature.VOP3P),
              legal(S64).when(Feature.GFX1250_INSTS).unless(q -> q.opcode() == G_ABS),
              splitLongerTo(0, V2S16).when(Feature.VOP3P),
              scalarize(0),
              Widening.toNarrowestAlu(),
              widenToPowerOfTwo(0),
              lower(Extremes::flipBySign).when(q -> q.opcode() == G_ABS),
              lower(Extremes::compareAndSelect))
          .widening(Extremes::widen);

  static final RuleSet DISTANCE =
      RuleSet.of(G_ABDS, G_ABDU).inOrder(lower(Extremes::distance).when(NEWER_LOWERINGS));

  private Extremes() {}

  private static void distance(Builder b, MachineInstruction mi) {
    boolean signed = mi.is(G_ABDS);
    VirtualRegister larger = b.op(signed ? G_SMAX : G_UMAX, mi.type(0), mi.reg(1), mi.reg(2));
    b.sub(mi.reg(0), larger, b.op(signed ? G_SMIN : G_UMIN, mi.type(0), mi.reg(1), mi.reg(2)));
  }

  private static void widen(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    boolean signed = !mi.is(G_UMIN) && !mi.is(G_UMAX);
    Widening.extending(Widening.extension(signed), b, mi, typeIndex, wide);
  }

  private static void flipBySign(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister sign = b.ashr(type, mi.reg(1), b.constant(type, type.bits() - 1));
    b.xor(mi.reg(0), b.add(type, mi.reg(1), sign), sign);
  }

  private static void compareAndSelect(Builder b, MachineInstruction mi) {
    Predicate firstWins =
        switch (mi.opcode().id()) {
          case G_SMIN -> Predicate.SLT;
          case G_SMAX -> Predicate.SGT;
          case G_UMIN -> Predicate.ULT;
          default -> Predicate.UGT;
        };
    b.select(mi.reg(0), b.compare(firstWins, S1, mi.reg(1), mi.reg(2)), mi.reg(1), mi.reg(2));
  }
}
