package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isPointer;
import static dev.wavesmith.codegen.legalize.rule.Rules.bitcast;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.custom;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.padToTuple;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT_VECTOR_ELT;
import static dev.wavesmith.isa.opcode.Op.G_FRAME_INDEX;
import static dev.wavesmith.isa.opcode.Op.G_INSERT_VECTOR_ELT;
import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.machine.build.Types.PRIVATE_PTR;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.StackObject;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import dev.wavesmith.machine.build.Types;
import java.math.BigInteger;
import java.util.List;

/**
 * Rules for G_EXTRACT_VECTOR_ELT and G_INSERT_VECTOR_ELT. Registers can be indexed by dwords and by
 * pairs of them, so other elements are regrouped into those. What is left goes through the stack.
 */
public final class Indexing {

  public static final List<RuleSet> RULES =
      List.of(rules(G_EXTRACT_VECTOR_ELT, 1, 0), rules(G_INSERT_VECTOR_ELT, 0, 1));

  private Indexing() {}

  /** The rules of either opcode, given which of its types is the vector and which the element. */
  private static RuleSet rules(int opcode, int vector, int element) {
    return RuleSet.of(opcode)
        .inOrder(
            lower(Indexing::asIntegers).when(isPointer(element).and(q -> q.bits(element) > 64)),
            custom(Indexing::resolveConstantIndex)
                .when(
                    q ->
                        (q.bits(element) == 32 || q.bits(element) == 64)
                            && Types.hasTupleOf(q.bits(vector))),
            bitcast(vector, q -> S32.withCount(q.bits(vector) / 32))
                .when(q -> q.bits(vector) % 32 == 0 && q.bits(element) < 32),
            bitcast(
                    vector,
                    q ->
                        q.bits(element) % 64 == 0
                            ? S64.withCount(q.bits(vector) / 64)
                            : S32.withCount(q.bits(vector) / 32))
                .when(q -> q.bits(vector) % 32 == 0 && q.bits(element) > 64),
            clampScalar(element, S32, S64),
            splitLongerTo(vector, S32.withCount(32)),
            padToTuple(vector),
            lower(Indexing::withoutRegisterIndexing))
        .widening(Indexing::widen)
        .bitcasting(Regrouping::apply)
        .splitting(Indexing::indexOnePart)
        .padding(Indexing::pad);
  }

  static boolean inserts(MachineInstruction mi) {
    return mi.is(G_INSERT_VECTOR_ELT);
  }

  static VirtualRegister index(MachineInstruction mi) {
    return Values.lastSource(mi);
  }

  private static boolean isInRange(TypedConstant index, MachineInstruction mi) {
    return index.unsigned().compareTo(BigInteger.valueOf(mi.type(1).count())) < 0;
  }

  private static void asIntegers(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(1).withElementBits(mi.type(1).elementBits());
    VirtualRegister vector = b.ptrToInt(type, mi.reg(1));
    b.intToPtr(
        mi.reg(0),
        inserts(mi)
            ? b.op(
                G_INSERT_VECTOR_ELT, type, vector, b.ptrToInt(type.element(), mi.reg(2)), index(mi))
            : b.op(G_EXTRACT_VECTOR_ELT, type.element(), vector, index(mi)));
  }

  private static void resolveConstantIndex(Builder b, MachineInstruction mi) {
    TypedConstant index = Values.constant(index(mi));
    if (index == null) {
      return;
    }
    LowLevelType element = mi.type(1).element();
    if (!isInRange(index, mi)) {
      b.undef(mi.reg(0));
    } else {
      access(
          b,
          mi,
          inserts(mi) ? Parts.splitEvenly(b, mi.reg(1), element) : b.unmerge(element, mi.reg(1)),
          index);
    }
  }

  private static void access(
      Builder b, MachineInstruction mi, List<VirtualRegister> elements, TypedConstant index) {
    if (inserts(mi)) {
      elements.set(index.unsigned().intValue(), mi.reg(2));
      b.merge(mi.reg(0), elements);
    } else {
      b.copy(mi.reg(0), elements.get(index.unsigned().intValue()));
    }
  }

