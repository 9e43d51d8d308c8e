package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrowWiderTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BITREVERSE;
import static dev.wavesmith.isa.opcode.Op.G_BSWAP;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Reversals of the order of bytes and of bits. */
final class Reversals {
  static final RuleSet BYTES =
      RuleSet.of(G_BSWAP)
          .inOrder(
              legal(S32),
              legal(S16, V2S16).when(Feature.INSTS_16_BIT),
              splitEvenlyInto(0, V2S16).when(Feature.INSTS_16_BIT),
              lower(Reversals::swapTwoBytes).on(S16),
              widenToPowerOfTwo(0),
              narrowWiderTo(0, S32),
              scalarize(0))
          .widening(Reversals::widen)
          .narrowing(Reversals::narrow);

  static final RuleSet BITS =
      RuleSet.of(G_BITREVERSE)
          .inOrder(legal(S32, S64), clampScalar(0, S32, S64), scalarize(0), widenToPowerOfTwo(0))
          .widening(Reversals::widen)
          .narrowing(Reversals::narrow);

  private Reversals() {}

  private static void swapTwoBytes(Builder b, MachineInstruction mi) {
    VirtualRegister eight = b.constant(S16, 8);
    VirtualRegister high = b.shl(S16, mi.reg(1), eight);
    b.or(mi.reg(0), b.lshr(S16, mi.reg(1), eight), high);
  }

  /** The wide reversal leaves the value in its high bits. */
  private static void widen(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    VirtualRegister result = mi.reg(0);
    VirtualRegister reversed = b.newRegister(wide);
    Operands.convertSource(b, mi, 1, wide, G_ANYEXT);
    b.setRegister(mi, 0, reversed);
    b.stepForward();
    VirtualRegister gap = b.constant(wide, wide.bits() - result.genericType().bits());
    b.trunc(result, b.lshr(wide, reversed, gap));
  }

  private static void narrow(Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    Unsupported.unless(mi.type(0).bits() % part.bits() == 0);
    List<VirtualRegister> parts = Parts.splitEvenly(b, mi.reg(1), part);
    List<VirtualRegister> reversed = new ArrayList<>();
    for (int i = parts.size() - 1; i >= 0; i--) {
      reversed.add(b.op(mi.opcode().id(), part, parts.get(i)));
    }
    b.merge(mi.reg(0), reversed);
  }
}
