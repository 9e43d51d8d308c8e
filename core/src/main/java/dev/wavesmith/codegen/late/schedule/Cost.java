package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.Timing;
import java.util.ArrayList;
import java.util.List;

/**
 * What an instruction costs the scheduler.
 *
 * @param latencies the cycles until each result is ready; empty if the model does not price it
 * @param issueSlots the cycles that it takes to issue
 * @param matrixCycles how long it reserves the matrix unit
 * @param vectorCycles how long it loads the vector ALU
 * @param earlyRead how many cycles before its start it reads its first register
 * @param stallsInOrder whether starting it before its sources are ready holds up everything else
 */
record Cost(
    List<Integer> latencies,
    int issueSlots,
    int matrixCycles,
    int vectorCycles,
    int earlyRead,
    boolean stallsInOrder) {
  private Cost(
      List<Integer> latencies, int issueSlots, int matrixCycles, int vectorCycles, int earlyRead) {
    this(
        latencies,
        issueSlots,
        matrixCycles,
        vectorCycles,
        earlyRead,
        !latencies.isEmpty() && matrixCycles == 0);
  }

  private static String workOfCopy(MachineInstruction copy) {
    PhysicalRegister result = copy.operand(0).physical();
    return result == null || !result.isVector() ? "salu" : result.dwords() > 1 ? "valu64" : "valu";
  }

  static Cost of(MachineInstruction instruction, Timing timing) {
    Target target = instruction.function().target();
    String work =
        instruction.is(Op.COPY) ? workOfCopy(instruction) : instruction.opcode().schedulingClass();
    if (work.equals("none")) {
      return new Cost(List.of(), instruction.has(Trait.META) ? 0 : 1, 0, 0, 0);
    } else if (timing.usesMatrixUnit(instruction)) {
      int passes = timing.latency(instruction);
      boolean isDouble = work.startsWith("mfma-f64");
      boolean onVectorAlu = isDouble || work.startsWith("wmma-f32");
      return new Cost(
          List.of(passes),
          1,
          onVectorAlu ? 0 : passes,
          isDouble ? passes : 0,
          instruction.has(Trait.MAI) ? 4 : 0);
    } else if (work.equals("accvgpr-write") && !target.has(Feature.GFX90A_INSTS)) {
      return new Cost(List.of(timing.latency("valu64")), 1, 0, 1, 2);
    }
    List<Integer> latencies = new ArrayList<>();
    for (String part : work.split("\\+", -1)) {
      latencies.add(timing.latency(part));
    }
    return new Cost(latencies, latencies.size(), 0, instruction.has(Trait.VALU) ? 1 : 0, 0);
  }
}
