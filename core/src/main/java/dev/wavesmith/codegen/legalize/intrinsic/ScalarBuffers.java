package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_S_BUFFER_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_S_BUFFER_LOAD_UBYTE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_S_BUFFER_LOAD_USHORT;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_S_BUFFER_PREFETCH;
import static dev.wavesmith.isa.opcode.Op.G_BITCAST;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S8;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.memory.MemoryTypes;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.List;

/** Rewrites the scalar load and prefetch of a buffer. */
final class ScalarBuffers {
  private ScalarBuffers() {}

  static void load(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    int bits = type.bits();
    boolean isShort = bits < 32 && b.has(Feature.SCALAR_SUBWORD_LOADS);
    Unsupported.unless(!isShort || type.equals(S8) || type.equals(S16));
    if (MemoryTypes.isResource(type)) {
      MemoryTypes.receiveResourceAsDwords(b, mi);
    } else if (MemoryTypes.prefersDwords(b.context(), b.target(), type, Types.asScalar(type))) {
      Operands.convertResult(b, mi, 0, Types.asDwords(type), G_BITCAST);
    }
    type = mi.type(0);
    Calls.become(
        b,
        mi,
        !isShort
            ? G_AMDGPU_S_BUFFER_LOAD
            : bits == 8 ? G_AMDGPU_S_BUFFER_LOAD_UBYTE : G_AMDGPU_S_BUFFER_LOAD_USHORT);

    // The intrinsic counts as reading no memory, so it comes without a description of the access.
    int flags = MemoryOperand.LOAD | MemoryOperand.DEREFERENCEABLE | MemoryOperand.INVARIANT;
    List<MemoryOperand> accesses = new ArrayList<>(mi.memoryOperands());
    accesses.add(
        MemoryOperand.of(
            flags, LowLevelType.scalar(type.bytes() * 8), alignment(b, type), AddressSpace.FLAT));
    mi.setMemoryOperands(accesses);

    b.moveBefore(mi);
    if (isShort) {
      Operands.widenResult(b, mi, 0, S32);
    } else if (!Types.isPowerOfTwo(bits) && !(bits == 96 && b.has(Feature.SCALAR_DWORDX3_LOADS))) {
      if (type.isVector()) {
        Unsupported.unless(!Types.isPowerOfTwo(type.count()));
        Operands.padResult(b, mi, 0, Types.ceilPowerOfTwo(type.count()));
      } else {
        Operands.widenResult(b, mi, 0, MemoryTypes.roundedUp(type));
      }
    }
  }

  private static long alignment(Builder b, LowLevelType type) {
    if (b.has(Dialect.Switch.BUFFER_LOADS_ALIGNED_TO_DWORDS)) {
      return Integer.BYTES;
    }
    IrType element = IrType.integer(type.elementBits());
    return (type.isVector() ? IrType.vector(type.count(), element) : element).alignment();
  }

  static void prefetch(Builder b, MachineInstruction mi) {
    MemoryTypes.passResourceAsDwords(b, mi, 1);
    Calls.become(b, mi, G_AMDGPU_S_BUFFER_PREFETCH);
  }
}
