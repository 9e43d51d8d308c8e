package dev.wavesmith.codegen.legalize.memory;

import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXTLOAD;
import static dev.wavesmith.isa.opcode.Op.G_STORE;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXTLOAD;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns a load or a store into narrower ones, whose values are joined or split in registers. */
final class SplitAccesses {
  private SplitAccesses() {}

  static MemoryOperand access(MachineInstruction mi) {
    return mi.memoryOperands().get(0);
  }

  static LowLevelType memoryType(MachineInstruction mi) {
    return Objects.requireNonNull(access(mi).type());
  }

  /** Uses a narrower register if that holds all that is in memory, and otherwise splits. */
  static void narrow(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    MemoryOperand access = access(mi);
    long bits = access.size() * 8;
    if (mi.is(G_SEXTLOAD) || mi.is(G_ZEXTLOAD)) {
      Unsupported.unless(bits <= type.bits());
      VirtualRegister loaded =
          b.load(bits == type.bits() ? G_LOAD : mi.opcode().id(), type, mi.reg(1), access);
      b.op(mi.is(G_SEXTLOAD) ? G_SEXT : G_ZEXT, mi.reg(0), loaded);
    } else if (bits == mi.type(0).bits()) {
      split(b, mi, typeIndex, type);
    } else if (mi.is(G_STORE)) {
      b.store(b.trunc(type, mi.reg(0)), mi.reg(1), access);
    } else {
      b.anyext(mi.reg(0), b.load(G_LOAD, type, mi.reg(1), access));
    }
  }

  /** One access for each part of the value; the last may be a smaller one. */
  static void split(Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    MemoryOperand access = access(mi);
    LowLevelType type = mi.type(0);
    Unsupported.unless(
        part.bits() % 8 == 0
            && !access.isAtomic()
            && type.bits() == access.size() * 8
            && part.bits() < type.bits());
    if (mi.is(G_STORE)) {
      int offset = 0;
      for (VirtualRegister value : Parts.split(b, mi.reg(0), part)) {
        b.store(
            value,
            b.ownOffsetInObject(mi.reg(1), offset),
            access.part(offset, value.genericType()));
        offset += value.genericType().bytes();
      }
      return;
    }
    List<VirtualRegister> values = new ArrayList<>();
    for (int start = 0; start < type.bits(); start += part.bits()) {
      int left = type.bits() - start;
      LowLevelType piece =
          left >= part.bits()
              ? part
              : part.isVector()
                  ? type.withCount(left / type.elementBits())
                  : LowLevelType.scalar(left);
      values.add(
          b.load(
              G_LOAD,
              piece,
              b.ownOffsetInObject(mi.reg(1), start / 8),
              access.part(start / 8, piece)));
    }
    Parts.join(b, mi.reg(0), values);
  }
}
