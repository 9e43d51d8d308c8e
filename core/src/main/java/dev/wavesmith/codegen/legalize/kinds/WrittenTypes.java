package dev.wavesmith.codegen.legalize.kinds;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.LowLevelType.Kind;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers the types of a function as they were written, while it has only plain ones. */
public final class WrittenTypes {
  /** An instruction's opcode, and the type of each operand that has one. */
  private record Signature(Opcode opcode, List<@Nullable LowLevelType> types) {}

  private final IdentityHashMap<VirtualRegister, Kind> registers = new IdentityHashMap<>();
  private final IdentityHashMap<MachineInstruction, Signature> signatures = new IdentityHashMap<>();
  private final IdentityHashMap<MemoryOperand, MemoryOperand> accesses = new IdentityHashMap<>();

  private WrittenTypes() {}

  public static boolean haveKinds(MachineFunction function) {
    for (VirtualRegister register : function.virtualRegisters()) {
      if (kindOf(register.type()) != Kind.ANY) {
        return true;
      }
    }
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        for (MemoryOperand access : instruction.memoryOperands()) {
          if (kindOf(access.type()) != Kind.ANY) {
            return true;
          }
        }
      }
    }
    return false;
  }

  static Kind kindOf(@Nullable LowLevelType type) {
    return type == null ? Kind.ANY : type.kind();
  }

  /** Makes all types plain. A bitcast that changed only the kind becomes a copy. */
  public static WrittenTypes takeFrom(MachineFunction function) {
    WrittenTypes written = new WrittenTypes();
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        written.takeFrom(instruction);
      }
    }
    for (VirtualRegister register : function.virtualRegisters()) {
      LowLevelType type = register.type();
      if (type != null) {
        written.registers.put(register, type.kind());
        register.setType(type.plain());
      }
    }
    return written;
  }

  private void takeFrom(MachineInstruction instruction) {
    List<@Nullable LowLevelType> types = new ArrayList<>();
    for (Operand operand : instruction.operands()) {
      types.add(operand.type());
    }
    signatures.put(instruction, new Signature(instruction.opcode(), types));
    if (instruction.is(Op.G_BITCAST) && instruction.type(0).hasShapeOf(instruction.type(1))) {
      instruction.setOpcode(Opcode.of(Op.COPY));
    }
    List<MemoryOperand> plain = new ArrayList<>();
    for (MemoryOperand access : instruction.memoryOperands()) {
      MemoryOperand withoutKind = access.withKind(Kind.ANY);
      plain.add(withoutKind);
      accesses.put(withoutKind, access);
    }
    instruction.setMemoryOperands(plain);
  }

  /** The kind that a register had, or null if it is new. */
  @Nullable Kind of(VirtualRegister register) {
    return registers.get(register);
  }

  /** An access as it was written, or null if it is new. */
  @Nullable MemoryOperand of(MemoryOperand access) {
    return accesses.get(access);
  }

  /**
   * The kinds that the operands had, or null if the instruction is new or its shapes have changed.
   */
  @Nullable List<Kind> of(MachineInstruction instruction) {
    Signature signature = signatures.get(instruction);
    if (signature == null
        || signature.opcode != instruction.opcode()
        || signature.types.size() != instruction.operandCount()) {
      return null;
    }
    List<Kind> kinds = new ArrayList<>();
    for (int i = 0; i < instruction.operandCount(); i++) {
      LowLevelType before = signature.types.get(i);
      LowLevelType now = instruction.operand(i).type();
      if (before != null && now != null && !before.hasShapeOf(now)) {
        return null;
      }
      kinds.add(kindOf(before));
    }
    return kinds;
  }
}
