package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_BITCAST;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.machine.build.Types.V4S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the result of an image intrinsic from what the hardware writes: the components of the mask
 * in whole dwords, and then the status if one is asked for. Other components are undefined.
 */
final class ImageResult {
  private final Builder b;
  private final MachineInstruction mi;
  private final VirtualRegister result;
  private final LowLevelType type;
  private final boolean isHalves;
  private final boolean isUnpacked;

  ImageResult(Builder b, MachineInstruction mi, boolean isHalves) {
    this.b = b;
    this.mi = mi;
    this.isHalves = isHalves;
    result = mi.reg(0);
    type = mi.type(0);
    isUnpacked = isHalves && b.has(Feature.UNPACKED_D16_VMEM);
  }

  void receive(int components) {
    Unsupported.unless(
        components <= type.count() && type.count() <= 4 && type.elementBits() % 16 == 0);
    int elementBits = isUnpacked ? 32 : type.elementBits();
    int dwords = Sizes.divideUp(components * elementBits, 32);
    LowLevelType data = LowLevelType.scalar(elementBits).withCount(dwords * 32 / elementBits);
    boolean hasStatus = mi.defCount() == 2;
    if (!hasStatus && (data.equals(type) || !type.isVector())) {
      return;
    }
    VirtualRegister written = b.newRegister(hasStatus ? S32.withCount(dwords + 1) : data);
    mi.operand(0).setRegister(written);
    b.moveAfter(mi);
    if (!hasStatus) {
      join(
          dwords == 1
              ? List.of(written)
              : Parts.splitEvenly(b, written, elementBits == 16 ? V2S16 : S32),
          written);
      return;
    }

    List<VirtualRegister> parts = new ArrayList<>();
    for (int i = 0; i < dwords; i++) {
      parts.add(type.equals(S32) ? result : b.newRegister(S32));
    }
    parts.add(mi.reg(1));
    mi.removeOperand(1);
    b.unmerge(parts, written);
    if (!type.equals(S32)) {
      join(parts.subList(0, dwords), null);
    }
  }

  /** Joins the dwords of the data. {@code whole} holds just these, if there is such a register. */
  private void join(List<VirtualRegister> dwords, @Nullable VirtualRegister whole) {
    if (!isHalves) {
      Unsupported.unless(type.elementBits() == 32 || !type.isVector());
      b.merge(result, Calls.padded(b, dwords, type.count()));
    } else if (!type.isVector()) {
      b.trunc(result, dwords.get(0));
    } else if (isUnpacked) {
      b.merge(result, Calls.padded(b, Calls.convert(b, G_TRUNC, S16, dwords), type.count()));
    } else if (type.equals(V2S16)) {
      b.bitcast(result, dwords.get(0));
    } else {
      List<VirtualRegister> pairs =
          whole == null ? Calls.convert(b, G_BITCAST, V2S16, dwords) : dwords;
      if (type.equals(V4S16)) {
        b.merge(result, Calls.padded(b, pairs, 2));
      } else if (pairs.size() == 1) {
        Parts.pad(b, result, pairs.get(0));
      } else {
        Parts.trim(b, result, whole == null ? b.merge(V4S16, pairs) : whole);
      }
    }
  }
}
