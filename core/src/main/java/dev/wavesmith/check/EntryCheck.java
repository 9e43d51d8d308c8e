package dev.wavesmith.check;

import dev.wavesmith.check.lift.Lifted;
import dev.wavesmith.check.lift.Place;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.wait.EntrySequence;
import dev.wavesmith.source.Severity;
import java.util.List;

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

  static List<Finding> run(Lifted lifted) {
    if (lifted.routine().kernel() == null || !EntrySequence.isMissing(lifted.function())) {
      return List.of();
    }
    MachineInstruction first = EntrySequence.start(lifted.function()).first();
    Place place = first == null ? null : lifted.place(first);
    if (place == null) {
      return List.of();
    }
    return List.of(
        new Finding(
            RULE,
            RULE.severity(),
            place,
            "the kernel lacks the entry sequence that this GPU needs",
            List.of(),
            "insert global_wb and v_nop before it",
            CURE));
  }
}
