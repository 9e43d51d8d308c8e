package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.isa.opcode.Op.G_EXTRACT_VECTOR_ELT;
import static dev.wavesmith.isa.opcode.Op.G_INSERT_VECTOR_ELT;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.ArrayList;
import java.util.List;

/** Reads or writes an element of a vector by way of a bitcast to elements of another size. */
final class Regrouping {
  private Regrouping() {}

  static void apply(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    Unsupported.unless(mi.type(Indexing.inserts(mi) ? 2 : 0).bits() == mi.type(1).elementBits());
    VirtualRegister vector = b.bitcast(type, mi.reg(1));
    int oldBits = mi.type(1).elementBits();
    if (type.elementBits() < oldBits) {
      Unsupported.unless(!Indexing.inserts(mi) && oldBits % type.elementBits() == 0);
      gather(b, mi, vector);
    } else {
      Unsupported.unless(Types.isPowerOfTwo(oldBits));
      accessField(b, mi, vector);
    }
  }

  /** Reads the several small elements that make up a large one. */
  private static void gather(Builder b, MachineInstruction mi, VirtualRegister vector) {
    LowLevelType small = vector.genericType().element();
    int count = mi.type(0).bits() / small.bits();
    VirtualRegister first = b.mul(S32, Indexing.index(mi), b.constant(S32, count));
    List<VirtualRegister> pieces = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      pieces.add(b.op(G_EXTRACT_VECTOR_ELT, small, vector, b.add(S32, first, b.constant(S32, i))));
    }
    b.bitcast(mi.reg(0), b.merge(small.withCount(count), pieces));
  }

  /** Treats a small element as a field of the large one that holds it. */
  private static void accessField(Builder b, MachineInstruction mi, VirtualRegister vector) {
    LowLevelType type = vector.genericType();
    LowLevelType large = type.element();
    VirtualRegister index = Indexing.index(mi);
    int bits = mi.type(1).elementBits();
    int fields = large.bits() / bits;
    VirtualRegister which =
        b.lshr(S32, index, b.constant(S32, Integer.numberOfTrailingZeros(fields)));
    VirtualRegister holder =
        type.isVector() ? b.op(G_EXTRACT_VECTOR_ELT, large, vector, which) : vector;
    VirtualRegister field = b.and(S32, index, b.constant(S32, fields - 1L));
    VirtualRegister offset =
        b.shl(S32, field, b.constant(S32, Integer.numberOfTrailingZeros(bits)));
    if (!Indexing.inserts(mi)) {
      b.trunc(mi.reg(0), b.lshr(large, holder, offset));
      return;
    }
    VirtualRegister placed = b.shl(large, b.zext(large, mi.reg(2)), offset);
    VirtualRegister others =
        b.not(large, b.shl(large, b.constant(large, Masks.of(0, bits)), offset));
    VirtualRegister changed = b.or(large, b.and(large, holder, others), placed);
    b.bitcast(
        mi.reg(0),
        type.isVector() ? b.op(G_INSERT_VECTOR_ELT, type, vector, changed, which) : changed);
  }
}
