package dev.wavesmith.fix;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Finds out which planned waits are still needed once the others are there. A wait in a macro is as
 * strong as its neediest expansion asks, so in the others it covers more than the checker assumed.
 * Each is therefore put just after its instruction, where it serves all that follow but not that
 * one.
 */
final class Foresight {
  private Foresight() {}

  static List<Finding> findings(Stage stage, Map<Site, Repair> planned) {
    List<Finding> findings = new ArrayList<>();
    Lifter lifter = new Lifter(stage.program);
    for (Routine routine : stage.program.routines()) {
      Lifted lifted = lifter.lift(routine);
      for (MachineBlock block : lifted.function().blocks()) {
        for (MachineInstruction at = block.last(); at != null; at = at.previous()) {
          Item item = stage.layout().at(routine.code(), lifted.offset(at));
          Repair repair = item == null ? null : planned.get(item.site);
          if (item != null && item.form != null && repair != null && !at.has(Trait.TERMINATOR)) {
            waitAfter(at, item.form.format, repair.wait);
          }
        }
      }
      findings.addAll(stage.scope.checks().waitsOf(lifted));
    }
    return findings;
  }

  private static void waitAfter(MachineInstruction instruction, Format format, Wait before) {
    Wait wait = new Wait();
    for (Counter counter : Counter.ALL) {
      if (before.has(counter)) {
        wait.add(counter, before.get(counter) + (Placement.mayCount(counter, format) ? 1 : 0));
      }
    }
    Target target = instruction.function().target();
    for (WaitForm form : WaitForm.covering(wait, target)) {
      form.complete(InstructionBuilder.after(instruction, form.opcode()), wait, target);
    }
  }
}
