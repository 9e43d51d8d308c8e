package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrowWiderTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_MUL;
import static dev.wavesmith.isa.opcode.Op.G_SMULH;
import static dev.wavesmith.isa.opcode.Op.G_SMULO;
import static dev.wavesmith.isa.opcode.Op.G_UMULH;
import static dev.wavesmith.isa.opcode.Op.G_UMULO;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.V2S8;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Multiplication: the low half of a product, the high half, and whether it overflows. */
final class Products {
  static final RuleSet LOW_HALF =
      Sums.modular(G_MUL)
          .inOrder(
              lower(MultiplyAddChains::multiply).when(isScalar(0)).when(Feature.MAD_64_32_INSTS),
              narrowWiderTo(0, S32))
          .narrowing(Products::byColumns);

  static final RuleSet HIGH_HALF =
      RuleSet.of(G_UMULH, G_SMULH)
          .inOrder(
              legal(S32),
              narrowWiderTo(0, S32),
              splitLongerTo(0, V2S8).when(Feature.VOP3P),
              lower(Products::inDoubleWidth).on(V2S8).when(Feature.VOP3P),
              scalarize(0),
              lower(Products::inDoubleWidth))
          .narrowing(Products::byColumns);

  static final RuleSet WITH_OVERFLOW =
      RuleSet.of(G_UMULO, G_SMULO)
          .inOrder(scalarize(0), widenNarrowerTo(0, S32), lower(Products::overflowFromHighHalf))
          .widening(Products::widenWithOverflow);

  private Products() {}

  /** Long multiplication, in which each column adds up its terms and counts its carries. */
  private static void byColumns(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    Unsupported.unless(!mi.is(G_SMULH) && mi.type(0).bits() % part.bits() == 0);
    List<VirtualRegister> xs = Parts.splitEvenly(b, mi.reg(1), part);
    List<VirtualRegister> ys = Parts.splitEvenly(b, mi.reg(2), part);
    int count = mi.is(G_UMULH) ? 2 * xs.size() : xs.size();
    List<VirtualRegister> columns = new ArrayList<>(List.of(b.mul(part, xs.get(0), ys.get(0))));
    VirtualRegister carries = null;
    for (int column = 1; column < count; column++) {
      List<VirtualRegister> terms = diagonal(b, G_MUL, xs, ys, column);
      terms.addAll(diagonal(b, G_UMULH, xs, ys, column - 1));
      if (carries != null) {
        terms.add(carries);
      }
      carries = null;
      VirtualRegister sum = terms.get(0);
      for (VirtualRegister term : terms.subList(1, terms.size())) {
        if (column == count - 1) {
          sum = b.add(part, sum, term);
        } else {
          MachineInstruction link = Sums.link(b, true, sum, term, null);
          VirtualRegister carry = b.zext(part, link.reg(1));
          sum = link.reg(0);
          carries = carries == null ? carry : b.add(part, carries, carry);
        }
      }
      columns.add(sum);
    }
    b.merge(mi.reg(0), columns.subList(count - xs.size(), count));
  }

  /** One half of each product of parts whose places add up to {@code place}. */
  private static List<VirtualRegister> diagonal(
      Builder b, int half, List<VirtualRegister> xs, List<VirtualRegister> ys, int place) {
    List<VirtualRegister> terms = new ArrayList<>();
    for (int i = Math.max(0, place - xs.size() + 1); i <= Math.min(place, ys.size() - 1); i++) {
      terms.add(b.op(half, S32, xs.get(place - i), ys.get(i)));
    }
    return terms;
  }

  private static void inDoubleWidth(Builder b, MachineInstruction mi) {
    boolean signed = mi.is(G_SMULH);
    int bits = mi.type(0).elementBits();
    LowLevelType wide = mi.type(0).withElementBits(2 * bits);
    VirtualRegister x = b.op(Widening.extension(signed), wide, mi.reg(1));
    VirtualRegister y = b.op(Widening.extension(signed), wide, mi.reg(2));
    b.trunc(
        mi.reg(0), b.op(signed ? G_ASHR : G_LSHR, wide, b.mul(wide, x, y), b.constant(wide, bits)));
  }

  private static void widenWithOverflow(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    boolean signed = mi.is(G_SMULO);
    int bits = mi.type(0).bits();
    VirtualRegister x = b.op(Widening.extension(signed), wide, mi.reg(2));
    VirtualRegister y = b.op(Widening.extension(signed), wide, mi.reg(3));
    boolean exact = wide.bits() >= 2 * bits;
    MachineInstruction multiply =
        exact
            ? b.multi(G_MUL, List.of(wide), x, y)
            : b.multi(mi.opcode().id(), List.of(wide, mi.type(1)), x, y);
    VirtualRegister product = multiply.reg(0);
    b.trunc(mi.reg(0), product);
    VirtualRegister kept =
        signed ? b.sextInReg(wide, product, bits) : b.zextInReg(wide, product, bits);
    if (exact) {
      b.compare(Predicate.NE, mi.reg(1), product, kept);
    } else {
      b.or(mi.reg(1), multiply.reg(1), b.compare(Predicate.NE, mi.type(1), product, kept));
    }
  }

  /** A product fits if its high half only extends the low one. */
  private static void overflowFromHighHalf(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    boolean signed = mi.is(G_SMULO);
    VirtualRegister overflow = mi.reg(1);
    mi.removeOperand(1);
    b.setOpcode(mi, G_MUL);
    VirtualRegister high = b.op(signed ? G_SMULH : G_UMULH, type, mi.reg(1), mi.reg(2));
    VirtualRegister zero = b.constant(type, 0);
    b.stepForward();
    VirtualRegister extension =
        signed ? b.ashr(type, mi.reg(0), b.constant(type, type.bits() - 1)) : zero;
    b.compare(Predicate.NE, overflow, high, extension);
  }
}
