package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.rule.Rule;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;

/** Does an integer operation in a wider type, and keeps the low bits of its results. */
final class Widening {
  private Widening() {}

  static int extension(boolean signed) {
    return signed ? G_SEXT : G_ZEXT;
  }

  /** For an operation whose low bits depend only on the low bits of its sources. */
  static void ofLowBits(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    extending(G_ANYEXT, b, mi, typeIndex, wide);
  }

  /** Widens every operand that has the type with this index, the sources as the opcode says. */
  static void extending(
      int extension, Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    Opcode opcode = mi.opcode();
    for (int i = opcode.defCount(); i < opcode.operandCount(); i++) {
      if (opcode.operand(i).typeIndex() == typeIndex) {
        Operands.convertSource(b, mi, i, wide, extension);
      }
    }
    for (int i = opcode.defCount() - 1; i >= 0; i--) {
      if (opcode.operand(i).typeIndex() == typeIndex) {
        b.moveBefore(mi);
        Operands.widenResult(b, mi, i, wide);
      }
    }
  }

  /** The rule that brings a small scalar to the narrowest type that the GPU computes in. */
  static Rule toNarrowestAlu() {
    return widenNarrowerTo(0, S16)
        .when(Feature.INSTS_16_BIT)
        .orElse(widenNarrowerTo(0, S32).unless(Feature.INSTS_16_BIT));
  }
}
