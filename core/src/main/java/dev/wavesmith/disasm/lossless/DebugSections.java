package dev.wavesmith.disasm.lossless;

import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The DWARF sections of an object. Their line tables, ranges and frames count bytes of code, so the
 * text keeps them only while no code has moved.
 */
final class DebugSections {
  private final List<Area> areas = new ArrayList<>();
  private final List<String> conditions = new ArrayList<>();

  DebugSections(Program program, Assertions assertions) {
    for (Area area : program.areas) {
      if (area.isDebugInformation() && !program.linked) {
        areas.add(area);
      }
    }
    for (Area area : areas.isEmpty() ? List.<Area>of() : program.areas) {
      if (area.isCode()) {
        conditions.add(assertions.hasMoved(area));
      }
    }
  }

  boolean isEmpty() {
    return conditions.isEmpty();
  }

  boolean contains(Area area) {
    return !isEmpty() && areas.contains(area);
  }

  void write(Code code, Rehearsal rehearsal, TextBuffer out) {
    if (isEmpty()) {
      return;
    }
    out.append("\n\t.if ").append(String.join(" || ", conditions)).append('\n');
    out.append(
        "\t.warning \"the debug information is dropped, since an edit has moved the code\"\n");
    out.append("\t.else\n");
    for (Area area : areas) {
      new AreaWriter(area, code, rehearsal, out).write();
    }
    out.append("\t.endif\n");
  }
}
