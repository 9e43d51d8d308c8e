package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_SBFX;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT_INREG;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UBFX;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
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
import java.util.Collections;
import java.util.List;

/** Operations that take a run of bits out of a value and extend it. */
final class BitFields {
  static final RuleSet SIGN_EXTENSION =
      RuleSet.of(G_SEXT_INREG)
          .inOrder(
              legal(S32, S64),
              lower(BitFields::shiftUpAndDown).on(V2S16).when(Feature.VOP3P),
              splitEvenlyInto(0, V2S16).when(Feature.VOP3P),
              scalarize(0),
              clampScalar(0, S32, S64),
              lower(BitFields::shiftUpAndDown))
          .widening(Widening::ofLowBits)
          .narrowing(BitFields::extendInParts);

  static final RuleSet EXTRACTS =
      RuleSet.of(G_SBFX, G_UBFX)
          .inOrder(
              legal(S32, S64).when(typeIn(1, S32)),
              clampScalar(1, S32, S32),
              clampScalar(0, S32, S64),
              widenToPowerOfTwo(0),
              scalarize(0))
          .widening(
              (b, mi, index, wide) ->
                  Widening.extending(index == 0 ? G_ANYEXT : G_ZEXT, b, mi, index, wide));

  private BitFields() {}

  private static void shiftUpAndDown(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister gap = b.constant(type, type.elementBits() - mi.operand(2).immediate());
    b.ashr(mi.reg(0), b.shl(b.newRegister(type), mi.reg(1), gap), gap);
  }

  private static void extendInParts(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    int bits = (int) mi.operand(2).immediate();
    if (bits < part.bits()) {
      Operands.convertSource(b, mi, 1, part, G_TRUNC);
      Operands.convertResult(b, mi, 0, part, G_SEXT);
      return;
    }
    Unsupported.unless(mi.type(0).bits() % part.bits() == 0);
    List<VirtualRegister> parts = Parts.splitEvenly(b, mi.reg(1), part);
    VirtualRegister signBit = b.constant(part, part.bits() - 1);
    int top = (bits - 1) / part.bits();
    if (bits % part.bits() != 0) {
      parts.set(top, b.sextInReg(part, parts.get(top), bits % part.bits()));
    }
    if (top + 1 < parts.size()) {
      Collections.fill(parts.subList(top + 1, parts.size()), b.ashr(part, parts.get(top), signBit));
    }
    b.merge(mi.reg(0), parts);
  }
}
