package dev.wavesmith.info;

import java.util.ArrayList;
import java.util.List;

/** Reports as tables for a terminal. */
public final class InfoText {
  private InfoText() {}

  /** One paragraph for each function. */
  public static String of(List<FunctionReport> reports) {
    StringBuilder out = new StringBuilder();
    for (FunctionReport report : reports) {
      out.append(out.isEmpty() ? "" : "\n");
      out.append(report.kind + " " + printable(report.name) + ": " + report.summary() + "\n");
      if (report.undecodedWords > 0) {
        out.append("  warning: " + report.caveat() + "\n");
      }
      for (Table table : Table.about(report)) {
        append(table, out);
      }
    }
    return out.toString();
  }

  private static void append(Table table, StringBuilder out) {
    List<List<String>> rows = new ArrayList<>(List.of(table.heading()));
    table.rows().forEach(row -> rows.add(row.stream().map(InfoText::printable).toList()));
    List<StringBuilder> lines = rows.stream().map(row -> new StringBuilder()).toList();
    for (int column = 0; column < table.heading().size(); column++) {
      int width = 0;
      for (List<String> row : rows) {
        width = Math.max(width, row.get(column).length());
      }
      boolean onRight = table.isNumeric(column);
      for (int i = 0; i < rows.size(); i++) {
        String cell = rows.get(i).get(column);
        String padding = " ".repeat(width - cell.length());
        lines.get(i).append("  ").append(onRight ? padding + cell : cell + padding);
      }
    }
    out.append('\n');
    lines.forEach(line -> out.append(line.toString().stripTrailing()).append('\n'));
  }

  /** A name from a file must not steer the terminal. */
  private static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    text.chars().forEach(c -> shown.append(Character.isISOControl(c) ? '?' : (char) c));
    return shown.toString();
  }
}
