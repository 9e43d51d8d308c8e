package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.List;

/** Builds the descriptor of a buffer from its base, stride, size and flags. */
final class Resources {
  private static final int LONG_SIZE_BITS = 45;

  private Resources() {}

  static void make(Builder b, MachineInstruction mi) {
    Unsupported.unless(mi.type(4).isScalar() && mi.type(2).isPointer());
    if (b.has(Feature.RESOURCE_45_BIT_NUM_RECORDS_BUFFER)) {
      makeLong(b, mi);
      return;
    }
    VirtualRegister stride = b.anyext(S32, mi.reg(3));
    VirtualRegister records = records(b, mi, S32);
    List<VirtualRegister> base = b.unmerge(S32, mi.reg(2));
    VirtualRegister high = b.and(S32, base.get(1), b.constant(S32, 0xffff));
    b.merge(
        mi.reg(0),
        base.get(0),
        b.or(S32, high, b.shl(S32, stride, b.constant(S32, 16))),
        records,
        mi.reg(5));
  }

  /** Releases after LLVM 22 give the size in an integer of any width. */
  private static VirtualRegister records(Builder b, MachineInstruction mi, LowLevelType type) {
    return mi.type(4).equals(type) ? mi.reg(4) : b.resize(G_ZEXT, type, mi.reg(4));
  }

  /** The base has 57 bits and the size 45; the stride starts at bit 108 and the flags at 124. */
  private static void makeLong(Builder b, MachineInstruction mi) {
    // llc 22 lets what lies above the stride and the size run into the fields that follow them.
    boolean clearsHighBits = b.has(NEWER_LOWERINGS);
    VirtualRegister stride = b.op(clearsHighBits ? G_ZEXT : G_ANYEXT, S32, mi.reg(3));
    VirtualRegister records = records(b, mi, S64);
    if (clearsHighBits && mi.type(4).bits() > LONG_SIZE_BITS) {
      records = b.zextInReg(S64, records, LONG_SIZE_BITS);
    }
    VirtualRegister zero = b.constant(S32, 0);
    VirtualRegister base =
        b.resize(G_ANYEXT, S64, b.ptrToInt(Types.asScalar(mi.type(2)), mi.reg(2)));
    VirtualRegister low = b.or(S64, base, b.shl(S64, records, b.constant(S32, 57)));
    VirtualRegister rest = b.lshr(S64, records, b.constant(S32, 7));
    VirtualRegister placedStride = b.merge(S64, zero, b.shl(S32, stride, b.constant(S32, 12)));
    VirtualRegister placedFlags = b.merge(S64, zero, b.shl(S32, mi.reg(5), b.constant(S32, 28)));
    b.merge(mi.reg(0), low, b.or(S64, b.or(S64, rest, placedStride), placedFlags));
  }
}
