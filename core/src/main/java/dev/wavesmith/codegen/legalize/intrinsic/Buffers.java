package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_FORMAT;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_FORMAT_D16;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_FORMAT_TFE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_TFE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_UBYTE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_UBYTE_TFE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_USHORT;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_USHORT_TFE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_STORE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_STORE_BYTE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_STORE_FORMAT;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_STORE_FORMAT_D16;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_STORE_SHORT;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_TBUFFER_LOAD_FORMAT;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_TBUFFER_LOAD_FORMAT_D16;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_TBUFFER_STORE_FORMAT;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_TBUFFER_STORE_FORMAT_D16;
import static dev.wavesmith.isa.opcode.Op.G_BITCAST;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S8;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.memory.MemoryTypes;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.isa.opcode.IntrinsicTrait;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Rewrites the raw and structured buffer intrinsics. Their operands are the data, the resource, an
 * index if structured, two offsets, a format if typed, and the cache policy.
 */
final class Buffers {
  private final Builder b;
  private final MachineInstruction mi;
  private final boolean isStructured;
  private final boolean isTyped;
  private final boolean isFormatted;
  private final MemoryOperand access;

  private Buffers(Builder b, MachineInstruction mi, Intrinsic callee) {
    this.b = b;
    this.mi = mi;
    isStructured = callee.has(IntrinsicTrait.INDEXED);
    isTyped = callee.has(IntrinsicTrait.TYPED);
    isFormatted = callee.has(IntrinsicTrait.FORMATTED);
    Unsupported.unless(mi.memoryOperands().size() == 1);
    access = mi.memoryOperands().get(0);
  }

  static void rewrite(Builder b, MachineInstruction mi, Intrinsic callee) {
    if (callee.has(IntrinsicTrait.LOAD_TO_LDS)) {
      return;
    }
    Buffers call = new Buffers(b, mi, callee);
    String address = (call.isStructured ? "qwww" : "qww") + (call.isTyped ? "ii" : "i");
    if (callee.has(IntrinsicTrait.ATOMIC)) {
      Signature.require(
          mi, (callee.has(IntrinsicTrait.COMPARE_AND_SWAP) ? "r=tt" : "r=t") + address);
      call.atomic(callee);
    } else if (callee.has(IntrinsicTrait.STORE)) {
      Signature.require(mi, "=r" + address);
      call.store();
    } else {
      Signature.require(mi, (mi.defCount() == 2 ? "rw=" : "r=") + address);
      call.load();
    }
  }

  private void atomic(Intrinsic callee) {
    int values = callee.has(IntrinsicTrait.COMPARE_AND_SWAP) ? 2 : 1;
    List<Operand> address = new BufferAddress(b, mi, 2 + values, isStructured).operands();
    build(
        Objects.requireNonNull(callee.replacement()).id(),
        List.of(mi.reg(0)),
        mi.regs(2, 2 + values),
        address);
  }

  private void store() {
    boolean isHalves = isFormatted && mi.type(1).elementBits() == 16;
    requireChannels(mi.type(1));
    VirtualRegister data = storedData(mi.reg(1));
    int opcode;
    if (isTyped) {
      opcode = isHalves ? G_AMDGPU_TBUFFER_STORE_FORMAT_D16 : G_AMDGPU_TBUFFER_STORE_FORMAT;
    } else if (isFormatted) {
      opcode = isHalves ? G_AMDGPU_BUFFER_STORE_FORMAT_D16 : G_AMDGPU_BUFFER_STORE_FORMAT;
    } else {
      opcode =
          bySize(G_AMDGPU_BUFFER_STORE_BYTE, G_AMDGPU_BUFFER_STORE_SHORT, G_AMDGPU_BUFFER_STORE);
    }
    build(opcode, List.of(), List.of(data), new BufferAddress(b, mi, 2, isStructured).operands());
  }

  private void requireChannels(LowLevelType data) {
    if (isFormatted && b.has(NEWER_LOWERINGS)) {
      Calls.requireChannels(b, data);
    }
  }

  private VirtualRegister storedData(VirtualRegister value) {
    if (MemoryTypes.isResource(value.genericType())) {
      return MemoryTypes.resourceAsDwords(b, value);
    }
    VirtualRegister data =
        prefersDwords(value.genericType())
            ? b.bitcast(Types.asDwords(value.genericType()), value)
            : value;
    LowLevelType type = data.genericType();
    if (type.equals(S8) || type.equals(S16)) {
      return b.anyext(S32, data);
    }
    return isFormatted && type.isVector() && type.elementBits() == 16 && type.count() <= 4
        ? Calls.halvesToStore(b, data)
        : data;
  }

