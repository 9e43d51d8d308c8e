package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isPointer;
import static dev.wavesmith.codegen.legalize.rule.Conditions.isRegisterClassType;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrowWiderTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.padShorterTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.padSmallOddVector;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenElementsTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BLOCK_ADDR;
import static dev.wavesmith.isa.opcode.Op.G_BR;
import static dev.wavesmith.isa.opcode.Op.G_BRCOND;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FCONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FREEZE;
import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.machine.build.Types.FLAT_PTR;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S1024;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Rules for constants, undefined values and what only passes a value on. */
public final class Definitions {
  private static final RuleSet INTEGERS =
      RuleSet.of(G_CONSTANT)
          .inOrder(
              legal(S32, S64, S16, S1),
              legal(isPointer(0)),
              clampScalar(0, S32, S64),
              widenToPowerOfTwo(0))
          .widening(Definitions::widenConstant)
          .narrowing(Definitions::narrowConstant);

  private static final RuleSet FLOATS = RuleSet.of(G_FCONSTANT).inOrder(legal(S32, S64, S16));

  private static final RuleSet UNDEFINED =
      RuleSet.of(G_IMPLICIT_DEF, G_FREEZE)
          .inOrder(
              legal(isRegisterClassType(0)),
              legal(S1, S16),
              padShorterTo(0, S32.withCount(16)),
              splitLongerTo(0, S32.withCount(32)),
              padSmallOddVector(0),
              widenElementsTo(0, S32),
              narrowWiderTo(0, S1024),
              widenToPowerOfTwo(0, 32),
              splitLongerTo(0, S32.withCount(16)))
          .widening(Definitions::widenUndefined)
          .narrowing(Definitions::narrowUndefined);

  private static final RuleSet BRANCHES = RuleSet.of(G_BRCOND).inOrder(legal(S1, S32));

  private static final RuleSet BLOCK_ADDRESSES = RuleSet.of(G_BLOCK_ADDR).inOrder(legal(FLAT_PTR));

  public static final List<RuleSet> RULES =
      List.of(
          INTEGERS,
          FLOATS,
          UNDEFINED,
          BRANCHES,
          BLOCK_ADDRESSES,
          RuleSet.of(G_BR).inOrder(legal()));

  private Definitions() {}

  private static void widenConstant(
      Builder b, MachineInstruction mi, int index, LowLevelType type) {
    TypedConstant value = mi.operand(1).constant();
    // Either extension is right. Whole bytes keep their sign, so that small negative ones stay
    // inline.
    BigInteger wide = value.width() % Byte.SIZE == 0 ? value.signed() : value.unsigned();
    b.edit(mi);
    mi.replaceOperand(1, Operand.constant(TypedConstant.of(IrType.integer(type.bits()), wide)));
    Operands.widenResult(b, mi, 0, type);
  }

  private static void narrowConstant(
      Builder b, MachineInstruction mi, int index, LowLevelType type) {
    BigInteger value = mi.operand(1).constant().signed();
    int bits = mi.type(0).bits();
    List<VirtualRegister> parts = new ArrayList<>();
    for (int offset = 0; offset < bits; offset += type.bits()) {
      parts.add(
          b.constant(
              LowLevelType.scalar(Math.min(type.bits(), bits - offset)), value.shiftRight(offset)));
    }
    Parts.join(b, mi.reg(0), parts);
  }

  private static void widenUndefined(
      Builder b, MachineInstruction mi, int index, LowLevelType type) {
    if (mi.is(G_FREEZE)) {
      Operands.convertSource(b, mi, 1, type, G_ANYEXT);
    }
    Operands.widenResult(b, mi, 0, type);
  }

  private static void narrowUndefined(
      Builder b, MachineInstruction mi, int index, LowLevelType type) {
    int bits = mi.type(0).bits();
    if (mi.is(G_FREEZE)) {
      Unsupported.unless(bits % type.bits() == 0);
      List<VirtualRegister> parts = new ArrayList<>();
      for (VirtualRegister part : b.unmerge(type, mi.reg(1))) {
        parts.add(b.op(G_FREEZE, type, part));
      }
      b.merge(mi.reg(0), parts);
    } else if (bits % type.bits() == 0) {
      b.merge(mi.reg(0), Collections.nCopies(bits / type.bits(), b.undef(type)));
    } else {
      b.anyext(mi.reg(0), b.undef(type));
    }
  }
}
