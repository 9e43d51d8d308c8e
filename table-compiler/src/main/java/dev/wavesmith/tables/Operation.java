package dev.wavesmith.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A row of the instruction tables as one family sees it: its opcode there, and the notes that hold
 * there. The format, results and sources count as notes, so that a family can override them.
 */
record Operation(Row row, Family family, int opcode, Map<String, String> notes) {
  private static final int FIRST_OPCODE_COLUMN = 3;
  private static final int FIRST_NOTE_COLUMN = FIRST_OPCODE_COLUMN + Family.values().length;

  /** Every operation of every family, from all the tables in a directory. */
  static List<Operation> readAll(Path directory) throws IOException {
    List<Operation> operations = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.sorted().toList()) {
        String format = "";
        for (Row row : Row.readAll(file)) {
          if (row.get(0).equals("format")) {
            format = row.get(1);
          } else {
            addFamilies(row, format, operations);
          }
        }
      }
    }
    return operations;
  }

  private static void addFamilies(Row row, String format, List<Operation> operations) {
    for (Family family : Family.values()) {
      String opcode = row.get(FIRST_OPCODE_COLUMN + family.ordinal());
      if (!opcode.equals("-")) {
        operations.add(
            new Operation(row, family, row.integer(opcode, 16), notes(row, format, family)));
      }
    }
  }

  private static Map<String, String> notes(Row row, String format, Family family) {
    Map<String, String> notes = new HashMap<>();
    notes.put("format", format);
    notes.put("results", row.get(1));
    notes.put("sources", row.get(2));
    for (String note : row.from(FIRST_NOTE_COLUMN)) {
      int colon = note.startsWith("gfx") ? note.indexOf(':') : -1;
      if (colon < 0 || Family.range(note.substring(0, colon), row).contains(family)) {
        String[] keyAndValue = note.substring(colon + 1).split("=", 2);
        notes.put(keyAndValue[0], keyAndValue.length == 2 ? keyAndValue[1] : "");
      }
    }
    return notes;
  }

  /** The row's name, which is the same in every family and is the stem of its MIR opcodes. */
  String name() {
    return row.get(0);
  }

  /** The name that this family prints, before any suffix. */
  String mnemonic() {
    return note("name", name().replaceFirst("_w(32|64)$", ""));
  }

  String format() {
    return note("format", "");
  }

  boolean has(String key) {
    return notes.containsKey(key);
  }

  String note(String key, String otherwise) {
    return notes.getOrDefault(key, otherwise);
  }

  /** A rule's answer, unless the row overrules it with {@code key} or {@code no-key}. */
  boolean flag(String key, boolean byRule) {
    return has(key) || (byRule && !has("no-" + key));
  }

  /** The items of a comma-separated note; none if it is absent or {@code -}. */
  List<String> list(String key) {
    String text = note(key, "-");
    return text.equals("-") ? List.of() : List.of(text.split(",", -1));
  }

  boolean is(String property) {
    return list("is").contains(property);
  }

  List<OperandSpec> operands(String key) {
    return list(key).stream().map(text -> OperandSpec.parse(text, row)).toList();
  }

  List<OperandSpec> results() {
    return operands("results");
  }

  List<OperandSpec> sources() {
    return operands("sources");
  }

  /** The results, and then the sources. */
  List<OperandSpec> operands() {
    return Stream.concat(results().stream(), sources().stream()).toList();
  }
}
