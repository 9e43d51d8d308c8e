package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_INTRIN_IMAGE_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_INTRIN_IMAGE_LOAD_D16;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_INTRIN_IMAGE_LOAD_NORET;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_INTRIN_IMAGE_STORE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_INTRIN_IMAGE_STORE_D16;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites the image intrinsics, so that their addresses and data lie in dwords as the hardware has
 * them.
 */
public final class Images {
  public static final PassFlag<Long> SEPARATE_ADDRESSES =
      PassFlag.ofNumber(
          "amdgpu-nsa-threshold", 0, "The fewest image addresses that stay in separate registers");

  private static final int HALF_COORDINATES = 1;
  private static final int HALF_GRADIENTS = 2;

  private Images() {}

  static void rewrite(Builder b, MachineInstruction mi, Intrinsic callee) {
    ImageCall call = new ImageCall(mi, callee);
    boolean hasResult = mi.defCount() > 0;
    boolean hasStatus = mi.defCount() == 2;
    boolean isHalves =
        (hasResult || call.isStore)
            && !call.isPacked
            && mi.type(hasResult ? 0 : 1).elementBits() == 16;
    long mask = call.isAtomic ? 0 : mi.operand(call.maskAt).immediate();
    int components = call.isGather ? 4 : call.isAtomic ? mi.type(0).count() : Long.bitCount(mask);
    if (mask == 0 && hasStatus) {
      // The hardware wants some component, even if only the status is needed.
      components = 1;
      mi.operand(call.maskAt).setImmediate(1);
    } else if (components == 0 && hasResult) {
      b.undef(mi.reg(0));
      return;
    }
    if (b.has(NEWER_LOWERINGS)) {
      Unsupported.unless(b.has(Feature.IMAGE_INSTS));
      if (hasResult || call.isStore) {
        Calls.requireChannels(b, mi.type(hasResult ? 0 : 1));
      }
    }
    if (call.isAtomic) {
      Unsupported.unless(call.isPacked || !mi.type(2).isVector());
    }
    if (call.isCompareAndSwap) {
      b.setRegister(mi, 2, b.merge(mi.type(2).withCount(2), mi.reg(2), mi.reg(3)));
      mi.replaceOperand(3, Operand.noRegister(0));
    }
    mi.add(Operand.immediate(arrangeAddresses(b, mi, call)));
    if (call.isStore) {
      b.setOpcode(mi, isHalves ? G_AMDGPU_INTRIN_IMAGE_STORE_D16 : G_AMDGPU_INTRIN_IMAGE_STORE);
      if (isHalves && mi.type(1).isVector()) {
        b.setRegister(mi, 1, storedHalves(b, mi.reg(1)));
      }
    } else if (hasResult) {
      new ImageResult(b, mi, isHalves).receive(components);
      b.setOpcode(mi, isHalves ? G_AMDGPU_INTRIN_IMAGE_LOAD_D16 : G_AMDGPU_INTRIN_IMAGE_LOAD);
    } else {
      b.setOpcode(mi, G_AMDGPU_INTRIN_IMAGE_LOAD_NORET);
    }
  }

  /** Gives the flags that say which addresses have 16 bits. Operands that fall free stay, empty. */
  private static int arrangeAddresses(Builder b, MachineInstruction mi, ImageCall call) {
    boolean halfCoordinates = mi.type(call.coordinatesAt).equals(S16);
    boolean halfGradients =
        mi.type(call.gradientsAt).equals(S16) && (call.hasGradients() || !b.has(Feature.G16));
    Unsupported.unless(!halfCoordinates || b.has(Feature.A16));
    Unsupported.unless(b.has(Feature.G16) || halfCoordinates == halfGradients);
    List<VirtualRegister> dwords =
        halfCoordinates || halfGradients
            ? pairHalves(b, mi, call)
            : new ArrayList<>(mi.regs(call.addressesAt, call.resourceAt));
    List<VirtualRegister> joined =
        dwords.subList(separateAddresses(b, dwords.size(), call.hasSampler), dwords.size());
    if (joined.size() > 1) {
      LowLevelType dword = joined.get(0).genericType();
      VirtualRegister tuple = b.merge(dword.withCount(dword.count() * joined.size()), joined);
      joined.clear();
      dwords.add(tuple);
    }
    for (int i = 0; call.addressesAt + i < call.resourceAt; i++) {
      mi.replaceOperand(
          call.addressesAt + i,
          i < dwords.size() ? Builder.use(dwords.get(i)) : Operand.noRegister(0));
    }
    return (halfCoordinates ? HALF_COORDINATES : 0) | (halfGradients ? HALF_GRADIENTS : 0);
  }

  /** Two halves share a dword only if they are neighbours in one group. */
  private static List<VirtualRegister> pairHalves(
      Builder b, MachineInstruction mi, ImageCall call) {
    List<VirtualRegister> dwords = new ArrayList<>();
    int at = call.addressesAt;
    while (at < call.resourceAt) {
      VirtualRegister address = mi.reg(at);
      boolean isAlone = at < call.gradientsAt || call.endsGroup(at);
      at++;
      if (!address.genericType().equals(S16)) {
        dwords.add(b.bitcast(V2S16, address));
      } else {
        Unsupported.unless(isAlone || mi.type(at).equals(S16));
        dwords.add(b.merge(V2S16, address, isAlone ? b.undef(S16) : mi.reg(at++)));
      }
    }
    return dwords;
  }

  /** How many of the first addresses stay in registers of their own, before a tuple of the rest. */
  static int separateAddresses(Builder b, int count, boolean hasSampler) {

    if (!b.has(Feature.NSA_ENCODING) || (!b.has(Feature.VIMAGE_ENCODING) && count < threshold(b))) {
      return 0;
    }
    int fields = addressFields(b.target(), hasSampler);
    return count <= fields ? count : b.has(Feature.PARTIAL_NSA_ENCODING) ? fields - 1 : 0;
  }

  /** How many address registers an instruction can name. */
  static int addressFields(Target target, boolean hasSampler) {
    boolean samplerTakesOne = hasSampler && target.has(Feature.VIMAGE_ENCODING);
    return target.gpu().imageAddressFields() - (samplerTakesOne ? 1 : 0);
  }

  private static long threshold(Builder b) {
    long given = b.context().get(SEPARATE_ADDRESSES);
    return given > 0 ? given : b.function().ir().attributes().integer(SEPARATE_ADDRESSES.name(), 0);
  }

  /** A GPU with the fault reads a dword for each component, although it takes them packed. */
  private static VirtualRegister storedHalves(Builder b, VirtualRegister data) {
    int count = data.genericType().count();
    Unsupported.unless(count <= 4);
    if (!b.has(Feature.IMAGE_STORE_D16_BUG) || b.has(Feature.UNPACKED_D16_VMEM)) {
      return Calls.halvesToStore(b, data);
    }
    if (count % 2 != 0) {
      return b.bitcast(S32.withCount(count), Parts.pad(b, S16.withCount(2 * count), data));
    }
    return Parts.pad(b, S32.withCount(count), b.bitcast(S32.withCount(count / 2), data));
  }
}
