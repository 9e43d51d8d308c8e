package dev.wavesmith.verify;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.mir.MirPrinter;
import java.util.List;

/** Runs every check over a function, in one walk, and in the order in which LLVM reports. */
public final class MachineVerifier {
  private final MachineFunction function;
  private final Findings findings;
  private final BlockChecks blocks;
  private final InstructionChecks instructions;
  private final OperandChecks operands;
  private final Liveness liveness;

  private MachineVerifier(MachineFunction function) {
    this.function = function;
    findings = new Findings(function);
    ReservedRegisters reserved = new ReservedRegisters(function);
    liveness = new Liveness(function, reserved, findings);
    blocks = new BlockChecks(function, reserved, findings);
    instructions = new InstructionChecks(function, findings);
    operands = new OperandChecks(function, reserved, liveness, findings);
  }

  /** All that is wrong with the function; nothing for one whose instruction selection failed. */
  public static List<Violation> verify(MachineFunction function) {
    if (function.has(FunctionProperty.FAILED_SELECTION)) {
      return List.of();
    }
    return new MachineVerifier(function).run();
  }

  private List<Violation> run() {
    findings.require(
        !function.has(FunctionProperty.NO_VIRTUAL_REGISTERS)
            || function.virtualRegisters().isEmpty(),
        "Function has NoVRegs property but there are VReg operands");
    CallFrameChecks.check(function, findings);
    for (MachineBlock block : function.blocks()) {
      blocks.checkEdges(block);
      liveness.enter(block);
      checkInstructions(block);
      liveness.leave(block);
    }
    PhiChecks.check(function, liveness, findings);
    liveness.checkAcrossBlocks();
    return findings.all();
  }

  private void checkInstructions(MachineBlock block) {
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
      instructions.check(instruction, pastPhis);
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
