package dev.wavesmith.tables;

import dev.wavesmith.tables.MemoryRules.DataFile;
import java.util.ArrayList;
import java.util.List;

/** The forms of an operation on the local or global data share. */
final class DataShareRules {
  private DataShareRules() {}

  static void expand(Operation operation, FormTable table) {
    List<OperandSpec> operands = new ArrayList<>(operation.results());
    operands.addAll(operation.sources());
    for (DataFile file : DataFile.choices(operation, operands)) {
      FormBuilder form =
          table.add(operation, operation.has("wave-sync") ? "DS_GWS" : "DS").tagged(file.tag());
      for (OperandSpec operand : operands) {
        if (operation.has("wave-sync")) {
          // It takes AGPRs on every GPU, for a check to refuse.
          form.operand(operand.role(), operand).is("loose-registers");
        } else {
          file.add(form, operand.roleOr("vdst"), operand);
        }
      }
      if (operation.has("even-data")) {
        form.is("even-data");
      }
      if (!operation.has("bare")) {
        addOffsets(form);
        addShare(form);
      }
    }
  }

  private static void addOffsets(FormBuilder form) {
    if (form.operation.has("two-offsets")) {
      form.modifier("offset0").modifier("offset1");
    } else {
      form.operand("offset", form.operation.has("swizzle") ? "swizzle" : "offset");
    }
  }

  private static void addShare(FormBuilder form) {
    Operation operation = form.operation;
    if (operation.has("gds-only")) {
      form.word(operation.has("wave-sync") ? "wave_sync_gds" : "gds_word").pin("gds", 1);
    } else if (!operation.has("lds-only")) {
      // Without a global share the modifier is still read, so that it can be refused by name.
      form.modifier("gds");
      if (operation.family().isAtLeast(Family.GFX12)) {
        form.pin("gds", 0);
      } else if (MemoryRules.hasAgprData(operation)) {
        form.use("gds", 0).fill("gds", 0);
      }
    }
  }
}
