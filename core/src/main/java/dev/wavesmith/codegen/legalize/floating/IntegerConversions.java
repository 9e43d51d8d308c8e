package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrow;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_CTLZ;
import static dev.wavesmith.isa.opcode.Op.G_FFLOOR;
import static dev.wavesmith.isa.opcode.Op.G_FLDEXP;
import static dev.wavesmith.isa.opcode.Op.G_FPTOSI;
import static dev.wavesmith.isa.opcode.Op.G_FPTOUI;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SITOFP;
import static dev.wavesmith.isa.opcode.Op.G_UITOFP;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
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
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/** Conversions between numbers and integers. The GPU converts dwords, so longs go in two halves. */
final class IntegerConversions {
  static final RuleSet TO_FLOAT =
      RuleSet.of(G_SITOFP, G_UITOFP)
          .inOrder(
              legal(S32, S64, S16).when(typeIn(1, S32)),
              legal(types(S16, S16)).when(Feature.INSTS_16_BIT),
              lower(IntegerConversions::fromBit).when(typeIn(1, S1)),
              lower(IntegerConversions::longToSingle).when(types(S32, S64)),
              lower(IntegerConversions::longToDouble).when(types(S64, S64)),
              clampScalar(1, S32, S64),
              widenNarrowerTo(0, S32),
              scalarize(0),
              widenToPowerOfTwo(1))
          .widening(IntegerConversions::widenToFloat);

  static final RuleSet FROM_FLOAT =
      RuleSet.of(G_FPTOSI, G_FPTOUI)
          .inOrder(
              legal(S32).when(typeIn(1, S16, S32, S64)),
              legal(types(S16, S16)).when(Feature.INSTS_16_BIT),
              lower(IntegerConversions::toLong).on(S64).when(typeIn(1, S32, S64)),
              narrow(0, q -> S32).when(types(S64, S16)),
              widenNarrowerTo(1, S32).unless(Feature.INSTS_16_BIT),
              widenNarrowerTo(0, S32),
              widenToPowerOfTwo(0),
              scalarize(0))
          .widening(IntegerConversions::widenFromFloat)
          .narrowing(
              (b, mi, index, dword) -> Operands.convertResult(b, mi, 0, dword, extension(mi)));

  private IntegerConversions() {}

  private static boolean isSigned(MachineInstruction mi) {
    return mi.is(G_SITOFP) || mi.is(G_FPTOSI);
  }

  private static int extension(MachineInstruction mi) {
    return isSigned(mi) ? G_SEXT : G_ZEXT;
  }

  private static void widenToFloat(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    if (typeIndex == 0) {
      Floats.promote(b, mi, typeIndex, wide);
    } else {
      Operands.convertSource(b, mi, 1, wide, extension(mi));
    }
  }

  private static void widenFromFloat(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    if (typeIndex == 0) {
      Operands.widenResult(b, mi, 0, wide);
    } else {
      Floats.promote(b, mi, typeIndex, wide);
    }
  }

  private static void fromBit(Builder b, MachineInstruction mi) {
    Floats.choose(b, mi.reg(0), mi.reg(1), isSigned(mi) ? -1 : 1, 0);
  }

  private static void longToDouble(Builder b, MachineInstruction mi) {
    List<VirtualRegister> halves = b.unmerge(S32, mi.reg(1));
    VirtualRegister dword = b.constant(S32, 32);
    VirtualRegister high = b.op(mi.opcode().id(), S64, halves.get(1));
    VirtualRegister low = b.op(G_UITOFP, S64, halves.get(0));
    b.fadd(mi.reg(0), b.op(G_FLDEXP, S64, high, dword), low);
  }

  /** Shifts the value to the top and converts that dword, its last bit standing for the rest. */
  private static void longToSingle(Builder b, MachineInstruction mi) {
    List<VirtualRegister> halves = b.unmerge(S32, mi.reg(1));
    VirtualRegister dword = b.constant(S32, 32);
    VirtualRegister one = b.constant(S32, 1);
    VirtualRegister distance;
    if (isSigned(mi)) {
      // Where the halves' top bits differ, a shift by all 32 would lose the sign.
      VirtualRegister signBit = b.constant(S32, 31);
      VirtualRegister differ = b.ashr(S32, b.xor(S32, halves.get(0), halves.get(1)), signBit);
      VirtualRegister most = b.add(S32, dword, differ);
      VirtualRegister signs = b.intrinsic(Amdgcn.SFFBH, S32, halves.get(1));
      distance = b.op(G_UMIN, S32, b.sub(S32, signs, one), most);
    } else {
      distance = b.op(G_CTLZ, S32, halves.get(1));
    }
    List<VirtualRegister> shifted = b.unmerge(S32, b.shl(S64, mi.reg(1), distance));
    VirtualRegister top = b.or(S32, shifted.get(1), b.op(G_UMIN, S32, one, shifted.get(0)));
    b.op(G_FLDEXP, mi.reg(0), b.op(mi.opcode().id(), S32, top), b.sub(S32, dword, distance));
  }

  /** The low half of a negative single is not exact as a single, so its magnitude is converted. */
  private static void toLong(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    LowLevelType type = mi.type(1);
    VirtualRegister whole = f.op(G_INTRINSIC_TRUNC, type, mi.reg(1));
    if (!isSigned(mi) || type.equals(S64)) {
      b.merge(mi.reg(0), halves(b, f, whole, mi.opcode().id()));
      return;
    }
    VirtualRegister sign = b.ashr(S32, mi.reg(1), b.constant(S32, 31));
    List<VirtualRegister> magnitude = halves(b, f, f.fabs(S32, whole), G_FPTOUI);
    VirtualRegister signs = b.merge(S64, sign, sign);
    b.sub(mi.reg(0), b.xor(S64, b.merge(S64, magnitude), signs), signs);
  }

  private static List<VirtualRegister> halves(
      Builder b, Builder f, VirtualRegister whole, int highConversion) {
    LowLevelType type = whole.genericType();
    VirtualRegister down = b.floatConstant(type, 0x1p-32);
    VirtualRegister backAndNegate = b.floatConstant(type, -0x1p32);
    VirtualRegister upper = f.op(G_FFLOOR, type, f.fmul(type, whole, down));
    VirtualRegister lower = f.fma(type, upper, backAndNegate, whole);
    VirtualRegister high = b.op(highConversion, S32, upper);
    return List.of(b.op(G_FPTOUI, S32, lower), high);
  }
}
