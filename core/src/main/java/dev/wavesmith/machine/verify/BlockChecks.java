package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.BlockExit;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.ReservedRegisters;
import java.util.HashSet;
import java.util.List;

/** Checks that a block's live-ins are allowed, and that its edges are those of its branches. */
final class BlockChecks {
  private final MachineFunction function;
  private final ReservedRegisters reserved;
  private final Findings findings;

  BlockChecks(MachineFunction function, ReservedRegisters reserved, Findings findings) {
    this.function = function;
    this.reserved = reserved;
    this.findings = findings;
  }

  void checkEdges(MachineBlock block) {
    checkLiveIns(block);
    findings.require(
        new HashSet<>(block.successors()).size() == block.successors().size(),
        block,
        "MBB has duplicate entries in its successor list.");
    findings.require(
        new HashSet<>(block.predecessors()).size() == block.predecessors().size(),
        block,
        "MBB has duplicate entries in its predecessor list.");
    BlockExit exit = BlockExit.of(block);
    if (exit != null) {
      checkLastInstruction(block, exit);
      checkSuccessors(block, exit);
    }
  }

  /** While there are phis, allocatable registers flow between blocks only through them. */
  private void checkLiveIns(MachineBlock block) {
    if (function.has(FunctionProperty.NO_PHIS)
        || !function.has(FunctionProperty.TRACKS_LIVENESS)
        || block == function.entry()
        || block.landingPad
        || block.inlineAssemblyTarget) {
      return;
    }
    for (MachineBlock.LiveIn liveIn : block.liveIns()) {
      if (!findings.require(
          !reserved.isAllocatable(liveIn.register()),
          block,
          "MBB has allocatable live-in, but isn't entry, landing-pad, or"
              + " inlineasm-br-indirect-target.")) {
        findings.explain("- p. register: $" + liveIn.register());
      }
    }
  }

  private void checkLastInstruction(MachineBlock block, BlockExit exit) {
    MachineInstruction last = block.last();
    if (last == null) {
      return;
    }
    boolean fallsThrough = exit.fallsThrough();
    String kind =
        exit.taken() == null
            ? "unconditional fall-through"
            : fallsThrough
                ? "conditional branch/fall-through"
                : exit.isConditional() ? "conditional branch/branch" : "unconditional branch";
    if (last.bundleStart().hasInBundle(Trait.BARRIER) == fallsThrough) {
      String fault = fallsThrough ? " but ends with" : " but doesn't end with";
      findings.require(false, block, "MBB exits via " + kind + fault + " a barrier instruction!");
    } else if (exit.taken() != null && !last.bundleStart().hasInBundle(Trait.TERMINATOR)) {
      findings.require(
          false,
          block,
          "MBB exits via " + kind + " but the branch isn't a terminator instruction!");
    }
  }

  private void checkSuccessors(MachineBlock block, BlockExit exit) {
    List<MachineBlock> successors = block.successors();
    findings.require(
        exit.taken() == null || successors.contains(exit.taken()),
        block,
        "MBB exits via jump or conditional branch, but its target isn't a CFG successor!");
    findings.require(
        exit.otherwise() == null || successors.contains(exit.otherwise()),
        block,
        "MBB exits via conditional branch, but its target isn't a CFG successor!");
    if (exit.isConditional()
        && exit.fallsThrough()
        && findings.require(
            block.next() != null, block, "MBB conditionally falls through out of function!")) {
      findings.require(
          successors.contains(block.next()),
          block,
          "MBB exits via conditional branch/fall-through but the CFG successors don't match the"
              + " actual successors!");
    }
    for (MachineBlock successor : successors) {
      findings.require(
          successor == exit.taken()
              || successor == exit.otherwise()
              || (exit.fallsThrough() && successor == block.next())
              || successor.landingPad
              || successor.inlineAssemblyTarget,
          block,
          "MBB has unexpected successors which are not branch targets, fallthrough, EHPads, or"
              + " inlineasm_br targets.");
    }
  }
}
