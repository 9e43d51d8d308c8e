package dev.wavesmith.check;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells a compiler's {@code unreachable}, which gives no instruction, from an end that an edit has
 * lost. A compiled routine that does some work has an end, on another path if not on this one.
 */
final class DeadEnds {
  private final boolean isCompiled;
  private final Set<Routine> ending = new HashSet<>();
  private final Set<Routine> working = new HashSet<>();

  DeadEnds(Lifted lifted) {
    isCompiled = lifted.program().isCompiled();
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at : block) {
        if (at.is(Op.S_ENDPGM) || at.is(Op.S_SETPC_B64_return)) {
          ending.add(lifted.hostOf(at));
        } else if (at.has(Trait.EXPORT) || (at.has(Trait.STORE) && !isSpill(at))) {
          working.add(lifted.hostOf(at));
        }
      }
    }
  }

  /** Handwritten code may have a compiler's metadata, but it rarely gives its symbols a size. */
  boolean mayBeIn(Routine routine) {
    return isCompiled
        && (ending.contains(routine) ? routine.size() > 0 : !working.contains(routine));
  }

  /** Compilers keep the buffer resource of scratch memory in the first four SGPRs. */
  private static boolean isSpill(MachineInstruction store) {
    Operand resource = store.operand(OperandName.SRSRC);
    PhysicalRegister register = resource == null ? null : resource.physical();
    return store.has(Trait.SCRATCH) || (register != null && register.index() == 0);
  }
}
