package dev.wavesmith.tables;

import static dev.wavesmith.tables.Family.GFX10;
import static dev.wavesmith.tables.Family.GFX11;
import static dev.wavesmith.tables.Family.GFX1250;
import static dev.wavesmith.tables.Family.GFX940;

import dev.wavesmith.tables.MemoryRules.DataFile;
import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The variants of a flat, global or scratch operation: one for each way to give the address. */
final class FlatRules {
  /** The formats, in the order of their codes. */
  private static final List<String> SEGMENTS = List.of("FLAT", "SCRATCH", "GLOBAL");

  /** The code of exec_hi, which stands for no scalar base where null does not. */
  private static final int NO_BASE = 0x7f;

  private enum Address {
    VECTOR("", true, false),
    /** A scalar base and a 32-bit vector offset. */
    BASE_AND_OFFSET("saddr", true, true),
    SCRATCH_BASE("saddr", false, true),
    SCRATCH_NEITHER("st", false, false),
    SCRATCH_BOTH("svs", true, true);

    final String tag;
    final boolean hasVector;
    final boolean hasScalar;

    Address(String tag, boolean hasVector, boolean hasScalar) {
      this.tag = tag;
      this.hasVector = hasVector;
      this.hasScalar = hasScalar;
    }

    boolean existsIn(Operation operation) {
      Family family = operation.family();
      return switch (this) {
        case VECTOR, SCRATCH_BASE -> true;
        case BASE_AND_OFFSET -> operation.format().equals("GLOBAL") || family == GFX1250;
        case SCRATCH_NEITHER -> family.isAtLeast(GFX940);
        case SCRATCH_BOTH -> family == GFX940 || family.isAtLeast(GFX11);
      };
    }

    String suffix() {
      return this == VECTOR ? "" : "_" + tag.toUpperCase(Locale.ROOT);
    }
  }

  private final InstructionRow row;
  private final InstructionSet table;
  private final boolean isScratch;
  private final boolean isFlat;
  private final boolean usesLds;

  private FlatRules(InstructionRow row, InstructionSet table) {
    this.row = row;
    this.table = table;
    isScratch = isScratch(row.operation());
    isFlat = row.format().equals("FLAT");
    usesLds = row.has("to-lds") || row.named(".*_async_.*");
  }

  static void expand(InstructionRow row, InstructionSet table) {
    FlatRules rules = new FlatRules(row, table);
    if (row.operation().operands().stream().noneMatch(operand -> operand.allows("vgpr"))) {
      MirOpcode opcode = table.define(row.opcode(rules.usualNotes()));
      opcode.useIf(!row.sources().isEmpty(), "saddr=s64,offset=imm").use("cpol=imm");
      row.operations().forEach(operation -> addControl(operation, table).standsFor(opcode));
      return;
    }
    for (boolean returns : row.has("atomic") ? List.of(false, true) : List.of(false)) {
      for (Address address : Address.values()) {
        if (address == Address.VECTOR || (address == Address.BASE_AND_OFFSET) != rules.isScratch) {
          rules.addVariant(address, returns);
        }
      }
    }
  }

  private void addVariant(Address address, boolean returns) {
    boolean isAtomic = row.has("atomic");
    MirOpcode base = row.opcode(usualNotes());
    MirOpcode variant = base.variant(address.suffix());
    MirOpcode named = returns ? MemoryRules.returning(variant) : variant;
    MirOpcode inAgprs = addOperands(named.variant("_agpr"), address, true, MemoryRules::agprClass);
    MirOpcode opcode =
        returns
            ? addOperands(named, address, true, spec -> "v" + spec.bits())
            : addOperands(
                named, address, !isAtomic, spec -> MemoryRules.dataClass(spec, spec.bits()));
    table.define(opcode);
    if (row.has("merges")) {
      opcode.use(opcode.defs.get(0).replace("vdst", "vdst_in") + "@0");
    }
    if (returns && !(isFlat && address.hasScalar)) {
      table.define(inAgprs);
    }
    // With 16-bit registers, the emitter picks the low or the high instruction by the half.
    if (row.named(".*_(load_.*_d16|store_(byte|short))")) {
      boolean leads = isFlat && !row.results().isEmpty();
      MirOpcode half = base.variant(leads ? "_t16" + address.suffix() : address.suffix() + "_t16");
      table.define(addOperands(half, address, true, spec -> "v16"));
    }
    for (Operation operation : row.where(address::existsIn)) {
      if (returns && operation.has("never-returns")) {
        continue;
      }
      List<OperandSpec> operands =
          isAtomic && !returns ? operation.sources() : operation.operands();
      for (DataFile file : DataFile.choices(operation, operands)) {
        FormBuilder form =
            start(operation, table).standsFor(file == DataFile.AGPRS ? inAgprs : opcode);
        form.tagged(MemoryRules.tag(address.tag, returns ? "rtn" : "", file.tag()));
        addRegisters(form, operands, address, file);
        addBase(form, address);
        addModifiers(form);
        MemoryRules.dropScc(form);
        if (isAtomic) {
          MemoryRules.atomic(form, returns);
        }
      }
    }
  }

