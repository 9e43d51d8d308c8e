package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.wait.EntrySequence;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Finds a kernel that lacks its {@link EntrySequence}. That is only a warning, since the loader can
 * be told to put the sequence in front.
 */
final class EntryCheck {
  static final Rule RULE =
      new Rule(
          "entry-sequence",
          Severity.WARNING,
          "A GFX1250 kernel does not start with v_nop and a write-back or a prefetch.",
          List.of(Reference.llvmPullRequest(208467), Reference.llvmPullRequest(209517)));

  /** The form of the sequence that needs no register, and so fits any kernel. */
  private static final List<Edit> CURE =
      List.of(new Edit.Before("global_wb"), new Edit.Before("v_nop"));

  private EntryCheck() {}

  /** The function may hold the code of several kernels. */
  static List<Finding> run(Lifted lifted) {
    List<Finding> findings = new ArrayList<>();
    if (EntrySequence.isNeeded(lifted.function().target())) {
      for (MachineBlock block : lifted.function().blocks()) {
        MachineInstruction first = block.first();
        if (first != null && startsKernel(lifted, first) && EntrySequence.isMissing(block)) {
          findings.add(
              new Finding(
                  RULE,
                  RULE.severity(),
                  Objects.requireNonNull(lifted.place(first)),
                  "the kernel lacks the entry sequence that this GPU needs",
                  List.of(),
                  "insert global_wb and v_nop before it",
                  CURE));
        }
      }
    }
    return findings;
  }

  private static boolean startsKernel(Lifted lifted, MachineInstruction instruction) {
    if (lifted.offset(instruction) < 0) {
      return false;
    }
    Routine host = lifted.hostOf(instruction);
    return host.kernel() != null && lifted.offset(instruction) == host.entry();
  }
}
