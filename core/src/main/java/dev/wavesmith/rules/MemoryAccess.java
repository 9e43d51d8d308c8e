package dev.wavesmith.rules;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which memory an instruction may touch, and by which path. */
public final class MemoryAccess {
  /** The paths through vector memory. Results overtake each other only between two paths. */
  public enum Path {
    PLAIN,
    SAMPLER,
    BVH
  }

  private MemoryAccess() {}

  /** Whether the instruction may read memory; a bundle's first answers for all members. */
  public static boolean mayLoad(MachineInstruction instruction) {
    return instruction.hasInBundle(Trait.LOAD) || declares(instruction, InlineAssembly.MAY_LOAD);
  }

  /** Whether the instruction may write memory; a bundle's first answers for all members. */
  public static boolean mayStore(MachineInstruction instruction) {
    return instruction.hasInBundle(Trait.STORE) || declares(instruction, InlineAssembly.MAY_STORE);
  }

  public static boolean mayLoadOrStore(MachineInstruction instruction) {
    return mayLoad(instruction) || mayStore(instruction);
  }

  private static boolean declares(MachineInstruction instruction, int property) {
    return instruction.isInlineAssembly()
        && (instruction.operand(InlineAssembly.PROPERTIES_OPERAND).immediate() & property) != 0;
  }

  public static boolean isBuffer(MachineInstruction instruction) {
    return isBuffer(instruction.opcode());
  }

  public static boolean isBuffer(Opcode opcode) {
    return opcode.has(Trait.MUBUF) || opcode.has(Trait.MTBUF);
  }

  public static boolean isImage(MachineInstruction instruction) {
    return instruction.opcode().isImage();
  }

  /** Whether it is a buffer, image, flat, global or scratch instruction. */
  public static boolean isVectorMemory(MachineInstruction instruction) {
    return isVectorMemory(instruction.opcode());
  }

  public static boolean isVectorMemory(Opcode opcode) {
    return opcode.has(Trait.FLAT) || isBuffer(opcode) || opcode.isImage();
  }

  /** Whether its address may point into LDS as well as into memory. */
  public static boolean isGenericFlat(MachineInstruction instruction) {
    return instruction.has(Trait.FLAT)
        && !instruction.has(Trait.GLOBAL)
        && !instruction.has(Trait.SCRATCH);
  }

  /** Whether it is a buffer instruction that invalidates or writes back a cache. */
  public static boolean isBufferCacheControl(MachineInstruction instruction) {
    return instruction.has(Trait.MUBUF)
        && !instruction.has(Trait.LOAD)
        && !instruction.has(Trait.STORE);
  }

  /** Whether it moves data between memory and LDS without passing through registers. */
  public static boolean isLdsDma(MachineInstruction instruction) {
    return isLdsDma(instruction.opcode());
  }

  public static boolean isLdsDma(Opcode opcode) {
    return opcode.has(Trait.VALU)
        && (opcode.has(Trait.MUBUF) || opcode.has(Trait.FLAT) || opcode.has(Trait.TENSOR_CNT));
  }

  public static boolean writesLdsByDma(MachineInstruction instruction) {
    return isLdsDma(instruction) && !instruction.opcode().operation().contains("STORE");
  }

  public static boolean readsLdsByDma(MachineInstruction instruction) {
    return isLdsDma(instruction) && !writesLdsByDma(instruction);
  }

  public static boolean isScalarPrefetch(MachineInstruction instruction) {
    return instruction.has(Trait.SMEM) && isPrefetch(instruction);
  }

  public static boolean isVectorPrefetch(MachineInstruction instruction) {
    return instruction.has(Trait.FLAT) && isPrefetch(instruction);
  }

  private static boolean isPrefetch(MachineInstruction instruction) {
    return !instruction.has(Trait.LGKM_CNT)
        && !instruction.has(Trait.VM_CNT)
        && instruction.opcode().operation().contains("_PREFETCH_");
  }

  /** Whether it is a compare-and-swap whose result replaces only the first half of its data. */
  public static boolean returnsHalfOfItsData(MachineInstruction instruction) {
    return instruction.has(Trait.STORE)
        && (isBuffer(instruction) || isImage(instruction))
        && instruction.opcode().operation().contains("CMPSWAP");
  }

  /** Whether it works on GDS although it has no {@code gds} operand. */
  public static boolean isAlwaysGds(MachineInstruction instruction) {
    return synchronizesWaves(instruction)
        || instruction.is(Op.DS_ADD_GS_REG_RTN)
        || instruction.is(Op.DS_SUB_GS_REG_RTN);
  }

  /**
   * Whether it is a global wave sync or an ordered count, which GDS may refuse and ask for again.
   */
  public static boolean synchronizesWaves(MachineInstruction instruction) {
    return instruction.has(Trait.GWS) || instruction.is(Op.DS_ORDERED_COUNT);
  }

