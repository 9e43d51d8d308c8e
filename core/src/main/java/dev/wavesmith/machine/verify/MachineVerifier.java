package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.ReservedRegisters;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.source.Jobs;
import java.util.List;

/** Runs every check over a function, in one walk, and in the order in which LLVM reports. */
public final class MachineVerifier {
  private static final int WORTH_THREADS = 20_000;

  private final MachineFunction function;
  private final Findings findings;
  private final BlockChecks blocks;
  private final InstructionChecks instructions;
  private final OperandChecks operands;
  private final LivenessChecks liveness;

  private MachineVerifier(MachineFunction function) {
    this.function = function;
    findings = new Findings(function);
    ReservedRegisters reserved = new ReservedRegisters(function);
    liveness = new LivenessChecks(function, reserved, findings);
    blocks = new BlockChecks(function, reserved, findings);
    instructions = new InstructionChecks(function, findings);
    operands = new OperandChecks(function, reserved, liveness, findings);
  }

  /** All that is wrong with the function; nothing for one whose instruction selection failed. */
  public static List<Violation> verify(MachineFunction function) {
    if (function.has(FunctionProperty.FAILED_SELECTION)) {
      return List.of();
    }
    boolean isLarge = function.instructionIdLimit() >= WORTH_THREADS;
    return isLarge && passesInHalves(function)
        ? List.of()
        : new MachineVerifier(function).run(true);
  }

  /**
   * Checks the instructions on one thread and all else on another. That says only whether something
   * is wrong; one walk then gives the faults in their order.
   */
  private static boolean passesInHalves(MachineFunction function) {
    MachineVerifier[] halves = {new MachineVerifier(function), new MachineVerifier(function)};
    new Jobs(halves.length) {
      @Override
      protected void process(int index) {
        if (index == 0) {
          halves[index].run(false);
        } else {
          halves[index].checkOnlyInstructions();
        }
      }
    }.runAll(true);
    return halves[0].findings.all().isEmpty() && halves[1].findings.all().isEmpty();
  }

  private void checkOnlyInstructions() {
    for (MachineBlock block : function.blocks()) {
      boolean pastPhis = false;
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        instructions.check(at, pastPhis);
        pastPhis |= !at.isPhi();
      }
    }
  }

  private List<Violation> run(boolean withInstructions) {
    findings.require(
        !function.has(FunctionProperty.NO_VIRTUAL_REGISTERS)
            || function.virtualRegisters().isEmpty(),
        "Function has NoVRegs property but there are VReg operands");
    CallFrameChecks.check(function, findings);
    for (MachineBlock block : function.blocks()) {
      blocks.checkEdges(block);
      liveness.enter(block);
      checkInstructions(block, withInstructions);
      liveness.leave(block);
    }
    PhiChecks.check(function, liveness, findings);
    liveness.checkAcrossBlocks();
    return findings.all();
  }

  private void checkInstructions(MachineBlock block, boolean withInstructions) {
    MachineInstruction terminator = null;
    boolean pastPhis = false;
    for (MachineInstruction instruction : block) {
      if (!instruction.isBundledWithPrevious()) {
        if (instruction.hasInBundle(Trait.TERMINATOR)) {
          terminator = terminator == null ? instruction : terminator;
        } else if (terminator != null && !terminator.is(Op.G_INVOKE_REGION_START)) {
          findings.require(
              false, instruction, "Non-terminator instruction after the first terminator");
          findings.explain("First terminator was:\t" + MirPrinter.instruction(terminator));
        }
      }
      if (withInstructions) {
        instructions.check(instruction, pastPhis);
      }
      pastPhis |= !instruction.isPhi();
      for (int i = 0; i < instruction.operandCount(); i++) {
        operands.check(instruction, i);
      }
      if (!instruction.isBundledWithNext()) {
        liveness.finishBundle();
      }
    }
  }
}
