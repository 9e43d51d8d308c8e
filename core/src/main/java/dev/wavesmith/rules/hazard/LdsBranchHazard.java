package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Jumps;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/** On gfx10.1, LDS and vector memory accesses that a branch parts can overtake each other. */
final class LdsBranchHazard extends Hazard {
  private static final int LDS = 1;
  static final int VMEM = 2;
  static final int BOTH = LDS | VMEM;

  /** A state is the memory that the last access uses, and this bit once a branch has been met. */
  private static final int BRANCHED = 4;

  LdsBranchHazard() {
    super(
        new Heading(
            "lds-branch-vmem",
            Chips.LDS_BRANCH_BUG,
            Standing.NEEDED,
            List.of(Reference.MESA_ACO, Reference.LLVM_22),
            "An LDS and a vector memory instruction, in either order, need a wait for vscnt if a"
                + " branch stands between them."),
        Kind.VMEM_OR_DS,
        Kind.VMEM_OR_DS,
        PlainCure.WAIT_FOR_STORES);
  }

  /** Which memory an instruction uses, or 0. A load into LDS counts as LDS. */
  static int memoryOf(MachineInstruction instruction) {
    if (instruction.has(Trait.DS) || MemoryAccess.isLdsDma(instruction)) {
      return LDS;
    }

    return Kind.VMEM.has(instruction) ? VMEM : 0;
  }

  @Override
  void find(MachineInstruction second, Search search) {
    int memory = memoryOf(second);
    if (memory != 0 && (search.thorough || search.llvmSeesLdsAndVmem())) {
      MachineInstruction first = search.match(LdsBranchHazard::step, memory, second, () -> this);
      if (first != null) {
        search.report(Finding.of(this, first, second, null));
      }
    }
  }

  private static int step(int state, MachineInstruction earlier) {
    int memory = memoryOf(earlier);
    if (memory != 0) {
      return (state | memory) == (BOTH | BRANCHED) ? Pattern.FOUND : Pattern.SAFE;
    }
    if (RdnaHazards.drainsCounter(earlier, Op.S_WAITCNT_VSCNT)) {
      return Pattern.SAFE;
    }
    return earlier.has(Trait.BRANCH) || Jumps.isFollowed(earlier) ? state | BRANCHED : state;
  }
}
