package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.scalarNarrowerThan;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrowWiderTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.math.BigInteger;

/** Shifts. The amount has 16 bits where the value has, and otherwise 32. */
final class Shifts {
  /** From this many words on, shifting each is shorter than halving the value again and again. */
  private static final int MANY_WORDS = 8;

  static final RuleSet RULES =
      RuleSet.of(G_SHL, G_LSHR, G_ASHR)
          .inOrder(
              legal(S32, S64).when(typeIn(1, S32)),
              legal(types(S16, S16)).when(Feature.INSTS_16_BIT),
              legal(types(V2S16, V2S16)).when(Feature.VOP3P),
              splitLongerTo(0, V2S16).when(Feature.VOP3P),
              scalarize(0),
              widenNarrowerTo(1, S16).when(scalarNarrowerThan(0, 17)).when(Feature.INSTS_16_BIT),
              narrowWiderTo(1, S16).on(S16).when(Feature.INSTS_16_BIT),
              clampScalar(1, S32, S32),
              Widening.toNarrowestAlu(),
              widenToPowerOfTwo(0),
              narrowWiderTo(0, S64))
          .widening(Shifts::widen)
          .narrowing(Shifts::narrow);

  private Shifts() {}

  private static void widen(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    boolean lowBitsOnly = typeIndex == 0 && mi.is(G_SHL);
    int extension = lowBitsOnly ? G_ANYEXT : Widening.extension(typeIndex == 0 && mi.is(G_ASHR));
    Widening.extending(extension, b, mi, typeIndex, wide);
  }

  private static void narrow(Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    if (typeIndex == 1) {
      Operands.convertSource(b, mi, 2, part, G_TRUNC);
    } else if (mi.type(0).bits() >= MANY_WORDS * part.bits()) {
      ShiftByWords.shift(b, mi, part);
    } else {
      ShiftByHalves.shift(b, mi);
    }
  }

  /** The amount if it is a constant, capped just above the value's size; otherwise -1. */
  static int constantAmount(MachineInstruction shift) {
    TypedConstant amount = Values.constant(shift.reg(2));
    return amount == null
        ? -1
        : amount.unsigned().min(BigInteger.valueOf(shift.type(0).bits() + 1)).intValue();
  }

  /** What a shift brings in beyond the value's end: copies of the top part's sign, or zeros. */
  static VirtualRegister fill(Builder b, int opcode, VirtualRegister top) {
    LowLevelType type = top.genericType();
    return opcode == G_ASHR
        ? b.ashr(type, top, b.constant(S32, type.bits() - 1))
        : b.constant(type, 0);
  }
}
