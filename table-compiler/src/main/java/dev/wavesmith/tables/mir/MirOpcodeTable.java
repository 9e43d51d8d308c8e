package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the tables of the opcodes that exist only in MIR. mir/README.txt gives their notation. */
final class MirOpcodeTable {
  private static final String SIZES = "dwords=";

  private MirOpcodeTable() {}

  static List<MirOpcode> read(Path directory) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(directory)) {
      files =
          all.filter(file -> file.getFileName().toString().matches("\\d-.*\\.txt"))
              .sorted()
              .toList();
    }
    List<MirOpcode> opcodes = new ArrayList<>();
    for (Path file : files) {
      List<String> shared = List.of();
      for (Row row : Row.readAll(file)) {
        if (row.get(0).equals("every")) {
          shared = row.from(1);
        } else {
          readRow(row, shared, opcodes);
        }
      }
    }
    return opcodes;
  }

  private static void readRow(Row row, List<String> shared, List<MirOpcode> opcodes) {
    List<String> names = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    String sizes = "1";
    for (String cell : Stream.concat(shared.stream(), row.from(2).stream()).toList()) {
      if (cell.startsWith(SIZES)) {
        sizes = cell.substring(SIZES.length());
      } else {
        (Character.isUpperCase(cell.charAt(0)) ? names : notes).add(cell);
      }
    }
    if (names.isEmpty()) {
      throw row.error("the row names no opcode");
    }
    for (String name : names) {
      for (String size : name.matches(".*[*%].*") ? sizes.split(",") : new String[] {"1"}) {
        int dwords = row.integer(size);
        opcodes.add(
            new MirOpcode(row, sized(name, dwords), "")
                .def(sized(row.get(0), dwords))
                .use(sized(row.get(1), dwords))
                .notes(String.join(" ", notes)));
      }
    }
  }

  private static String sized(String text, int dwords) {
    return text.replace("%%", String.valueOf(dwords / 2))
        .replace("%", String.valueOf(dwords))
        .replace("*", String.valueOf(32 * dwords));
  }
}
