package dev.wavesmith.tables;

import static dev.wavesmith.tables.Family.GFX10;
import static dev.wavesmith.tables.Family.GFX12;
import static dev.wavesmith.tables.Family.GFX7;
import static dev.wavesmith.tables.Family.GFX8;
import static dev.wavesmith.tables.Family.GFX9;
import static dev.wavesmith.tables.Family.GFX940;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The variants of a scalar memory operation: one for each way to give the offset. */
final class ScalarMemoryRules {
  private static final String USUAL = "smem lgkm-cnt sched=smem ";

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

  static void expand(InstructionRow row, InstructionSet table) {
    if (row.has("prefetch")) {
      MirOpcode opcode = table.define(row.opcode(USUAL + "load store never-atomic"));
      opcode.use(base(row)).use("offset=imm,soffset=s32,sdata=imm");
      row.operations().forEach(operation -> addPrefetch(operation, table).standsFor(opcode));
    } else if (base(row).isEmpty()) {
      MirOpcode opcode = table.define(row.opcode(USUAL + "side-effects"));
      row.results().forEach(result -> opcode.def("sdst=" + dataClass(result)));
      for (Operation operation : row.operations()) {
        addData(table.add(operation, "SMEM").fill("offset", 0).standsFor(opcode));
      }
    } else {
      for (Offset offset : List.of(Offset.IMM, Offset.IMM_CI, Offset.SGPR, Offset.SGPR_IMM)) {
        for (boolean returns : row.has("atomic") ? List.of(false, true) : List.of(false)) {
          addVariant(row, offset, returns, table);
        }
      }
    }
  }

  private static void addVariant(
      InstructionRow row, Offset offset, boolean returns, InstructionSet table) {
    List<Operation> operations = row.where(operation -> offset.existsIn(operation.family()));
    if (offset == Offset.IMM_CI && operations.isEmpty()) {
      return;
    }
    List<MirOpcode> opcodes = table.define(opcodes(row, offset, returns));
    for (Operation operation : operations) {
      FormBuilder written = addAccess(operation, offset, returns, table);
      if (offset == Offset.SGPR && Offset.SGPR_ALT.existsIn(operation.family())) {
        FormBuilder other = addAccess(operation, Offset.SGPR_ALT, returns, table);
        // Of the two fields that can hold a lone scalar offset, llc takes the second from gfx90a
        // on.
        boolean takesOther = operation.family() != GFX9;
        (takesOther ? other : written).standsFor(opcodes);
        (takesOther ? written : other).liftsTo(opcodes.get(0));
      } else {
        written.standsFor(opcodes);
      }
    }
  }

  private static List<MirOpcode> opcodes(InstructionRow row, Offset offset, boolean returns) {
    String result = row.results().isEmpty() ? "" : "sdst=" + dataClass(row.results().get(0));
    String data = row.sources().size() > 1 ? "sdata=" + dataClass(row.sources().get(0)) : "";
    boolean movesData = !result.isEmpty() || !data.isEmpty();
    String effects =
        row.has("atomic")
            ? "load store atomic-no-return scalar-store side-effects"
            : !result.isEmpty()
                ? "load rematerializable never-atomic"
                : movesData ? "store scalar-store never-atomic" : "side-effects";
    MirOpcode opcode =
        row.opcode(USUAL + effects + (row.named("s_scratch.*") ? " reads=flat_scr" : ""))
            .use(row.has("probe") ? "sdata=imm" : returns ? data + "@0" : data)
            .use(base(row))
            .useIf(offset == Offset.SGPR || offset == Offset.SGPR_IMM, "soffset=s32")
            .useIf(offset != Offset.SGPR, "offset=imm")
            .useIf(movesData, "cpol=imm");
    if (offset == Offset.IMM_CI) {
      return List.of(opcode.variant("_IMM_ci").def(result).notes("-rematerializable size=8"));
    }
    MirOpcode plain = opcode.variant("_" + offset);
    if (row.has("atomic")) {
      return List.of(returns ? MemoryRules.returning(plain).def(result) : plain);
    } else if (row.has("probe") && offset == Offset.SGPR_IMM) {
      return List.of(plain, opcode.variant("_SGPR_OPT_IMM"));
    }
    // With XNACK a load may be replayed, so its result must not overwrite its address.
    MirOpcode replayable = plain.variant("_ec").def(result + "!");
    plain.def(result);
    boolean isWide = !result.isEmpty() && row.results().get(0).bits() > 32;
    return isWide ? List.of(plain, replayable) : List.of(plain);
  }

  private static String base(InstructionRow row) {
    return source(row.operation(), "sbase")
        .map(base -> base.bits() == 64 ? "sbase=s64" : "sbase=SReg_128_XNULL")
        .orElse("");
  }

  private static String dataClass(OperandSpec spec) {
    return switch (spec.bits()) {
      case 32 -> "SReg_32_XM0_XEXEC";
      case 64 -> "SReg_64_XEXEC";
      default -> "s" + spec.bits();
    };
  }

  private static FormBuilder addPrefetch(Operation operation, InstructionSet table) {
    FormBuilder form = table.add(operation, "SMEM");
    addBase(form);
    addNumber(form.operand("offset", "smem_offset+omittable").operand("soffset", "s:b32"));
    return operation.has("cpol") ? form.operand("cpol", MemoryRules.policySyntax(form)) : form;
  }

  private static FormBuilder addAccess(
      Operation operation, Offset offset, boolean returns, InstructionSet table) {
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
    return form;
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
