package dev.wavesmith.codegen.legalize.memory;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_ZEXT;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT_VECTOR_ELT;
import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_SEXTLOAD;
import static dev.wavesmith.isa.opcode.Op.G_STORE;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXTLOAD;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.List;

/** Expands the loads and stores that are misaligned, or whose size is no power of two of bytes. */
final class OddAccesses {
  private OddAccesses() {}

  static void lower(Builder b, MachineInstruction mi) {
    LowLevelType inMemory = SplitAccesses.memoryType(mi);
    if (inMemory.isVector()) {
      byElements(b, mi, inMemory);
    } else if (inMemory.bits() % 8 != 0) {
      Unsupported.unless(!mi.type(0).isVector());
      if (mi.is(G_STORE)) {
        storeWholeBytes(b, mi, inMemory);
      } else {
        loadWholeBytes(b, mi, inMemory);
      }
    } else if (mi.is(G_STORE)) {
      storeInTwo(b, mi, inMemory.bits());
    } else {
      loadInTwo(b, mi, inMemory.bits());
    }
  }

  private static void byElements(Builder b, MachineInstruction mi, LowLevelType vector) {
    MemoryOperand access = SplitAccesses.access(mi);
    if (mi.is(G_STORE) && vector.elementBits() % 8 != 0) {
      storePacked(b, mi, vector);
      return;
    }
    Unsupported.unless(vector.equals(mi.type(0)) && vector.bits() % 8 == 0);
    if (!mi.is(G_STORE)
        && access.alignment() * 8 > vector.bits()
        && Types.isPowerOfTwo(vector.elementBits())) {
      LowLevelType longer = vector.withCount(Types.ceilPowerOfTwo(vector.count() + 1));
      Parts.trim(b, mi.reg(0), b.load(G_LOAD, longer, mi.reg(1), access.part(0, longer)));
    } else {
      SplitAccesses.split(b, mi, 0, vector.element());
    }
  }

  /** Elements that are no whole bytes lie in memory without gaps. */
  private static void storePacked(Builder b, MachineInstruction mi, LowLevelType vector) {
    LowLevelType packed = Types.asScalar(vector);
    VirtualRegister value = b.constant(packed, 0);
    for (int i = 0; i < vector.count(); i++) {
      VirtualRegister element =
          b.op(G_EXTRACT_VECTOR_ELT, mi.type(0).element(), mi.reg(0), b.constant(S32, i));
      VirtualRegister bits = b.zext(packed, b.resize(G_ZEXT, vector.element(), element));
      value =
          b.or(
              packed,
              value,
              b.shl(packed, bits, b.constant(packed, (long) i * vector.elementBits())));
    }
    b.store(value, mi.reg(1), SplitAccesses.access(mi).part(0, packed));
  }

  /** The spare bits of the last byte are zero, as {@link #storeWholeBytes} leaves them. */
  private static void loadWholeBytes(Builder b, MachineInstruction mi, LowLevelType inMemory) {
    LowLevelType bytes = LowLevelType.scalar(inMemory.bytes() * 8);
    MemoryOperand access = SplitAccesses.access(mi).retyped(bytes);
    LowLevelType type = mi.type(0);
    if (mi.is(G_SEXTLOAD)) {
      b.sextInReg(mi.reg(0), b.load(G_LOAD, type, mi.reg(1), access), inMemory.bits());
    } else if (mi.is(G_ZEXTLOAD) || bytes.equals(type)) {
      VirtualRegister loaded = b.load(G_LOAD, type, mi.reg(1), access);
      b.fresh(
          G_ASSERT_ZEXT,
          List.of(mi.reg(0)),
          Builder.use(loaded),
          Operand.immediate(inMemory.bits()));
    } else {
      b.load(G_LOAD, mi.reg(0), mi.reg(1), access);
    }
  }

  private static void storeWholeBytes(Builder b, MachineInstruction mi, LowLevelType inMemory) {
    MemoryOperand access =
        SplitAccesses.access(mi).retyped(LowLevelType.scalar(inMemory.bytes() * 8));
    b.store(b.zextInReg(mi.type(0), mi.reg(0), inMemory.bits()), mi.reg(1), access);
  }

  /** The bits of the first of two accesses: the largest power of two below the whole. */
  private static int lowBits(int bits) {
    Unsupported.unless(bits > 8);
    return Integer.highestOneBit(bits - 1);
  }

  private static void loadInTwo(Builder b, MachineInstruction mi, int bits) {
    MemoryOperand access = SplitAccesses.access(mi);
    int low = lowBits(bits);
    LowLevelType type = mi.type(0);
    LowLevelType wide = LowLevelType.scalar(Types.ceilPowerOfTwo(type.bits()));
    VirtualRegister first =
        b.load(G_ZEXTLOAD, wide, mi.reg(1), access.part(0, LowLevelType.scalar(low)));
    VirtualRegister second =
        b.load(
            mi.opcode().id(),
            wide,
            b.ownOffsetInObject(mi.reg(1), low / 8),
            access.part(low / 8, LowLevelType.scalar(bits - low)));
    VirtualRegister shifted = b.shl(wide, second, b.constant(wide, low));
    if (wide.equals(type)) {
      b.or(mi.reg(0), shifted, first);
    } else if (wide.bits() > type.bits()) {
      b.trunc(mi.reg(0), b.or(wide, shifted, first));
    } else {
      Parts.fromScalar(b, mi.reg(0), b.or(wide, shifted, first));
    }
  }

  private static void storeInTwo(Builder b, MachineInstruction mi, int bits) {
    MemoryOperand access = SplitAccesses.access(mi);
    int low = lowBits(bits);
    LowLevelType wide = LowLevelType.scalar(Types.ceilPowerOfTwo(bits));
    VirtualRegister value = b.resize(G_ANYEXT, wide, Parts.asScalar(b, mi.reg(0)));
    VirtualRegister high = b.lshr(wide, value, b.constant(wide, low));
    VirtualRegister further = b.offsetInObject(mi.reg(1), low / 8);
    b.store(value, mi.reg(1), access.part(0, LowLevelType.scalar(low)));
    b.store(high, further, access.part(low / 8, LowLevelType.scalar(bits - low)));
  }
}
