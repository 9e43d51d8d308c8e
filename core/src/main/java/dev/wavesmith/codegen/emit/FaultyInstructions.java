package dev.wavesmith.codegen.emit;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.rules.hazard.Erratum;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;

/** Refuses the instructions that a GPU gets wrong, since no pass can give them other operands. */
final class FaultyInstructions {
  private FaultyInstructions() {}

  static void refuseIn(MachineFunction function, Diagnostics diagnostics) {
    for (Erratum erratum : Erratum.on(function.target())) {
      // What shipped kernels do is taken to work.
      if (erratum.standing() != Standing.DISPUTED) {
        refuseIn(function, erratum, diagnostics);
      }
    }
  }

  private static void refuseIn(MachineFunction function, Erratum erratum, Diagnostics diagnostics) {
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        if (erratum.isFaulty().test(at)) {
          diagnostics.add(
              Diagnostic.error(at.span(), "this instruction may go wrong. " + erratum.description())
                  .withHint(erratum.advice()));
        }
      }
    }
  }
}
