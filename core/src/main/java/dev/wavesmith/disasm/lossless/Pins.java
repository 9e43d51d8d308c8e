package dev.wavesmith.disasm.lossless;

import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the label for the end of an {@code s_getpc_b64}. Our assembler keeps it there by a
 * comment. Where that comment is not seen, a check stops any edit that may have parted the two.
 */
final class Pins {
  /** What is added to the label's name for that of the instruction's start. */
  private static final String START = ".start";

  private static final String CHECK =
      """
      \t.ifdef \\pc\\()%1$s
      \t.ifndef \\pc\\()%2$s
      \t.if \\pc-\\pc\\()%1$s != 4
      \t.error "only s_getpc_b64 may stand between \\pc\\()%1$s and \\pc"
      \t.endif
      \t.endif
      \t.endif
      \t.endr
      """
          .replace("%1$s", START)
          .replace("%2$s", KernelOutput.PINNED_SUFFIX);

  private Pins() {}

  /** Writes the line before the instruction. */
  static void open(String label, TextBuffer out) {
    out.append(label).append(START).append(":\n");
  }

  /** Ends the instruction's line, and starts the next with the label. */
  static void close(String label, TextBuffer out) {
    out.append(' ').append(KernelOutput.PIN).append(label).append('\n').append(label).append(':');
  }

  static void writeCheck(List<Area> areas, TextBuffer out) {
    List<String> labels = new ArrayList<>();
    for (Area area : areas) {
      labels.addAll(area.pinnedLabels.values());
    }
    if (!labels.isEmpty()) {
      out.append("\n; For an assembler that does not see the wavesmith-pin comments.\n");
      out.append("\t.irp pc, ").append(String.join(", ", labels)).append('\n').append(CHECK);
    }
  }
}
