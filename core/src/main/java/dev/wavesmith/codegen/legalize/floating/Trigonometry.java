package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.unsupported;
import static dev.wavesmith.isa.opcode.Op.G_FCOS;
import static dev.wavesmith.isa.opcode.Op.G_FSIN;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;

/** Sine and cosine. The GPU measures angles in turns, and older ones take only a few. */
final class Trigonometry {
  static final RuleSet RULES =
      RuleSet.of(G_FSIN, G_FCOS)
          .inOrder(
              // There is no instruction for doubles, though llc 22 asks for one.
              unsupported().on(S64).when(NEWER_LOWERINGS),
              scalarize(0),
              Floats.promoteHalves(),
              lower(Trigonometry::inTurns).on(S16, S32, S64))
          .widening(Floats::promote);

  private Trigonometry() {}

  private static void inTurns(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    LowLevelType type = mi.type(0);
    VirtualRegister turns = f.fmul(type, mi.reg(1), b.floatConstant(type, 0.5 / Math.PI));
    if (b.has(Feature.TRIG_REDUCED_RANGE)) {
      turns = f.intrinsic(Amdgcn.FRACT, type, turns);
    }
    f.intrinsic(mi.is(G_FSIN) ? Amdgcn.SIN : Amdgcn.COS, mi.reg(0), turns);
  }
}