  private static void widen(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {

    Operands.convertSource(b, mi, 1, mi.type(1).withElement(type), G_ANYEXT);
    if (inserts(mi)) {
      Operands.convertSource(b, mi, 2, type, G_ANYEXT);
    }
    Operands.widenResult(b, mi, 0, mi.type(0).withElement(type));
  }

  private static void pad(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    Operands.padSource(b, mi, 1, type.count());
    if (inserts(mi)) {
      Operands.padResult(b, mi, 0, type.count());
    }
  }

  /** With a constant index, only one part of a long vector is involved. */
  private static void indexOnePart(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    TypedConstant index = Values.constant(index(mi));
    if (index == null) {
      withoutRegisterIndexing(b, mi);
    } else if (!isInRange(index, mi)) {
      b.undef(mi.reg(0));
    } else {
      List<VirtualRegister> pieces =
          Parts.pieces(b, mi.reg(1), Types.commonPiece(mi.type(1), part));
      List<VirtualRegister> parts = Parts.cover(b, mi.type(1), part, pieces, G_ANYEXT);
      int which = (int) index.longValue() / part.count();
      VirtualRegister within = b.constant(S32, index.longValue() % part.count());
      if (inserts(mi)) {
        parts.set(which, b.op(G_INSERT_VECTOR_ELT, part, parts.get(which), mi.reg(2), within));
        Parts.mergeAndTrim(b, mi.reg(0), parts);
      } else {
        b.op(G_EXTRACT_VECTOR_ELT, mi.reg(0), parts.get(which), within);
      }
    }
  }

  private static void withoutRegisterIndexing(Builder b, MachineInstruction mi) {
    TypedConstant index = Values.directConstant(index(mi));
    if (index != null && isInRange(index, mi)) {
      access(b, mi, Parts.splitEvenly(b, mi.reg(1), mi.type(1).element()), index);
    } else {
      throughStack(b, mi);
    }
  }

  private static void throughStack(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(1);
    LowLevelType element = type.element();
    Unsupported.unless(element.bits() % Byte.SIZE == 0);
    Frame frame = b.function().frame();
    StackObject slot = frame.newObject(false);
    slot.size = type.bytes();
    slot.alignment = Types.ceilPowerOfTwo(type.bytes());
    frame.maxAlignment = Math.max(frame.maxAlignment, slot.alignment);
    VirtualRegister start =
        b.fresh(G_FRAME_INDEX, List.of(PRIVATE_PTR), Operand.frameIndex(slot)).reg(0);
    b.store(
        mi.reg(1),
        start,
        new MemoryOperand(
            MemoryOperand.STORE,
            type,
            MemoryBase.of(slot),
            0,
            slot.alignment,
            AddressSpace.PRIVATE,
            MemoryOperand.Atomicity.NONE,
            MemoryOperand.Annotations.NONE));
    // An index that is out of range must not reach other objects.
    VirtualRegister last = b.constant(S32, type.count() - 1L);
    VirtualRegister index =
        b.op(Types.isPowerOfTwo(type.count()) ? G_AND : G_UMIN, S32, index(mi), last);
    VirtualRegister address =
        b.ptrAdd(PRIVATE_PTR, start, b.mul(S32, index, b.constant(S32, element.bytes())));
    int alignment = Integer.lowestOneBit(element.bytes());
    if (inserts(mi)) {
      b.store(
          mi.reg(2),
          address,
          MemoryOperand.of(MemoryOperand.STORE, element, alignment, AddressSpace.PRIVATE));
      b.load(
          G_LOAD,
          mi.reg(0),
          start,
          MemoryOperand.of(MemoryOperand.LOAD, type, slot.alignment, AddressSpace.PRIVATE));
    } else {
      b.load(
          G_LOAD,
          mi.reg(0),
          address,
          MemoryOperand.of(MemoryOperand.LOAD, element, alignment, AddressSpace.PRIVATE));
    }
  }
}
