package dev.wavesmith.info;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The findings at the instructions of one function. A tone is a severity as a class of the page.
 */
final class Marks {
  private final Lifted lifted;
  private final Map<Integer, List<Finding>> byOffset;

  /** Takes from a program's {@link #index} the findings in the function's section. */
  Marks(Lifted lifted, Map<Code, Map<Integer, List<Finding>>> index) {
    this.lifted = lifted;
    byOffset = index.getOrDefault(lifted.routine().code(), Map.of());
  }

  /** Adds findings to an index by section and offset, which all functions share. */
  static void index(List<Finding> findings, Map<Code, Map<Integer, List<Finding>>> index) {
    for (Finding finding : findings) {
      Code code = finding.place().code();
      if (code != null) {
        index
            .computeIfAbsent(code, unused -> new HashMap<>())
            .computeIfAbsent(finding.place().offset(), unused -> new ArrayList<>())
            .add(finding);
      }
    }
  }

  List<Finding> at(MachineInstruction instruction) {
    return byOffset.getOrDefault(lifted.offset(instruction), List.of());
  }

  List<Finding> in(MachineBlock block) {
    List<Finding> all = new ArrayList<>();
    block.forEach(instruction -> all.addAll(at(instruction)));
    return all;
  }

  /** The tone of the worst of some findings; empty for none. */
  static String tone(List<Finding> findings) {
    return findings.stream()
        .map(Finding::severity)
        .min(Severity::compareTo)
        .map(severity -> severity.name().toLowerCase(Locale.ROOT))
        .orElse("");
  }
}
