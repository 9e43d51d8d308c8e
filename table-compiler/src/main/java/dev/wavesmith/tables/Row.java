package dev.wavesmith.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One row of a text table: cells apart by white space, and the place to blame for a mistake. */
public record Row(Path file, int line, List<String> cells) {
  /** Reads a table. A {@code #} starts a comment, and an indented line continues the row above. */
  public static List<Row> readAll(Path file) throws IOException {
    List<Row> rows = new ArrayList<>();
    int number = 0;
    for (String line : Files.readAllLines(file)) {
      number++;
      int comment = line.indexOf('#');
      String text = comment < 0 ? line : line.substring(0, comment);
      if (text.isBlank()) {
        continue;
      }
      if (rows.isEmpty() || !Character.isWhitespace(text.charAt(0))) {
        rows.add(new Row(file, number, new ArrayList<>()));
      }
      rows.get(rows.size() - 1).cells.addAll(List.of(text.strip().split("\\s+")));
    }
    return rows;
  }

  int size() {
    return cells.size();
  }

  public String get(int column) {
    if (column >= cells.size()) {
      throw error("expected at least " + (column + 1) + " columns");
    }
    return cells.get(column);
  }

  /** The cells from a column to the end; there may be none. */
  public List<String> from(int column) {
    return cells.subList(Math.min(column, cells.size()), cells.size());
  }

  public int integer(int column) {
    return integer(get(column));
  }

  /** Reads part of this row as a decimal, {@code 0x} or {@code 0b} number. */
  public int integer(String text) {
    if (text.startsWith("0x")) {
      return integer(text.substring(2), 16);
    }
    return text.startsWith("0b") ? integer(text.substring(2), 2) : integer(text, 10);
  }

  public int integer(String digits, int radix) {
    try {
      return Integer.parseInt(digits, radix);
    } catch (NumberFormatException e) {
      throw error("'" + digits + "' is not a number in base " + radix);
    }
  }

  public TableException error(String message) {
    return new TableException(file + ":" + line + ": error: " + message);
  }
}
