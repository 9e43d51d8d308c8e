package dev.wavesmith.disasm.lossless;

import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;

/**
 * The DWARF sections of an object. Their line tables, ranges and frames count bytes of code, so the
 * text keeps them only while no code has moved.
 */
final class DebugSections {
  private static final int CONDITIONS_PER_LINE = 64;

  private final List<Area> areas = new ArrayList<>();
  private final List<String> conditions = new ArrayList<>();

  /** The variable that says whether any of the conditions holds. */
  private final String moved;

  DebugSections(Program program, Assertions assertions) {
    moved = program.unique(".Lmoved");
    for (Area area : program.areas) {
      if (area.isDebugInformation() && !program.linked) {
        areas.add(area);
      }
    }
    LineRows rows = new LineRows(areas);
    for (Area area : areas.isEmpty() ? List.<Area>of() : program.areas) {
      if (area.isCode()) {
        // An edit that keeps the size of a function may still move the rows within it.
        SortedSet<Long> places = rows.in(area);
        places.addAll(assertions.endsOfFunctions(area));
        conditions.addAll(assertions.hasMoved(area, places));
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
    out.append("\n\t.set " + moved + ", 0\n");
    for (int first = 0; first < conditions.size(); first += CONDITIONS_PER_LINE) {
      int end = Math.min(conditions.size(), first + CONDITIONS_PER_LINE);
      out.append("\t.if ").append(String.join(" || ", conditions.subList(first, end)));
      out.append("\n\t.set " + moved + ", 1\n\t.endif\n");
    }
    out.append("\t.if " + moved + "\n");
    out.append(
        "\t.warning \"the debug information is dropped, since an edit has moved the code\"\n");
    out.append("\t.else\n");
    for (Area area : areas) {
      new AreaWriter(area, code, rehearsal, out).write();
    }
    out.append("\t.endif\n");
  }
}
