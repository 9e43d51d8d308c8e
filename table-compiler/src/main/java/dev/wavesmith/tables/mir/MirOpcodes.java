package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers every MIR opcode: those that exist only in MIR from their tables, the rest by rule from
 * the instruction rows, and then the places where LLVM departs from those rules.
 */
public final class MirOpcodes {
  private final Map<String, MirOpcode> byName = new LinkedHashMap<>();
  private final Map<MirOpcode, List<MirOpcode>> twins = new HashMap<>();

  /** Starts with the opcodes that exist only in MIR. */
  public MirOpcodes(Path directory) throws IOException {
    MirOpcodeTable.read(directory).forEach(this::add);
  }

  /** An opcode's place in this list is its id. */
  public List<MirOpcode> all() {
    return List.copyOf(byName.values());
  }

  /** The copies of an opcode that are the same operation, and so have its encodings. */
  public List<MirOpcode> twinsOf(MirOpcode opcode) {
    return twins.getOrDefault(opcode, List.of());
  }

  public void add(MirOpcode opcode) {
    if (byName.putIfAbsent(opcode.name(), opcode) != null) {
      throw opcode.row.error("the MIR opcode " + opcode.name() + " is defined twice");
    }
  }

  /** mir/exceptions.txt explains the kinds of row. */
  public void applyException(Row row) {
    switch (row.get(0)) {
      case "none" -> row.from(1).forEach(name -> byName.remove(existing(name, row).name()));
      case "copy" -> {
        MirOpcode original = existing(row.get(1), row);
        for (String name : row.from(2)) {
          String operation = name.startsWith(original.operation) ? original.operation : name;
          MirOpcode copy = original.renamed(operation).variant(name.substring(operation.length()));
          add(copy);
          if (operation.equals(original.operation)) {
            twins.computeIfAbsent(original, key -> new ArrayList<>()).add(copy);
          }
        }
      }
      case "bare" -> {
        MirOpcode opcode = existing(row.get(1), row);
        byName.remove(opcode.name());
        opcode.suffix = "";
        add(opcode);
      }
      default -> {
        List<String> rest = row.from(2);
        for (String name : rest.stream().filter(MirOpcodes::isName).toList()) {
          MirOpcode opcode = existing(name, row);
          edit(opcode.defs, row.get(0), row);
          edit(opcode.uses, row.get(1), row);
          rest.stream().filter(cell -> !isName(cell)).forEach(opcode::notes);
        }
      }
    }
  }

  private static boolean isName(String cell) {
    return Character.isUpperCase(cell.charAt(0));
  }

  private MirOpcode existing(String name, Row row) {
    MirOpcode opcode = byName.get(name);
    if (opcode == null) {
      throw row.error("no rule gives the MIR opcode " + name);
    }
    return opcode;
  }

  private static void edit(List<String> operands, String edits, Row row) {
    if (edits.equals(".")) {
      return;
    }
    if (!edits.startsWith(".,")) {
      operands.clear();
      operands.addAll(edits.equals("-") ? List.of() : List.of(edits.split(",")));
      return;
    }
    for (String edit : edits.substring(2).split(",", -1)) {
      int before = edit.indexOf('<');
      if (edit.startsWith("-")) {
        operands.remove(position(operands, edit.substring(1), row));
      } else if (!edit.startsWith("+")) {
        operands.set(position(operands, edit.substring(0, edit.indexOf('=')), row), edit);
      } else if (before < 0) {
        operands.add(edit.substring(1));
      } else {
        operands.add(
            position(operands, edit.substring(before + 1), row), edit.substring(1, before));
      }
    }
  }

  private static int position(List<String> operands, String name, Row row) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).startsWith(name + "=")) {
        return i;
      }
    }
    throw row.error("there is no operand '" + name + "' to edit");
  }
}
