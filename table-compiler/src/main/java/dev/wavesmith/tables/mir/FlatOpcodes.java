package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.OperandSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The MIR opcodes of flat, global and scratch rows: one for each way of giving the address. */
final class FlatOpcodes {
  private final MirRow row;
  private final boolean isScratch;
  private final boolean isFlat;
  private final boolean usesLds;
  private final List<MirOpcode> opcodes = new ArrayList<>();

  private FlatOpcodes(MirRow row) {
    this.row = row;
    isScratch = row.format().equals("SCRATCH");
    isFlat = row.format().equals("FLAT");
    usesLds = row.has("to-lds") || row.named(".*_async_.*");
  }

  static List<MirOpcode> of(MirRow row) {
    FlatOpcodes rules = new FlatOpcodes(row);
    MirOpcode base = row.opcode(rules.usualNotes());
    if (row.results().isEmpty() && row.sources().isEmpty()) {
      return List.of(base.use("cpol=imm"));
    }
    for (String mode :
        rules.isScratch ? List.of("", "_SADDR", "_SVS", "_ST") : List.of("", "_SADDR")) {
      rules.addMode(base, mode);
    }
    return rules.opcodes;
  }

  private String usualNotes() {
    String notes =
        "flat vm-cnt sched=vmem "
            + (isFlat ? "lgkm-cnt" : isScratch ? "scratch" : "global")
            + (isFlat || isScratch ? " reads=exec,flat_scr " : " reads=exec ")
            + MemoryOpcodes.access(row)
            + (row.has("merges") ? " tied-source-not-read" : "");
    if (!usesLds) {
      return notes;
    }
    return notes
        + " valu fixed-sources load sched=vmem+lds "
        + (row.has("to-lds")
            ? "lgkm-cnt reads=m0,exec"
            : "-vm-cnt async-cnt writes=asynccnt reads=exec,asynccnt");
  }

  private void addMode(MirOpcode base, String mode) {
    OperandSpec data = source("vdata");
    String stored = data == null ? "" : MemoryOpcodes.data(data, data.bits());
    if (row.has("atomic") && data != null) {
      OperandSpec result = row.results().get(0);
      MirOpcode atomic = base.variant(mode);
      MirOpcode returning = MemoryOpcodes.returning(atomic);
      add(atomic, mode, "", stored);
      if (!isFlat || mode.isEmpty()) {
        add(
            returning.variant("_agpr"),
            mode,
            MemoryOpcodes.agprs(result),
            MemoryOpcodes.agprs(data));
      }
      add(returning, mode, "v" + result.bits(), "v" + data.bits());
      return;
    }
    String loaded = "";
    for (OperandSpec result : row.results()) {
      loaded = MemoryOpcodes.data(result, result.bits());
    }
    add(base.variant(mode), mode, loaded, stored);
    if (row.has("merges")) {
      opcodes.get(opcodes.size() - 1).use("vdst_in=" + loaded + "@0");
    }
    // With 16-bit registers, the emitter picks the low or the high instruction by the half.
    if (row.named(".*_load_.*_d16")) {
      add(base.variant(isFlat ? "_t16" + mode : mode + "_t16"), mode, "v16", "");
    } else if (row.named(".*_store_(byte|short)")) {
      add(base.variant(mode + "_t16"), mode, "", "v16");
    }
  }

  private void add(MirOpcode opcode, String mode, String result, String data) {
    boolean hasAddress = source("vaddr") != null;
    boolean hasBase = mode.equals("_SADDR") || mode.equals("_SVS");
    boolean anyBase =
        usesLds || !hasAddress || (isFlat && row.has("atomic")) || row.named(".*prefetch.*");
    String base =
        !hasBase
            ? ""
            : isScratch
                ? "saddr=SReg_32_XEXEC_HI"
                : anyBase ? "saddr=s64" : "saddr=SReg_64_XEXEC_XNULL";
    String address =
        !hasAddress || (isScratch && !mode.isEmpty() && !mode.equals("_SVS"))
            ? ""
            : isScratch || hasBase ? "vaddr=v32" : "vaddr=v64";
    String stored = data.isEmpty() ? "" : "vdata=" + data;
    opcode.def(result.isEmpty() ? "" : "vdst=" + result).useIf(source("vdst") != null, "vdst=v32");
    if (isScratch) {
      opcode.use(stored).use(address).use(base);
    } else if (stored.isEmpty() || usesLds) {
      opcode.use(base).use(address).use(stored);
    } else {
      opcode.use(address).use(stored).use(base);
    }
    opcodes.add(opcode.use("offset=imm,cpol=imm"));
  }

  private @Nullable OperandSpec source(String role) {
    return row.sources().stream().filter(spec -> spec.role().equals(role)).findAny().orElse(null);
  }
}
