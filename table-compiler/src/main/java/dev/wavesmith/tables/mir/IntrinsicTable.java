package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Generated;
import dev.wavesmith.tables.Row;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Expands the rows of {@code intrinsics.txt} into one list of names, with spaces between them. */
public final class IntrinsicTable {
  private IntrinsicTable() {}

  public static void write(Path table, Generated out) throws IOException {
    List<String> names = Row.readAll(table).stream().flatMap(row -> expand(row).stream()).toList();
    out.data(
        "dev.wavesmith.machine.text.IntrinsicData",
        String.join(" ", names).getBytes(StandardCharsets.US_ASCII));
  }

  private static List<String> expand(Row row) {
    List<String> stems = List.of("");
    List<String> names = new ArrayList<>();
    for (String word : row.cells()) {
      if (word.equals(".")) {
        stems = names;
        names = new ArrayList<>();
      } else {
        for (String stem : stems) {
          names.add(stem.isEmpty() ? word : stem + "." + word);
        }
      }
    }
    return names;
  }
}
