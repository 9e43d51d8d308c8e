package dev.wavesmith.info;

import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.Analysis;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.Liveness;
import dev.wavesmith.machine.analysis.RegisterSet;

/** Counts the registers that are live at each instruction. */
final class Pressure {
  static final Analysis<Pressure> ANALYSIS = Analysis.ofInstructions(Pressure::new);

  private final Registers[] atInstruction;
  private Registers peak = Registers.NONE;

  private Pressure(MachineFunction function) {
    atInstruction = new Registers[function.instructionIdLimit()];
    Liveness liveness = function.analysis(Liveness.ANALYSIS);
    for (MachineBlock block : function.blocks()) {
      RegisterSet live = liveness.atEnd(block);
      Registers after = count(live);
      for (MachineInstruction at = block.last(); at != null; at = at.previous()) {
        live.stepBack(at);
        Registers before = count(live);
        atInstruction[at.id()] = after.max(before);
        peak = peak.max(atInstruction[at.id()]);
        after = before;
      }
    }
  }

  /** The more of what is live before the instruction and after it. */
  Registers at(MachineInstruction instruction) {
    return atInstruction[instruction.id()];
  }

  Registers peak() {
    return peak;
  }

  private static Registers count(RegisterSet live) {
    return new Registers(
        live.count(RegisterFile.VGPR),
        live.count(RegisterFile.AGPR),
        live.count(RegisterFile.SGPR));
  }
}