  private void load() {
    boolean hasStatus = mi.defCount() == 2;
    Unsupported.unless(isFormatted || access.size() <= mi.type(0).bytes());
    requireChannels(mi.type(0));
    BufferAddress place = new BufferAddress(b, mi, mi.defCount() + 1, isStructured);
    if (MemoryTypes.isResource(mi.type(0))) {
      MemoryTypes.receiveResourceAsDwords(b, mi);
    } else if (prefersDwords(mi.type(0))) {
      Operands.convertResult(b, mi, 0, Types.asDwords(mi.type(0)), G_BITCAST);
      b.moveBefore(mi);
    }
    VirtualRegister result = mi.reg(0);
    LowLevelType type = mi.type(0);
    boolean isHalves = isFormatted && type.elementBits() == 16;
    Unsupported.unless(!hasStatus || !(isTyped || isHalves));
    int opcode = loadOpcode(isHalves, hasStatus);
    List<Operand> address = place.operands();
    if (hasStatus) {
      int dwords = Sizes.divideUp(type.bits(), 32);
      splitStatus(build(opcode, List.of(S32.withCount(dwords + 1)), List.of(), address).reg(0));
    } else if (isHalves ? !type.isVector() : access.size() < Integer.BYTES) {
      b.trunc(result, build(opcode, List.of(S32), List.of(), address).reg(0));
    } else if (isHalves && b.has(Feature.UNPACKED_D16_VMEM)) {
      VirtualRegister unpacked =
          build(opcode, List.of(type.withElement(S32)), List.of(), address).reg(0);
      b.merge(result, Calls.convert(b, G_TRUNC, S16, b.unmerge(S32, unpacked)));
    } else {
      build(opcode, List.of(result), List.of(), address);
    }
    b.erase(mi);
  }

  private int loadOpcode(boolean isHalves, boolean hasStatus) {
    if (isTyped) {
      return isHalves ? G_AMDGPU_TBUFFER_LOAD_FORMAT_D16 : G_AMDGPU_TBUFFER_LOAD_FORMAT;
    }
    if (isFormatted) {
      return isHalves
          ? G_AMDGPU_BUFFER_LOAD_FORMAT_D16
          : hasStatus ? G_AMDGPU_BUFFER_LOAD_FORMAT_TFE : G_AMDGPU_BUFFER_LOAD_FORMAT;
    }
    return hasStatus
        ? bySize(
            G_AMDGPU_BUFFER_LOAD_UBYTE_TFE,
            G_AMDGPU_BUFFER_LOAD_USHORT_TFE,
            G_AMDGPU_BUFFER_LOAD_TFE)
        : bySize(G_AMDGPU_BUFFER_LOAD_UBYTE, G_AMDGPU_BUFFER_LOAD_USHORT, G_AMDGPU_BUFFER_LOAD);
  }

  /** The status follows the data as one more dword. */
  private void splitStatus(VirtualRegister loaded) {
    VirtualRegister result = mi.reg(0);
    int dwords = loaded.genericType().count() - 1;
    boolean isShort = access.size() < Integer.BYTES;
    Unsupported.unless(
        isShort
            || dwords == 1
            || result.genericType().elementBits() == 32
            || !result.genericType().isVector());
    List<VirtualRegister> parts = new ArrayList<>();
    for (int i = 0; i < dwords; i++) {
      parts.add(dwords == 1 && !isShort ? result : b.newRegister(S32));
    }
    parts.add(mi.reg(1));
    b.unmerge(parts, loaded);
    if (isShort) {
      b.trunc(result, parts.get(0));
    } else if (dwords > 1) {
      b.merge(result, parts.subList(0, dwords));
    }
  }

  private int bySize(int forByte, int forShort, int forDwords) {
    return access.size() == 1 ? forByte : access.size() == 2 ? forShort : forDwords;
  }

  private boolean prefersDwords(LowLevelType type) {
    LowLevelType inMemory = access.type();
    return inMemory != null && MemoryTypes.prefersDwords(b.context(), b.target(), type, inMemory);
  }

  private MachineInstruction build(
      int opcode,
      List<? extends Destination> results,
      List<VirtualRegister> data,
      List<Operand> address) {
    MachineInstruction built = b.fresh(opcode, results);
    data.forEach(value -> built.add(Builder.use(value)));
    address.forEach(built::add);
    built.setMemoryOperands(mi.memoryOperands());
    return built;
  }
}
