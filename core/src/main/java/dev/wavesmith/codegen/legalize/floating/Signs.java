package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.isa.opcode.Op.G_FABS;
import static dev.wavesmith.isa.opcode.Op.G_FCOPYSIGN;
import static dev.wavesmith.isa.opcode.Op.G_FNEG;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.VirtualRegister;

/** Operations on the sign bit alone, which need no arithmetic of the type. */
final class Signs {
  static final RuleSet CHANGE =
      RuleSet.of(G_FNEG, G_FABS)
          .inOrder(legal(S32, S64, S16, V2S16), splitEvenlyInto(0, V2S16), scalarize(0));

  static final RuleSet COPY_SIGN = RuleSet.of(G_FCOPYSIGN).inOrder(lower(Signs::withMasks));

  private Signs() {}

  private static void withMasks(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    LowLevelType other = mi.type(2);
    int bits = type.elementBits();
    VirtualRegister signMask = b.constant(type, Masks.of(bits - 1, bits));
    VirtualRegister magnitude = b.and(type, mi.reg(1), b.constant(type, Masks.of(0, bits - 1)));
    VirtualRegister aligned = mi.reg(2);
    int growth = bits - other.elementBits();
    if (growth > 0) {
      VirtualRegister distance = b.constant(type, growth);
      aligned = b.shl(type, b.zext(type, aligned), distance);
    } else if (growth < 0) {
      aligned = b.trunc(type, b.lshr(other, aligned, b.constant(other, -growth)));
    }
    b.withFlags(mi.flags() | InstructionFlag.DISJOINT.bit())
        .or(mi.reg(0), magnitude, b.and(type, aligned, signMask));
  }
}
