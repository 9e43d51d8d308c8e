package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_FSHL;
import static dev.wavesmith.isa.opcode.Op.G_FSHR;
import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_ROTL;
import static dev.wavesmith.isa.opcode.Op.G_ROTR;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_UREM;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import dev.wavesmith.machine.build.Types;
import java.math.BigInteger;

/**
 * Funnel shifts and rotations. The GPU has the funnel shift of dwords to the right. The rest become
 * two shifts, neither of which may be by the whole size.
 */
final class Rotations {
  static final RuleSet FUNNEL_SHIFTS =
      RuleSet.of(G_FSHL, G_FSHR)
          .inOrder(
              legal(types(S32, S32)).when(q -> q.opcode() == G_FSHR),
              lower(Rotations::leftAsRight).when(types(S32, S32)),
              lower(Rotations::funnelAsShifts).when(types(V2S16, V2S16)).when(Feature.VOP3P),
              splitEvenlyInto(0, V2S16).when(q -> q.has(Feature.VOP3P) || q.opcode() == G_FSHR),
              scalarize(0),
              lower(Rotations::funnelAsShifts));

  static final RuleSet ROTATES =
      RuleSet.of(G_ROTL, G_ROTR)
          .inOrder(
              scalarize(0),
              lower(Rotations::rotateAsFunnel).when(types(S32, S32)),
              lower(Rotations::rotateAsShifts));

  private Rotations() {}

  /** Whether no element of an amount can be a multiple of the size. */
  private static boolean alwaysMoves(VirtualRegister amount, int size) {
    MachineInstruction vector = Values.definedBy(G_BUILD_VECTOR, amount);
    if (vector != null) {
      return vector.regs(1, vector.operandCount()).stream().allMatch(e -> alwaysMoves(e, size));
    }
    TypedConstant constant = Values.directConstant(Values.origin(amount));
    return constant == null
        ? Values.definedBy(G_IMPLICIT_DEF, amount) != null
        : constant.unsigned().mod(BigInteger.valueOf(size)).signum() != 0;
  }

  private static void leftAsRight(Builder b, MachineInstruction mi) {
    VirtualRegister high = mi.reg(1);
    VirtualRegister low = mi.reg(2);
    VirtualRegister amount = mi.reg(3);
    if (alwaysMoves(amount, 32)) {
      b.op(G_FSHR, mi.reg(0), high, low, b.sub(S32, b.constant(S32, 0), amount));
      return;
    }
    VirtualRegister one = b.constant(S32, 1);
    VirtualRegister lower = b.op(G_FSHR, S32, high, low, one);
    b.op(G_FSHR, mi.reg(0), b.lshr(S32, high, one), lower, b.not(S32, amount));
  }

  private static void funnelAsShifts(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    LowLevelType count = mi.type(3);
    int size = type.elementBits();
    boolean left = mi.is(G_FSHL);
    VirtualRegister high = mi.reg(1);
    VirtualRegister low = mi.reg(2);
    if (alwaysMoves(mi.reg(3), size)) {
      VirtualRegister whole = b.constant(count, size);
      VirtualRegister amount = b.op(G_UREM, count, mi.reg(3), whole);
      VirtualRegister rest = b.sub(count, whole, amount);
      join(b, mi, b.shl(type, high, left ? amount : rest), b.lshr(type, low, left ? rest : amount));
      return;
    }
    VirtualRegister most = b.constant(count, size - 1);
    VirtualRegister amount = reduce(b, mi.reg(3), size, most);
    VirtualRegister rest =
        Types.isPowerOfTwo(size)
            ? b.and(count, b.not(count, mi.reg(3)), most)
            : b.sub(count, most, amount);
    VirtualRegister one = b.constant(count, 1);
    if (left) {
      join(b, mi, b.shl(type, high, amount), b.lshr(type, b.lshr(type, low, one), rest));
    } else {
      join(b, mi, b.shl(type, b.shl(type, high, one), rest), b.lshr(type, low, amount));
    }
  }

  private static void rotateAsFunnel(Builder b, MachineInstruction mi) {
    VirtualRegister amount = mi.is(G_ROTL) ? b.sub(S32, b.constant(S32, 0), mi.reg(2)) : mi.reg(2);
    b.op(G_FSHR, mi.reg(0), mi.reg(1), mi.reg(1), amount);
  }

  private static void rotateAsShifts(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    LowLevelType count = mi.type(2);
    int size = type.bits();
    int forward = mi.is(G_ROTL) ? G_SHL : G_LSHR;
    int back = mi.is(G_ROTL) ? G_LSHR : G_SHL;
    VirtualRegister value = mi.reg(1);
    VirtualRegister zero = b.constant(count, 0);
    VirtualRegister most = b.constant(count, size - 1);
    if (Types.isPowerOfTwo(size)) {
      VirtualRegister negated = b.sub(count, zero, mi.reg(2));
      VirtualRegister moved = b.op(forward, type, value, reduce(b, mi.reg(2), size, most));
      VirtualRegister wrapped = b.op(back, type, value, reduce(b, negated, size, most));
      // For an amount of zero both parts are the whole value, though llc 22 calls them disjoint.
      b.withFlags(b.has(NEWER_LOWERINGS) ? 0 : InstructionFlag.DISJOINT.bit())
          .or(mi.reg(0), moved, wrapped);
    } else {
      VirtualRegister amount = reduce(b, mi.reg(2), size, most);
      VirtualRegister moved = b.op(forward, type, value, amount);
      VirtualRegister rest = b.sub(count, most, amount);
      join(b, mi, moved, b.op(back, type, b.op(back, type, value, b.constant(count, 1)), rest));
    }
  }

  /** An amount modulo the size, given a register that holds the size less one. */
  private static VirtualRegister reduce(
      Builder b, VirtualRegister amount, int size, VirtualRegister most) {
    LowLevelType type = amount.genericType();
    return Types.isPowerOfTwo(size)
        ? b.and(type, amount, most)
        : b.op(G_UREM, type, amount, b.constant(type, size));
  }

  private static void join(Builder b, MachineInstruction mi, VirtualRegister x, VirtualRegister y) {
    b.withFlags(InstructionFlag.DISJOINT.bit()).or(mi.reg(0), x, y);
  }
}
