package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.FormTable;
import dev.wavesmith.tables.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers every MIR opcode: those that exist only in MIR from their tables, the rest by rule from
 * the instruction rows, and then the places where LLVM departs from those rules.
 */
public final class MirOpcodes {
  private final Map<String, MirOpcode> byName = new LinkedHashMap<>();

  private MirOpcodes() {}

  public static List<MirOpcode> read(Path tables, FormTable forms) throws IOException {
    MirOpcodes all = new MirOpcodes();
    MirOpcodeTable.read(tables).forEach(all::add);
    List<MirRow> halves = new ArrayList<>();
    for (MirRow row : MirRow.all(forms)) {
      if (row.format().equals("VOPD")) {
        halves.add(row);
      } else {
        variants(row).forEach(all::add);
      }
    }
    DualOpcodes.of(halves).forEach(all::add);
    Row.readAll(tables.resolve("exceptions.txt")).forEach(all::applyException);
    return new ArrayList<>(all.byName.values());
  }

  private static List<MirOpcode> variants(MirRow row) {
    return switch (row.format()) {
      case "SOP1", "SOP2", "SOPC", "SOPK", "SOPP" -> ScalarOpcodes.of(row);
      case "VOP1", "VOP2", "VOPC", "VOP3" -> VectorOpcodes.of(row);
      case "VOP3P" -> PackedOpcodes.packed(row);
      case "MAI" -> PackedOpcodes.mfma(row);
      case "VINTRP" -> GraphicsOpcodes.interpolation(row);
      case "VINTRP3" -> GraphicsOpcodes.halfInterpolation(row);
      case "VINTERP" -> GraphicsOpcodes.registerInterpolation(row);
      case "LDSDIR" -> GraphicsOpcodes.parameterLoad(row);
      case "EXP" -> GraphicsOpcodes.export(row);
      case "SMEM" -> MemoryOpcodes.scalar(row);
      case "DS" -> MemoryOpcodes.dataShare(row);
      case "MUBUF", "MTBUF" -> MemoryOpcodes.buffer(row);
      case "FLAT", "GLOBAL", "SCRATCH" -> FlatOpcodes.of(row);
      case "MIMG" -> ImageOpcodes.image(row);
      case "BVH" -> ImageOpcodes.ray(row);
      case "TENSOR" -> ImageOpcodes.tensor(row);
      default -> throw row.operation().row().error("no MIR rule for the format " + row.format());
    };
  }

  private void add(MirOpcode opcode) {
    if (byName.putIfAbsent(opcode.name(), opcode) != null) {
      throw opcode.row.error("the MIR opcode " + opcode.name() + " is defined twice");
    }
  }

  /** mir/exceptions.txt explains the three kinds of row. */
  private void applyException(Row row) {
    switch (row.get(0)) {
      case "none" -> row.from(1).forEach(name -> byName.remove(existing(name, row).name()));
      case "copy" -> {
        MirOpcode original = existing(row.get(1), row);
        for (String name : row.from(2)) {
          String operation = name.startsWith(original.operation) ? original.operation : name;
          add(original.renamed(operation).variant(name.substring(operation.length())));
        }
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
