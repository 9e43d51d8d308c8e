package dev.wavesmith.machine.verify;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.HashSet;
import java.util.Set;

/** Checks that each phi has one live input for each predecessor. */
final class PhiChecks {
  private static final int NO_FLAGS =
      Operand.IMPLICIT | Operand.INTERNAL | Operand.EARLY_CLOBBER | Operand.DEBUG;

  private PhiChecks() {}

  static void check(MachineFunction function, LivenessChecks liveness, Findings findings) {
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
        if (phi.operandCount() > 0) {
          checkResult(phi.operand(0), findings);
          checkInputs(phi, liveness, findings);
        }
      }
    }
  }

  private static void checkResult(Operand result, Findings findings) {
    if (findings.require(
        result.isRegister() && result.isDef(),
        result,
        "Expected first PHI operand to be a register def")) {
      checkFlags(result, findings);
      findings.require(
          result.virtual() != null, result, "Expected first PHI operand to be a virtual register");
    }
  }

  private static void checkFlags(Operand operand, Findings findings) {
    findings.require(
        operand.tied() == null && !operand.has(NO_FLAGS),
        operand,
        "Unexpected flag on PHI operand");
  }

  private static void checkInputs(
      MachineInstruction phi, LivenessChecks liveness, Findings findings) {
    MachineBlock block = phi.block();
    Set<MachineBlock> predecessors = new HashSet<>(block.predecessors());
    Set<MachineBlock> seen = new HashSet<>();
    for (int i = 1; i < phi.operandCount(); i += 2) {
      Operand value = phi.operand(i);
      if (!findings.require(value.isRegister(), value, "Expected PHI operand to be a register")) {
        continue;
      }
      checkFlags(value, findings);
      Operand from = phi.operand(Math.min(i + 1, phi.operandCount() - 1));
      if (!findings.require(from.isBlock(), from, "Expected PHI operand to be a basic block")
          || !findings.require(
              predecessors.contains(from.block()), from, "PHI input is not a predecessor block")) {
        continue;
      }
      seen.add(from.block());
      findings.require(
          value.isUndef() || !liveness.isReachable(block) || liveness.mayLeave(from.block(), value),
          value,
          "PHI operand is not live-out from predecessor");
    }
    for (MachineBlock predecessor : block.predecessors()) {
      if (!findings.require(
          seen.contains(predecessor) || !liveness.isReachable(block), phi, "Missing PHI operand")) {
        findings.explain("%bb." + predecessor.number() + " is a predecessor according to the CFG.");
      }
    }
  }
}
