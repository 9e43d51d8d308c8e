package dev.wavesmith.tables;

import java.util.List;

/** The forms of an export: with and without {@code done} and, from gfx11 on, {@code row_en}. */
final class ExportRules {
  private ExportRules() {}

  static void expand(Operation operation, FormTable table) {
    boolean hasRows = operation.family().isAtLeast(Family.GFX11);
    for (boolean byRow : hasRows ? List.of(false, true) : List.of(false)) {
      for (boolean done : List.of(false, true)) {
        FormBuilder form = table.add(operation, "EXP").use("enable", -1);
        form.tagged(MemoryRules.tag(byRow ? "row" : "", done ? "done" : ""));
        form.operand("target", "export_target");
        operation
            .sources()
            .forEach(source -> form.operand(source.role(), "export_source+vgpr:b32"));
        if (done) {
          form.word("done").pin("done", 1);
        }
        if (!hasRows) {
          form.modifier("compr").modifier("vm");
        } else if (byRow) {
          form.word("row_en").pin("row_en", 1);
        }
      }
    }
  }
}
