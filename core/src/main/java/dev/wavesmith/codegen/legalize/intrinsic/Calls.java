package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.V4S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Small steps that the rewritings of several intrinsics share. */
final class Calls {
  private Calls() {}

  /** Turns a call into an instruction with the same operands. */
  static void become(Builder b, MachineInstruction call, int opcode) {
    b.setOpcode(call, opcode);
    call.removeOperand(call.defCount());
  }

  /** The values, followed by as many undefined ones of their type as make {@code count}. */
  static List<VirtualRegister> padded(Builder b, List<VirtualRegister> values, int count) {
    List<VirtualRegister> all = new ArrayList<>(values);
    if (all.size() < count) {
      all.addAll(Collections.nCopies(count - all.size(), b.undef(all.get(0).genericType())));
    }
    return all;
  }

  /** Applies a cast to each value. */
  static List<VirtualRegister> convert(
      Builder b, int opcode, LowLevelType type, List<VirtualRegister> values) {
    List<VirtualRegister> converted = new ArrayList<>();
    for (VirtualRegister value : values) {
      converted.add(b.op(opcode, type, value));
    }
    return converted;
  }

  /** Lays out a vector of 16-bit components as a store with format conversion takes it. */
  static VirtualRegister halvesToStore(Builder b, VirtualRegister data) {
    int count = data.genericType().count();
    if (b.has(Feature.UNPACKED_D16_VMEM)) {
      return b.merge(S32.withCount(count), convert(b, G_ANYEXT, S32, b.unmerge(S16, data)));
    }
    return count == 3 ? Parts.pad(b, V4S16, data) : data;
  }

  /**
   * A format has up to four channels. Each is a dword in registers, or from gfx8 a half. llc 22
   * lets other types through.
   */
  static void requireChannels(Builder b, LowLevelType data) {
    int channelBits = data.elementBits() == 16 && b.has(Feature.INSTS_16_BIT) ? 16 : 32;
    Unsupported.unless(data.elementBits() % channelBits == 0 && data.bits() <= 4 * channelBits);
  }
}
