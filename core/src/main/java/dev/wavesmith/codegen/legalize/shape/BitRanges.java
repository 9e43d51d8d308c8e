package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isVector;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenElementsTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT;
import static dev.wavesmith.isa.opcode.Op.G_INSERT;
import static dev.wavesmith.machine.build.Types.S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.Action;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.List;

/** Rules for G_EXTRACT and G_INSERT, which read and write a range of bits at a fixed offset. */
public final class BitRanges {
  public static final List<RuleSet> RULES =
      List.of(
          rules(G_EXTRACT, 1, 0, BitRanges::lowerExtract).widening(BitRanges::widenExtract),
          rules(G_INSERT, 0, 1, BitRanges::lowerInsert).widening(BitRanges::widenInsert));

  private BitRanges() {}

  /** The rules of either opcode, given which of its types is the whole and which the part. */
  private static RuleSet rules(int opcode, int whole, int part, Action lowering) {
    return RuleSet.of(opcode)
        .inOrder(
            lower(lowering).when(typeIn(part, S16).and(q -> q.bits(whole) == 32)),
            lower(lowering).when(isVector(whole)),
            legal(q -> q.bits(whole) % 32 == 0 && q.bits(part) % 16 == 0),
            widenElementsTo(whole, S16),
            widenElementsTo(part, S16),
            widenToPowerOfTwo(whole, 32));
  }

  private static int offset(MachineInstruction mi) {
    return (int) mi.operand(mi.operandCount() - 1).immediate();
  }

  private static boolean coversElements(LowLevelType vector, LowLevelType part, int offset) {
    return vector.isVector()
        && offset % vector.elementBits() == 0
        && part.bits() % vector.elementBits() == 0;
  }

  private static void lowerExtract(Builder b, MachineInstruction mi) {
    LowLevelType part = mi.type(0);
    LowLevelType whole = mi.type(1);
    if (coversElements(whole, part, offset(mi))) {
      int first = offset(mi) / whole.elementBits();
      List<VirtualRegister> elements =
          b.unmerge(whole.element(), mi.reg(1))
              .subList(first, first + part.bits() / whole.elementBits());
      if (elements.size() == 1) {
        b.cast(mi.reg(0), elements.get(0));
      } else {
        b.merge(mi.reg(0), elements);
      }
    } else {
      Unsupported.unless(part.isScalar() && (whole.isScalar() || part.equals(whole.element())));
      shiftOut(b, mi, Parts.asScalar(b, mi.reg(1)));
    }
  }

  private static void shiftOut(Builder b, MachineInstruction mi, VirtualRegister whole) {
    LowLevelType type = whole.genericType();
    b.trunc(mi.reg(0), offset(mi) == 0 ? whole : b.lshr(type, whole, b.constant(type, offset(mi))));
  }

  private static void widenExtract(Builder b, MachineInstruction mi, int index, LowLevelType wide) {
    if (index == 1) {
      Operands.convertSource(b, mi, 1, wide, G_ANYEXT);
      return;
    }
    Unsupported.unless(mi.type(0).isScalar());
    VirtualRegister whole = Parts.asScalar(b, mi.reg(1));
    shiftOut(b, mi, offset(mi) == 0 ? b.resize(G_ANYEXT, wide, whole) : whole);
  }

  private static void lowerInsert(Builder b, MachineInstruction mi) {
    LowLevelType whole = mi.type(0);
    LowLevelType part = mi.type(2);
    if (!part.isPointer() && coversElements(whole, part, offset(mi))) {
      List<VirtualRegister> elements = b.unmerge(whole.element(), mi.reg(1));
      int next = offset(mi) / whole.elementBits();
      for (VirtualRegister element :
          part.bits() > whole.elementBits()
              ? b.unmerge(whole.element(), mi.reg(2))
              : List.of(mi.reg(2))) {
        elements.set(
            next++,
            element.genericType().equals(whole.element())
                ? element
                : b.cast(whole.element(), element));
      }
      b.merge(mi.reg(0), elements);
      return;
    }
    Unsupported.unless(!part.isVector() && (!whole.isVector() || part.equals(whole.element())));
    LowLevelType type = Types.asScalar(whole);
    VirtualRegister old = Parts.asScalar(b, mi.reg(1));
    VirtualRegister field = b.zext(type, Parts.asScalar(b, mi.reg(2)));
    if (offset(mi) != 0) {
      field = b.shl(type, field, b.constant(type, offset(mi)));
    }
    VirtualRegister kept =
        b.and(type, old, b.constant(type, Masks.of(offset(mi), offset(mi) + part.bits()).not()));
    Parts.fromScalar(b, mi.reg(0), b.or(type, kept, field));
  }

  private static void widenInsert(Builder b, MachineInstruction mi, int index, LowLevelType wide) {
    Unsupported.unless(index == 0);
    Operands.convertSource(b, mi, 1, wide, G_ANYEXT);
    Operands.widenResult(b, mi, 0, wide);
  }
}