  private String usualNotes() {
    String notes =
        "flat vm-cnt sched=vmem "
            + (isFlat ? "lgkm-cnt" : isScratch ? "scratch" : "global")
            + (isFlat || isScratch ? " reads=exec,flat_scr " : " reads=exec ")
            + MemoryRules.access(row)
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

  private MirOpcode addOperands(
      MirOpcode opcode,
      Address address,
      boolean hasResult,
      Function<OperandSpec, String> dataClass) {
    boolean hasAddress = source("vaddr").isPresent();
    boolean anyBase =
        usesLds || !hasAddress || (isFlat && row.has("atomic")) || row.named(".*prefetch.*");
    String baseClass = isScratch ? "SReg_32_XEXEC_HI" : anyBase ? "s64" : "SReg_64_XEXEC_XNULL";
    String base = address.hasScalar ? "saddr=" + baseClass : "";
    String vectorClass = isScratch || address.hasScalar ? "v32" : "v64";
    String vector = hasAddress && address.hasVector ? "vaddr=" + vectorClass : "";
    String stored = source("vdata").map(data -> "vdata=" + dataClass.apply(data)).orElse("");
    if (hasResult) {
      row.results().forEach(result -> opcode.def("vdst=" + dataClass.apply(result)));
    }
    opcode.useIf(source("vdst").isPresent(), "vdst=v32");
    if (isScratch) {
      opcode.use(stored).use(vector).use(base);
    } else if (stored.isEmpty() || usesLds) {
      opcode.use(base).use(vector).use(stored);
    } else {
      opcode.use(vector).use(stored).use(base);
    }
    return opcode.use("offset=imm,cpol=imm");
  }

  private Optional<OperandSpec> source(String role) {
    return row.sources().stream().filter(spec -> spec.role().equals(role)).findAny();
  }

  private static FormBuilder start(Operation operation, InstructionSet table) {
    return table.add(operation, "FLAT").pin("segment", SEGMENTS.indexOf(operation.format()));
  }

  /** An operation with no vector operand: it works on the caches or the tensor unit. */
  private static FormBuilder addControl(Operation operation, InstructionSet table) {
    FormBuilder form = start(operation, table);
    if (operation.sources().isEmpty()) {
      form.pin("saddr", MemoryRules.nullCode(operation));
    } else {
      form.operand("saddr", operation.sources().get(0)).operand("offset", "flat_offset");
    }
    return form.modifier("cpol");
  }

  private static void addRegisters(
      FormBuilder form, List<OperandSpec> operands, Address address, DataFile file) {
    for (OperandSpec operand : operands) {
      String role = operand.roleOr("vdst");
      if (!role.equals("vaddr")) {
        file.add(form, role, operand);
      } else if (address.hasVector) {
        form.operand(role, address.hasScalar ? operand.withDwords(1) : operand);
      } else {
        form.word("off");
      }
      if (role.equals("vdata") && !form.operation.has("atomic")) {
        form.is("stores");
      }
    }
    if (isScratch(form.operation)) {
      form.pin("has_vaddr", address.hasVector ? 1 : 0);
    }
  }

  private static void addBase(FormBuilder form, Address address) {
    Operation operation = form.operation;
    Family family = operation.family();
    if (address.hasScalar) {
      boolean anyBase =
          operation.flag("any-base", operation.format().equals("FLAT") && operation.has("atomic"));
      form.operand(
          "saddr", isScratch(operation) ? "s!exec_hi:b32" : anyBase ? "s:b64" : "s!exec!null:b64");
    } else if (operation.format().equals("FLAT")) {
      form.pin("saddr", family.isAtLeast(GFX10) ? MemoryRules.nullCode(operation) : 0);
    } else if (family == GFX10 && address == Address.SCRATCH_NEITHER) {
      form.word("off").pin("saddr", NO_BASE);
      if (!operation.has("to-lds")) {
        form.needs("gfx10-3-insts");
      }
    } else {
      form.word("off")
          .pin("saddr", family.isAtLeast(GFX10) ? MemoryRules.nullCode(operation) : NO_BASE);
    }
  }

  private static void addModifiers(FormBuilder form) {
    form.operand("offset", "flat_offset").modifier("cpol");
    // gfx940 gave these loads opcodes of their own.
    if (form.operation.has("to-lds") && form.operation.family() != GFX940) {
      form.word("lds").pin("lds", 1);
    }
  }

  private static boolean isScratch(Operation operation) {
    return operation.format().equals("SCRATCH");
  }
}
