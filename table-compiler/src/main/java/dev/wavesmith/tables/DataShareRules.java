package dev.wavesmith.tables;

import dev.wavesmith.tables.MemoryRules.DataFile;
import dev.wavesmith.tables.mir.MirOpcode;
import java.util.stream.Stream;

/** The variants of an operation on the local or global data share. */
final class DataShareRules {
  private DataShareRules() {}

  static void expand(InstructionRow row, InstructionSet table) {
    boolean hasResult = !row.results().isEmpty();
    long dataCount = row.sources().stream().filter(spec -> spec.role().startsWith("data")).count();
    String effects =
        row.named("ds_(read|load).*")
            ? "load"
            : (row.named("ds_write.*") && dataCount > 0 ? "store" : "load store")
                + (dataCount == 0 || row.has("two-offsets") || row.has("gds-only")
                    ? ""
                    : hasResult ? " atomic-return" : " atomic-no-return");
    boolean isOld = !row.isAtLeast(Family.GFX9);
    MirOpcode base =
        row.opcode(
            "ds lgkm-cnt fixed-size size=8 sched=lds "
                + (isOld ? "reads=m0,exec " : "reads=exec ")
                + effects);
    // Several data operands must all be VGPRs or all be AGPRs, which no one class can say.
    boolean inOneFile = dataCount + row.results().size() > 1;
    MirOpcode bounded = table.define(addOperands(base.variant(""), row, inOneFile ? "v" : "data"));
    // Before gfx9 every access is bounded by m0, so those rows have a twin without.
    boolean hasTwin =
        (isOld || row.named("ds_cmpstore.*"))
            && base.reads.contains("m0")
            && (row.sources().size() + row.results().size() > 1 && !row.has("gds-only"));
    MirOpcode free = hasTwin ? table.define(bounded.variant("_gfx9").notes("reads=exec")) : bounded;
    MirOpcode inAgprs = addOperands(base.variant("_agpr"), row, "a").notes("reads=exec");
    if (inOneFile && row.any(MemoryRules::hasAgprData)) {
      table.define(inAgprs);
    }
    if (row.named("ds_(read_(.8|u16)|write_b(8|16))")) {
      table.define(addOperands(base.variant("_t16"), row, "half").notes("reads=exec"));
    }
    for (Operation operation : row.operations()) {
      for (DataFile file : DataFile.choices(operation, operation.operands())) {
        FormBuilder form = addForm(operation, file, table);
        if (file == DataFile.AGPRS) {
          form.standsFor(inAgprs);
        } else {
          form.liftsTo(operation.family().isAtLeast(Family.GFX9) ? free : bounded);
          Stream.of(bounded, free).distinct().forEach(form::encodes);
        }
      }
    }
  }

  private static MirOpcode addOperands(MirOpcode opcode, InstructionRow row, String file) {
    row.results().forEach(result -> opcode.def("vdst=" + dataClass(result, file, row)));
    for (OperandSpec source : row.sources()) {
      if (source.role().equals("addr") && row.has("updates-addr")) {
        opcode.def("addr=v32").use("addr_in=v32@1");
      } else {
        boolean isAddress = source.role().equals("addr");
        opcode.use(source.role() + "=" + (isAddress ? "v32" : dataClass(source, file, row)));
      }
    }
    return opcode
        .useIf(!row.has("bare"), row.has("two-offsets") ? "offset0=imm,offset1=imm" : "offset=imm")
        .useIf(!row.has("bare") && !row.has("gds-only") && !row.has("lds-only"), "gds=imm")
        .useIf(row.has("merges"), "vdst_in=data32@0")
        .notesIf(row.has("merges"), "tied-source-not-read");
  }

  private static String dataClass(OperandSpec spec, String file, InstructionRow row) {
    return switch (file) {
      case "a" -> MemoryRules.agprClass(spec);
      case "half" -> "v16";
      case "v" -> "v" + spec.bits();
      default -> row.has("even-data") ? "data32-aligned" : MemoryRules.dataClass(spec, spec.bits());
    };
  }

  private static FormBuilder addForm(Operation operation, DataFile file, InstructionSet table) {
    FormBuilder form =
        table.add(operation, operation.has("wave-sync") ? "DS_GWS" : "DS").tagged(file.tag());
    for (OperandSpec operand : operation.operands()) {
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
    return form;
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
