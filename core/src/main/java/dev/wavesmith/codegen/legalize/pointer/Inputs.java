package dev.wavesmith.codegen.legalize.pointer;

import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.machine.build.Types.CONSTANT_PTR;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Sizes;
import java.util.Objects;

/** Reads the values that a function is handed in registers and in its hidden kernel arguments. */
public final class Inputs {
  // Distances from the first hidden argument.
  static final int HIDDEN_PRIVATE_BASE = 192;
  static final int HIDDEN_SHARED_BASE = 196;
  static final int HIDDEN_QUEUE_PTR = 200;

  private static final int SEGMENT_ALIGNMENT = 64;

  private Inputs() {}

  /** From version 5 of the code object on, the hidden arguments have what the queue has. */
  static boolean hasQueueInArguments(Builder b) {
    long fallback = 100L * b.context().get(PassFlag.CODE_OBJECT_VERSION);
    return b.function().module().ir().moduleFlag("amdhsa_code_object_version", fallback) >= 500;
  }

  /** A value that the function was promised not to need is undefined. */
  public static VirtualRegister read(Builder b, VirtualRegister result, PreloadedValue value) {
    FunctionInfo.Argument argument = b.function().info().arguments.get(value);
    if (argument == null) {
      return value == PreloadedValue.KERNARG_SEGMENT_PTR ? b.constant(result, 0) : b.undef(result);
    }
    PhysicalRegister register = argument.register();
    if (register == null) {
      throw new Unsupported();
    }
    RegisterClass registerClass =
        register.isVector()
            ? RegisterClasses.VGPR_32
            : Objects.requireNonNull(RegisterClass.named("sgpr_" + register.bits()));
    return field(
        b, result, liveIn(b, register, registerClass, result.genericType()), argument.mask());
  }

  /** The bits of a mask, moved down; all bits for -1. */
  static VirtualRegister field(Builder b, VirtualRegister result, VirtualRegister whole, int mask) {
    if (mask == -1) {
      return b.copy(result, whole);
    }

    int shift = Integer.numberOfTrailingZeros(mask);
    VirtualRegister shifted = shift == 0 ? whole : b.lshr(S32, whole, b.constant(S32, shift));
    return b.and(result, shifted, b.constant(S32, mask >>> shift));
  }

  /** The one copy of a register's value on entry, which is made if there is none yet. */
  static VirtualRegister liveIn(
      Builder b, PhysicalRegister register, RegisterClass registerClass, LowLevelType type) {
    MachineFunction function = b.function();
    VirtualRegister copy = null;
    for (MachineFunction.LiveIn known : function.liveIns()) {
      if (copy == null && known.register() == register) {
        copy = known.copy();
      }
    }
    if (copy == null) {
      copy = Registers.constrain(b.newRegister(type), registerClass);
      function.liveIns().add(new MachineFunction.LiveIn(register, copy));
    }
    if (!copy.isDefined()) {
      // MIR has no place for the type of a register that no instruction mentions.
      if (copy.type() == null) {
        copy.setType(type);
        if (!b.has(Dialect.Switch.TYPED_LIVE_INS)) {
          function.spellings().untyped.add(copy);
        }
      }
      b.copyOnEntry(copy, register);
    }
    return copy;
  }

  /** {@code llvm.amdgcn.implicitarg.ptr}: a kernel finds the hidden arguments after its own. */
  public static void pointToHidden(Builder b, MachineInstruction mi) {
    if (b.function().info().entryFunction) {
      VirtualRegister segment =
          read(b, b.newRegister(mi.type(0)), PreloadedValue.KERNARG_SEGMENT_PTR);
      b.offsetInObject(mi.reg(0), segment, b.constant(S64, hiddenOffset(b)));
    } else {
      read(b, mi.reg(0), PreloadedValue.IMPLICIT_ARG_PTR);
    }
  }

  /** {@code llvm.amdgcn.kernarg.segment.ptr}, which is null outside kernels. */
  public static void pointToArguments(Builder b, MachineInstruction mi) {
    if (b.function().ir().callingConvention().isKernel()) {
      read(b, mi.reg(0), PreloadedValue.KERNARG_SEGMENT_PTR);
    } else {
      b.constant(mi.reg(0), 0);
    }
  }

  private static long hiddenOffset(Builder b) {
    Triple triple = b.target().triple();
    return Sizes.alignUp(
            b.function().info().explicitKernArgSize, triple.isHsa() ? Long.BYTES : Integer.BYTES)
        + triple.firstArgumentOffset();
  }

  static VirtualRegister loadHidden(Builder b, LowLevelType type, int offset) {
    return load(b, type, PreloadedValue.KERNARG_SEGMENT_PTR, hiddenOffset(b) + offset);
  }

  /** Loads a field of the constant structure that a preloaded pointer points to. */
  static VirtualRegister load(Builder b, LowLevelType type, PreloadedValue pointer, long offset) {
    VirtualRegister base = read(b, b.newRegister(CONSTANT_PTR), pointer);

    long alignment = Long.lowestOneBit(SEGMENT_ALIGNMENT | offset);
    MemoryOperand access =
        pointer == PreloadedValue.KERNARG_SEGMENT_PTR
            ? constantAccess(MemoryBase.Kind.CONSTANT_POOL, type, alignment).part(offset, type)
            : constantAccess(MemoryBase.Kind.UNKNOWN, type, alignment);
    VirtualRegister address =
        b.offsetInObject(b.newRegister(CONSTANT_PTR), base, b.constant(S64, offset));
    return b.load(G_LOAD, type, address, access);
  }

  /** A read of memory that is always there and never changes. */
  static MemoryOperand constantAccess(MemoryBase.Kind base, LowLevelType type, long alignment) {
    int flags = MemoryOperand.LOAD | MemoryOperand.DEREFERENCEABLE | MemoryOperand.INVARIANT;
    return new MemoryOperand(
        flags,
        type,
        MemoryBase.of(base),
        0,
        alignment,
        AddressSpace.CONSTANT,
        MemoryOperand.Atomicity.NONE,
        MemoryOperand.Annotations.NONE);
  }
}
