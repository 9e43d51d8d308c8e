package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.lift.Place;
import dev.wavesmith.rules.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding but for its count or distance, which depends on the paths that were followed.
 *
 * @param counter null unless the cure is a wait for one
 */
record Fault(Place place, String rule, @Nullable Counter counter) {
  static Fault of(Finding finding) {
    List<Edit> edits = finding.edits();
    Counter counter =
        !edits.isEmpty() && edits.get(0) instanceof Edit.Await await ? await.counter() : null;
    return new Fault(finding.place(), finding.rule().name(), counter);
  }
}
