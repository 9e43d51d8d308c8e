package dev.wavesmith.check.launch;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the buffer instructions that use the resource for scratch, which the launch puts in s[0:3].
 * Code adds to its address and may move it, so it is known by its upper half, the flags.
 */
final class ScratchResource {
  private static final PhysicalRegister FLAGS = sgprs(2, 2);

  // As in LLVM's calling convention.
  private static final PhysicalRegister STACK_POINTER = sgprs(32, 1);
  private static final PhysicalRegister FRAME_POINTER = sgprs(33, 1);

  private final List<MachineInstruction> certain = new ArrayList<>();
  private final List<MachineInstruction> possible = new ArrayList<>();

  /** For each pair, those that are copied into it. The launch's own flags are not listed. */
  private final Map<PhysicalRegister, Set<PhysicalRegister>> sources = new HashMap<>();

  /** The units that get any other value. A call keeps the resource. */
  private final RegisterSet overwritten = new RegisterSet();

  private static PhysicalRegister sgprs(int first, int count) {
    return Objects.requireNonNull(PhysicalRegister.of(RegisterFile.SGPR, first, count));
  }

  /** Whether this is a called function's access to its frame. */
  static boolean isInFrame(MachineInstruction access) {
    if (flagsOf(access) != FLAGS) {
      return false;
    }
    Operand offset = access.operand(OperandName.SOFFSET);
    return offset != null
        && (offset.physical() == STACK_POINTER || offset.physical() == FRAME_POINTER);
  }

  private static @Nullable PhysicalRegister flagsOf(MachineInstruction access) {
    Operand resource = access.has(Trait.MUBUF) ? access.operand(OperandName.SRSRC) : null;
    PhysicalRegister register = resource == null ? null : resource.physical();
    return register == null || register.file() != RegisterFile.SGPR
        ? null
        : sgprs(register.index() + 2, 2);
  }

  /** Takes in an instruction of the kernel, before which the registers in a set may be written. */
  void add(MachineInstruction instruction, RegisterSet written) {
    PhysicalRegister flags = flagsOf(instruction);
    if (flags != null) {
      (isFromLaunch(flags, written) ? certain : possible).add(instruction);
    }
    PhysicalRegister source =
        instruction.is(Op.S_MOV_B64) ? instruction.operand(1).physical() : null;
    for (int i = 0; i < instruction.defCount(); i++) {
      PhysicalRegister result = instruction.operand(i).physical();
      if (result == null || result.file() != RegisterFile.SGPR) {
        continue;
      }
      if (source == null) {
        overwritten.add(result);
      } else {
        Set<PhysicalRegister> copied = sources.computeIfAbsent(result, pair -> new HashSet<>());
        if (!isFromLaunch(source, written)) {
          copied.add(source);
        }
      }
    }
  }

  private static boolean isFromLaunch(PhysicalRegister pair, RegisterSet written) {
    return pair == FLAGS && !written.hasPartOf(FLAGS);
  }

  /** The accesses among all that were added. */
  List<MachineInstruction> accesses() {
    List<MachineInstruction> all = new ArrayList<>(certain);
    for (MachineInstruction access : possible) {
      if (holdsOnlyFlags(Objects.requireNonNull(flagsOf(access)), new HashSet<>())) {
        all.add(access);
      }
    }
    return all;
  }

  private boolean holdsOnlyFlags(PhysicalRegister pair, Set<PhysicalRegister> seen) {
    if (overwritten.hasPartOf(pair) || (pair != FLAGS && !sources.containsKey(pair))) {
      return false;
    }
    return !seen.add(pair)
        || sources.getOrDefault(pair, Set.of()).stream()
            .allMatch(source -> holdsOnlyFlags(source, seen));
  }
}
