package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isPointer;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ICMP;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_SCMP;
import static dev.wavesmith.isa.opcode.Op.G_UCMP;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Comparisons of integers and pointers. The result is a lane's bit, or a scalar dword. */
final class Comparisons {
  static final RuleSet RULES =
      RuleSet.of(G_ICMP)
          .inOrder(
              legal(S1, S32).when(typeIn(1, S32, S64).or(isPointer(1))),
              legal(types(S1, S16)).when(Feature.INSTS_16_BIT),
              widenToPowerOfTwo(1),
              clampScalar(1, S32, S64),
              scalarize(0))
          .widening(Comparisons::widen)
          .narrowing(Comparisons::inParts);

  static final RuleSet THREE_WAY =
      RuleSet.of(G_SCMP, G_UCMP)
          .inOrder(scalarize(0).orElse(lower(Comparisons::threeWay)).when(NEWER_LOWERINGS));

  private Comparisons() {}

  private static void threeWay(Builder b, MachineInstruction mi) {
    boolean signed = mi.is(G_SCMP);
    LowLevelType type = mi.type(0);
    VirtualRegister isLess =
        b.compare(signed ? Predicate.SLT : Predicate.ULT, S1, mi.reg(1), mi.reg(2));
    VirtualRegister differ = b.compare(Predicate.NE, S1, mi.reg(1), mi.reg(2));
    b.select(mi.reg(0), isLess, b.constant(type, -1), b.zext(type, differ));
  }

  private static void widen(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    int extension = Widening.extension(mi.operand(1).predicate().isSigned());
    Widening.extending(extension, b, mi, typeIndex, wide);
  }

  private static void inParts(Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    Predicate predicate = mi.operand(1).predicate();
    List<VirtualRegister> xs = Parts.splitEvenly(b, mi.reg(2), part);
    List<VirtualRegister> ys = Parts.splitEvenly(b, mi.reg(3), part);
    if (predicate == Predicate.EQ || predicate == Predicate.NE) {
      VirtualRegister zero = b.constant(part, 0);
      b.compare(predicate, mi.reg(0), differences(b, xs, ys), zero);
      return;
    }
    // The highest part that differs decides, and only the top one has a sign.
    LowLevelType flag = mi.type(0);
    VirtualRegister result = b.compare(unsigned(predicate), flag, xs.get(0), ys.get(0));
    for (int i = 1; i < xs.size(); i++) {
      boolean top = i == xs.size() - 1;
      VirtualRegister here =
          b.compare(top ? predicate : unsigned(predicate), flag, xs.get(i), ys.get(i));
      VirtualRegister same = b.compare(Predicate.EQ, flag, xs.get(i), ys.get(i));
      result = b.select(top ? mi.reg(0) : flag, same, result, here);
    }
  }

  /** A part that is zero only if all parts are equal. */
  private static VirtualRegister differences(
      Builder b, List<VirtualRegister> xs, List<VirtualRegister> ys) {
    LowLevelType part = xs.get(0).genericType();
    List<VirtualRegister> each = new ArrayList<>();
    for (int i = 0; i < xs.size(); i++) {
      each.add(b.xor(part, xs.get(i), ys.get(i)));
    }
    return Reductions.inSequence(b, G_OR, each);
  }

  private static Predicate unsigned(Predicate predicate) {
    return switch (predicate) {
      case SGT -> Predicate.UGT;
      case SGE -> Predicate.UGE;
      case SLT -> Predicate.ULT;
      case SLE -> Predicate.ULE;
      default -> predicate;
    };
  }
}