  /** Whether it is a vector memory instruction that reads, changes and writes a value. */
  public static boolean isVectorAtomic(MachineInstruction instruction) {
    return isVectorMemory(instruction)
        && (instruction.has(Trait.ATOMIC_RETURN) || instruction.has(Trait.ATOMIC_NO_RETURN));
  }

  public static boolean invalidatesScalarCache(MachineInstruction instruction) {
    return instruction.is(Op.S_DCACHE_INV)
        || instruction.is(Op.S_DCACHE_INV_VOL)
        || instruction.is(Op.S_GL1_INV);
  }

  public static boolean isGds(MachineInstruction instruction) {
    Operand gds = instruction.operand(OperandName.GDS);
    return isAlwaysGds(instruction) || (gds != null && gds.immediate() != 0);
  }

  public static Path path(MachineInstruction instruction) {
    if (!isImage(instruction)) {
      return Path.PLAIN;
    }
    String operation = instruction.opcode().operation();
    if (operation.startsWith("IMAGE_BVH")) {
      return Path.BVH;
    }
    boolean samples =
        instruction.has(Trait.VSAMPLE)
            || operation.startsWith("IMAGE_MSAA")
            || instruction.operand(OperandName.SSAMP) != null;
    return samples ? Path.SAMPLER : Path.PLAIN;
  }

  /** Whether it is a vector memory instruction that may go to memory, and not only to LDS. */
  public static boolean reachesMemory(MachineInstruction instruction) {
    if (!instruction.has(Trait.FLAT)) {
      return isVectorMemory(instruction);
    }
    boolean reaches = instruction.memoryOperands().isEmpty();
    for (MemoryOperand access : instruction.memoryOperands()) {
      reaches |= access.addressSpace() != AddressSpace.LOCAL;
    }
    return reaches && instruction.has(Trait.VM_CNT);
  }

  /** Whether it is a flat instruction that may go to LDS. */
  public static boolean reachesLdsByFlat(MachineInstruction instruction, Target target) {
    if (!instruction.has(Trait.FLAT)
        || !instruction.has(Trait.LGKM_CNT)
        || target.has(Feature.TGSPLIT)) {
      return false;
    }
    boolean reaches = instruction.memoryOperands().isEmpty();
    for (MemoryOperand access : instruction.memoryOperands()) {
      reaches |= mayBeLds(access);
    }
    return reaches;
  }

  public static boolean mayBeLds(MemoryOperand access) {
    return access.addressSpace() == AddressSpace.LOCAL
        || access.addressSpace() == AddressSpace.FLAT;
  }

  /** Whether it may go to the private memory of a work item. */
  public static boolean reachesScratch(MachineInstruction instruction) {
    if (instruction.has(Trait.SCRATCH)) {
      return true;
    }
    if (!(isGenericFlat(instruction) || isBuffer(instruction))
        || instruction.function().ir().attributes().has("amdgpu-no-flat-scratch-init")) {
      return false;
    }
    boolean reaches = instruction.memoryOperands().isEmpty();
    for (MemoryOperand access : instruction.memoryOperands()) {
      reaches |=
          access.addressSpace() == AddressSpace.PRIVATE
              || (access.addressSpace() == AddressSpace.FLAT
                  && !excludes(access.annotations().noAliasAddressSpace(), AddressSpace.PRIVATE));
    }
    return reaches;
  }

  /** Whether a memory operand says that it goes to private memory, whatever its function says. */
  public static boolean namesScratch(MachineInstruction instruction) {
    for (MemoryOperand access : instruction.memoryOperands()) {
      if (access.addressSpace() == AddressSpace.PRIVATE) {
        return true;
      }
    }
    return false;
  }

  /** Whether metadata that lists half-open ranges of address spaces holds this one. */
  private static boolean excludes(@Nullable Metadata ranges, int addressSpace) {
    List<Metadata> bounds = ranges == null ? List.of() : ranges.operands();
    for (int i = 0; i + 1 < bounds.size(); i += 2) {
      if (bounds.get(i).integer(0) <= addressSpace && addressSpace < bounds.get(i + 1).integer(0)) {
        return true;
      }
    }
    return false;
  }

  /** Whether each has one memory operand, and both point into the same IR object. */
  public static boolean reachSameObject(MachineInstruction first, MachineInstruction second) {
    if (first.memoryOperands().size() != 1 || second.memoryOperands().size() != 1) {
      return false;
    }
    MemoryOperand one = first.memoryOperands().get(0);
    MemoryOperand other = second.memoryOperands().get(0);
    IrValue pointer = one.base().value();
    IrValue otherPointer = other.base().value();
    if (pointer == null || otherPointer == null || one.addressSpace() != other.addressSpace()) {
      return false;
    }
    IrValue object = pointer.underlyingObject();
    return object.equals(otherPointer.underlyingObject())
        && !(object instanceof IrConstant constant
            && (constant.kind() == IrConstant.Kind.UNDEF
                || constant.kind() == IrConstant.Kind.POISON));
  }
}
