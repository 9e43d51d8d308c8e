package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenElementsTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_SADDO;
import static dev.wavesmith.isa.opcode.Op.G_SADDSAT;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_SSHLSAT;
import static dev.wavesmith.isa.opcode.Op.G_SSUBO;
import static dev.wavesmith.isa.opcode.Op.G_SSUBSAT;
import static dev.wavesmith.isa.opcode.Op.G_SUB;
import static dev.wavesmith.isa.opcode.Op.G_UADDO;
import static dev.wavesmith.isa.opcode.Op.G_UADDSAT;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_USHLSAT;
import static dev.wavesmith.isa.opcode.Op.G_USUBO;
import static dev.wavesmith.isa.opcode.Op.G_USUBSAT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.Query;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.codegen.legalize.rule.Step;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/** Sums and shifts that stop at the ends of their type's range. */
final class Saturation {
  static final RuleSet UNSIGNED_SUMS =
      RuleSet.of(G_UADDSAT, G_USUBSAT)
          .inOrder(
              legal(S32, S16).when(Feature.INT_CLAMP_INSTS),
              legal(V2S16).when(Feature.VOP3P),
              widenElementsTo(0, S16).when(Feature.VOP3P),
              splitEvenlyInto(0, V2S16).when(Feature.VOP3P),
              scalarize(0),
              Widening.toNarrowestAlu(),
              widenToPowerOfTwo(0).when(Feature.INSTS_16_BIT),
              lower(Saturation::limitOperand).when(Saturation::hasMinimum),
              lower(Saturation::replaceOnOverflow))
          .widening(Saturation::inHighBits);

  static final RuleSet SIGNED_SUMS =
      RuleSet.of(G_SADDSAT, G_SSUBSAT)
          .inOrder(
              legal(S32, S16, V2S16).when(Feature.VOP3P),
              widenElementsTo(0, S16).when(Feature.VOP3P),
              splitEvenlyInto(0, V2S16).when(Feature.VOP3P),
              scalarize(0),
              Widening.toNarrowestAlu(),
              widenToPowerOfTwo(0).when(Feature.VOP3P),
              lower(Saturation::limitOperand).when(Saturation::hasMinimum),
              lower(Saturation::replaceOnOverflow))
          .widening(Saturation::inHighBits);

  static final RuleSet SHIFTS =
      RuleSet.of(G_USHLSAT, G_SSHLSAT)
          .inOrder(scalarize(0), Widening.toNarrowestAlu(), lower(Saturation::shiftAndUndo))
          .widening(Saturation::inHighBits);

  private Saturation() {}

  private static boolean hasMinimum(Query q) {
    return Extremes.RULES.decide(q.about(G_UMIN, q.type(0))).step() == Step.LEGAL;
  }

  private static boolean isSigned(MachineInstruction mi) {
    return mi.is(G_SADDSAT) || mi.is(G_SSUBSAT) || mi.is(G_SSHLSAT);
  }

  private static boolean adds(MachineInstruction mi) {
    return mi.is(G_UADDSAT) || mi.is(G_SADDSAT);
  }

  private static VirtualRegister mostPositive(Builder b, LowLevelType type) {
    return b.constant(type, Masks.of(0, type.bits() - 1));
  }

  private static VirtualRegister mostNegative(Builder b, LowLevelType type) {
    return b.constant(type, Masks.of(type.bits() - 1, type.bits()));
  }

  /** In the high bits of a wider type, a value saturates where it would in its own. */
  private static void inHighBits(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    boolean shifts = mi.is(G_USHLSAT) || mi.is(G_SSHLSAT);
    VirtualRegister x = b.anyext(wide, mi.reg(1));
    VirtualRegister y = b.resize(shifts ? G_ZEXT : G_ANYEXT, wide, mi.reg(2));
    VirtualRegister gap = b.constant(wide, wide.elementBits() - mi.type(0).elementBits());
    VirtualRegister result =
        b.withFlags(mi.flags())
            .op(mi.opcode().id(), wide, b.shl(wide, x, gap), shifts ? y : b.shl(wide, y, gap));
    b.trunc(mi.reg(0), b.op(isSigned(mi) ? G_ASHR : G_LSHR, wide, result, gap));
  }

  /** Cuts the second source to the room that the first leaves. */
  private static void limitOperand(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister x = mi.reg(1);
    VirtualRegister limited =
        isSigned(mi)
            ? limitSigned(b, mi)
            : b.op(G_UMIN, type, adds(mi) ? b.not(type, x) : x, mi.reg(2));
    b.op(adds(mi) ? G_ADD : G_SUB, mi.reg(0), x, limited);
  }

  private static VirtualRegister limitSigned(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister x = mi.reg(1);
    VirtualRegister top = mostPositive(b, type);
    VirtualRegister bottom = mostNegative(b, type);
    VirtualRegister pivot = b.constant(type, adds(mi) ? 0 : -1);
    VirtualRegister most;
    VirtualRegister least;
    if (adds(mi)) {
      most = b.sub(type, top, b.op(G_SMAX, type, x, pivot));
      least = b.sub(type, bottom, b.op(G_SMIN, type, x, pivot));
    } else {
      least = b.sub(type, b.op(G_SMAX, type, x, pivot), top);
      most = b.sub(type, b.op(G_SMIN, type, x, pivot), bottom);
    }
    return b.op(G_SMIN, type, b.op(G_SMAX, type, least, mi.reg(2)), most);
  }

  private static void replaceOnOverflow(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    int unsigned = adds(mi) ? G_UADDO : G_USUBO;
    int signed = adds(mi) ? G_SADDO : G_SSUBO;
    MachineInstruction wrapped =
        b.multi(isSigned(mi) ? signed : unsigned, List.of(type, S1), mi.reg(1), mi.reg(2));
    VirtualRegister end;
    if (isSigned(mi)) {
      // A result that wrapped has the wrong sign.
      VirtualRegister sign = b.ashr(type, wrapped.reg(0), b.constant(type, type.bits() - 1));
      end = b.add(type, sign, mostNegative(b, type));
    } else {
      end = b.constant(type, adds(mi) ? -1 : 0);
    }
    b.select(mi.reg(0), wrapped.reg(1), end, wrapped.reg(0));
  }

  /** A shift overflowed if shifting back does not give the source. */
  private static void shiftAndUndo(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister x = mi.reg(1);
    VirtualRegister shifted = b.shl(type, x, mi.reg(2));
    VirtualRegister undone = b.op(isSigned(mi) ? G_ASHR : G_LSHR, type, shifted, mi.reg(2));
    VirtualRegister end;
    if (isSigned(mi)) {
      VirtualRegister bottom = mostNegative(b, type);
      VirtualRegister top = mostPositive(b, type);
      end = b.select(type, b.compare(Predicate.SLT, S1, x, b.constant(type, 0)), bottom, top);
    } else {
      end = b.constant(type, -1);
    }
    b.select(mi.reg(0), b.compare(Predicate.NE, S1, x, undone), end, shifted);
  }
}
