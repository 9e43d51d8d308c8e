package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;

/** The variants of an export: with and without {@code done} and, from gfx11 on, {@code row_en}. */
final class ExportRules {
  private ExportRules() {}

  static void expand(InstructionRow row, InstructionSet table) {
    for (boolean byRow : List.of(false, true)) {
      for (boolean done : List.of(false, true)) {
        MirOpcode opcode =
            row.opcode("export exp-cnt disable-wqm store never-atomic reads=exec sched=export")
                .variant((byRow ? "_ROW" : "") + (done ? "_DONE" : ""))
                .use("tgt=imm,src0=v32,src1=v32,src2=v32,src3=v32,vm=imm,compr=imm,en=imm")
                .notesIf(byRow, "reads=exec,m0")
                .notesIf(done, "load");
        table.define(opcode);
        for (Operation operation : row.where(each -> !byRow || hasRows(each))) {
          addOperands(table.add(operation, "EXP").standsFor(opcode), byRow, done);
        }
      }
    }
  }

  private static void addOperands(FormBuilder form, boolean byRow, boolean done) {
    form.tagged(MemoryRules.tag(byRow ? "row" : "", done ? "done" : ""));
    form.use("enable", -1).operand("target", "export_target");
    form.operation
        .sources()
        .forEach(source -> form.operand(source.role(), "export_source+vgpr:b32"));
    if (done) {
      form.word("done").pin("done", 1);
    }
    if (!hasRows(form.operation)) {
      form.modifier("compr").modifier("vm");
    } else if (byRow) {
      form.word("row_en").pin("row_en", 1);
    }
  }

  private static boolean hasRows(Operation operation) {
    return operation.family().isAtLeast(Family.GFX11);
  }
}
