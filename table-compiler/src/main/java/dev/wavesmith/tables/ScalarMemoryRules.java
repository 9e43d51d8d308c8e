package dev.wavesmith.tables;

import static dev.wavesmith.tables.Family.GFX10;
import static dev.wavesmith.tables.Family.GFX12;
import static dev.wavesmith.tables.Family.GFX7;
import static dev.wavesmith.tables.Family.GFX8;
import static dev.wavesmith.tables.Family.GFX9;
import static dev.wavesmith.tables.Family.GFX940;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The forms of a scalar memory operation: one for each way to give the offset. */
final class ScalarMemoryRules {
  private enum Offset {
    /** An immediate. */
    IMM,
    /** An immediate in a second word, on gfx7. */
    IMM_CI,
    /** A register. */
    SGPR,
    /** A register in the field that it has beside an immediate. No assembler writes this. */
    SGPR_ALT,
    SGPR_IMM;

    boolean existsIn(Family family) {
      return switch (this) {
        case IMM -> true;
        case IMM_CI -> family == GFX7;
        case SGPR -> !family.isAtLeast(GFX12);
        case SGPR_ALT -> family.isBetween(GFX9, GFX940);
        case SGPR_IMM -> family.isAtLeast(GFX9);
      };
    }
  }

  private ScalarMemoryRules() {}

  static void expand(Operation operation, FormTable table) {
    if (operation.has("prefetch")) {
      FormBuilder form = table.add(operation, "SMEM");
      addBase(form);
      addNumber(form.operand("offset", "smem_offset+omittable").operand("soffset", "s:b32"));
      if (operation.has("cpol")) {
        form.operand("cpol", MemoryRules.policySyntax(form));
      }
    } else if (source(operation, "sbase").isEmpty()) {
      addData(table.add(operation, "SMEM").fill("offset", 0));
    } else {
      for (Offset offset : Offset.values()) {
        if (offset.existsIn(operation.family())) {
          for (boolean returns : operation.has("atomic") ? List.of(false, true) : List.of(false)) {
            addAccess(operation, offset, returns, table);
          }
        }
      }
    }
  }

  private static void addAccess(
      Operation operation, Offset offset, boolean returns, FormTable table) {
    boolean sharesField = offset == Offset.SGPR && !operation.family().isAtLeast(GFX10);
    FormBuilder form =
        table.add(
            operation,
            offset == Offset.IMM_CI ? "SMEM_LITERAL" : sharesField ? "SMEM_SOFFSET" : "SMEM");
    form.tagged(MemoryRules.tag(offset.name().toLowerCase(Locale.ROOT), returns ? "rtn" : ""));
    boolean movesData = addData(form);
    if (operation.has("probe")) {
      addNumber(form);
    }
    addBase(form);
    addOffset(form, offset);
    if (operation.has("atomic")) {
      MemoryRules.addChoosingPolicy(form, returns);
    } else if (movesData) {
      form.operand("cpol", MemoryRules.policySyntax(form));
    }
  }

  private static void addOffset(FormBuilder form, Offset offset) {
    Family family = form.operation.family();
    boolean hasImmediate = offset == Offset.IMM || offset == Offset.SGPR_IMM;
    form.pin("has_offset", hasImmediate ? 1 : 0);
    form.pin("has_soffset", offset == Offset.SGPR_IMM || offset == Offset.SGPR_ALT ? 1 : 0);
    switch (offset) {
      case IMM -> {
        form.operand(
            "offset", family.isAtLeast(GFX8) ? "smem_offset+omittable" : "smrd_offset+omittable");
        if (family.isAtLeast(GFX10)) {
          form.pin("soffset", MemoryRules.nullCode(form.operation));
        }
      }
      case IMM_CI -> form.operand("offset", "smrd_literal");
      case SGPR -> form.operand("soffset", "s:b32").pin("offset", 0);
      case SGPR_ALT -> form.operand("soffset", "s:b32").is("decode-only");
      case SGPR_IMM -> form.operand("soffset", "s:b32").operand("offset", "smem_named_offset");
    }
  }

  /** Adds the registers that are loaded or stored, and says whether there are any. */
  private static boolean addData(FormBuilder form) {
    Operation operation = form.operation;
    Optional<OperandSpec> data =
        operation.results().stream().findFirst().or(() -> source(operation, "sdata"));
    data.ifPresent(
        operand ->
            form.operand(
                "sdata", operand.dwords() > 2 ? operand : operand.with("no_m0", "no_exec")));
    if (data.isPresent() && operation.results().isEmpty()) {
      form.is("stores");
    }
    return data.isPresent();
  }

  /** A length or a probe's kind, in the place of the data. From gfx12 on it has only five bits. */
  private static void addNumber(FormBuilder form) {
    form.operand("sdata", "smem_number");
    if (form.operation.family().isAtLeast(GFX12)) {
      form.use("sdata", 0x1f).pin("sdata", 0x60, 0);
    }
  }

  private static void addBase(FormBuilder form) {
    source(form.operation, "sbase")
        .ifPresent(
            base -> {
              boolean isResource = base.dwords() == 4;
              (isResource ? form.is("through-buffer") : form)
                  .operand("sbase", isResource ? base.with("no_null") : base);
            });
  }

  private static Optional<OperandSpec> source(Operation operation, String role) {
    return operation.sources().stream().filter(source -> source.role().equals(role)).findFirst();
  }
}
