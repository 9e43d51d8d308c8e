package dev.wavesmith.tables;

import static dev.wavesmith.tables.Family.GFX12;
import static dev.wavesmith.tables.Family.GFX8;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;
import java.util.Locale;

/** The variants of a buffer operation: each kind of address with each kind of data. */
final class BufferRules {
  private static final String UNPACKED = "unpacked-d16-vmem";

  private enum Address {
    OFFSET(0),
    OFFEN(1, "offen"),
    IDXEN(1, "idxen"),
    BOTHEN(2, "idxen", "offen"),
    ADDR64(2, "addr64");

    final int dwords;
    final List<String> words;

    Address(int dwords, String... words) {
      this.dwords = dwords;
      this.words = List.of(words);
    }
  }

  private enum Data {
    PLAIN,
    /** One more register says whether the access failed. */
    TFE,
    LDS,
    /** An atomic that gives its result. */
    RTN
  }

  private final InstructionRow row;
  private final boolean isUnpacked;
  private final Data data;
  private final Address address;

  /**
   * One way to give the address and the data. gfx80 keeps each 16-bit value in its own register.
   */
  private BufferRules(InstructionRow row, boolean isUnpacked, Data data, Address address) {
    this.row = row;
    this.isUnpacked = isUnpacked;
    this.data = data;
    this.address = address;
  }

  static void expand(InstructionRow row, InstructionSet table) {
    if (row.operation().operands().isEmpty()) {
      MirOpcode opcode = table.define(row.opcode(usualNotes(row) + "side-effects"));
      opcode.useIf(row.newest().has("policy"), "cpol=imm");
      row.operations().forEach(operation -> addWithoutData(operation, table).standsFor(opcode));
      return;
    }
    for (boolean isUnpacked : isD16(row) ? List.of(true, false) : List.of(false)) {
      for (Data data : Data.values()) {
        for (Address address : Address.values()) {
          new BufferRules(row, isUnpacked, data, address).addVariant(table);
        }
      }
    }
  }

  private void addVariant(InstructionSet table) {
    boolean exists =
        switch (data) {
          case PLAIN -> true;
          case TFE -> !isTyped() && !row.has("atomic");
          case LDS -> row.any(operation -> operation.has("lds"));
          case RTN -> row.has("atomic");
        };
    if (!exists) {
      return;
    }
    List<MirOpcode> opcodes = table.define(opcodes(false));
    List<MirOpcode> fromGfx12 = table.define(opcodes(true));
    for (Operation operation : row.where(this::existsIn)) {
      FormBuilder form = addForm(operation, table).standsFor(opcodes);
      if (isUnpacked) {
        form.needs(UNPACKED)
            .use("cpol", ~MemoryRules.SCC)
            .fill("cpol", 0)
            .tagged("gfx80_" + form.tag);
      } else if (operation.family() == GFX8 && isD16(row)) {
        form.needs("!" + UNPACKED);
      } else if (operation.family().isAtLeast(GFX12)) {
        fromGfx12.forEach(form::encodes);
        if (!isTyped()) {
          // The hardware does not read the format, so any value decodes; assemblers write 1.
          form.pin("format", 1);
          addForm(operation, table).fill("format", 0).is("decode-only").liftsTo(opcodes.get(0));
        }
      }
    }
  }

  private boolean existsIn(Operation operation) {
    return (!isUnpacked || operation.family() == GFX8)
        && (address != Address.ADDR64 || !operation.family().isAtLeast(GFX8))
        && switch (data) {
          case PLAIN -> true;
          case TFE -> !MemoryRules.hasAgprData(operation);
          case LDS -> operation.has("lds");
          case RTN -> !operation.has("never-returns");
        };
  }

  private OperandSpec registers(Operation operation) {
    OperandSpec spec = operation.operands().get(0);
    int dwords =
        isUnpacked ? operation.row().integer(operation.note("components", "")) : spec.dwords();
    return spec.withDwords(data == Data.TFE ? dwords + 1 : dwords);
  }

  /** VBUFFER, from gfx12 on, takes no constant for its scalar offset. */
  private List<MirOpcode> opcodes(boolean isVbuffer) {
    String kind =
        (isUnpacked ? "_gfx80" : "") + (data == Data.TFE || data == Data.LDS ? "_" + data : "");
    MirOpcode opcode =
        row.opcode(usualNotes(row) + MemoryRules.access(row))
            .variant(kind + (isVbuffer ? "_VBUFFER_" : "_") + address)
            .notesIf(row.has("atomic"), "disable-wqm side-effects")
            .notesIf(isD16(row), "d16-buffer")
            .notesIf(row.named(".*load.*_d16.*"), "tied-source-not-read");
    OperandSpec spec = registers(row.operation());
    int bits = spec.registerBits();
    String type =
        opcode.has("fp-atomic") && bits <= 64 ? "data" + bits : MemoryRules.dataClass(spec, bits);
    if (data == Data.LDS) {
      opcode.notes("valu fixed-sources lgkm-cnt store reads=exec,m0");
    } else if (data == Data.RTN) {
      opcode = MemoryRules.returning(opcode).def("vdata=" + type).use("vdata_in=" + type + "@0");
    } else {
      (row.has("atomic") || row.results().isEmpty() ? opcode.uses : opcode.defs)
          .add("vdata=" + type);
    }
    String pair = isTyped() ? "vaddr=VReg_64" : "vaddr=v64";
    opcode
        .useIf(address != Address.OFFSET, address.dwords == 1 ? "vaddr=v32" : pair)
        .use("srsrc=SReg_128_XNULL,soffset=s32" + (isVbuffer ? "" : ":inline-b32"))
        .use(isTyped() ? "offset=imm,format=imm,cpol=imm" : "offset=imm,cpol=imm")
        .useIf(!row.has("atomic"), "swz=any")
        .useIf(row.has("merges"), "vdata_in=" + type + "@0");
    return row.has("atomic") || address == Address.ADDR64
        ? List.of(opcode)
        : List.of(opcode, opcode.variant("_exact").notes("disable-wqm"));
  }

  private static String usualNotes(InstructionRow row) {
    return row.format().toLowerCase(Locale.ROOT) + " vm-cnt exp-cnt reads=exec size=8 sched=vmem ";
  }

  private static boolean isD16(InstructionRow row) {
    return row.named(".*format_d16_x.*");
  }

  private static FormBuilder addWithoutData(Operation operation, InstructionSet table) {
    FormBuilder form = table.add(operation, "MUBUF");
    if (operation.has("from-lds")) {
      addResource(form.is("stores"));
      form.modifier("offset").word("lds").pin("lds", 1).modifier("cpol");
    } else if (operation.has("policy")) {
      if (!operation.note("policy", "").equals("unwritten")) {
        form.modifier("cpol");
      }
      form.use("cpol", MemoryRules.GLC | MemoryRules.SCC);
    }
    return form;
  }

  private FormBuilder addForm(Operation operation, InstructionSet table) {
    FormBuilder form = table.add(operation, operation.format());
    form.tagged(
        switch (data) {
          case PLAIN -> lowerCase(address);
          case RTN -> MemoryRules.tag(lowerCase(address), "rtn");
          case TFE, LDS -> MemoryRules.tag(lowerCase(data), lowerCase(address));
        });
    if (data != Data.LDS) {
      form.operand("vdata", MemoryRules.data(registers(operation)));
    }
    if (address == Address.OFFSET) {
      form.word("off");
    } else {
      OperandSpec vaddr = OperandSpec.parse("v:b" + 32 * address.dwords, operation.row());
      form.operand("vaddr", isTyped() ? MemoryRules.unaligned(form, vaddr) : vaddr);
    }
    addResource(form);
    address.words.forEach(word -> form.word(word).pin(word, 1));
    form.modifier("offset");
    addPolicy(form);
    MemoryRules.dropScc(form);
    if (data == Data.LDS) {
      form.word("lds").pin("lds", 1).needs.addAll(operation.list("lds-needs"));
    } else if (data == Data.TFE) {
      form.operand("tfe", "tfe_word").pin("tfe", 1);
      if (operation.results().isEmpty()) {
        form.is("store-with-status");
      }
    }
    return form;
  }

  private static void addResource(FormBuilder form) {
    Operation operation = form.operation;
    form.is("through-buffer").operand("srsrc", "s!null:b128");

    form.operand("soffset", operation.family().isAtLeast(GFX12) ? "s:b32" : "si:b32");
    if (operation.format().equals("MTBUF")) {
      form.modifier("format");
    }
  }

  private void addPolicy(FormBuilder form) {
    Operation operation = form.operation;
    if (operation.has("atomic")) {
      MemoryRules.addChoosingPolicy(form, data == Data.RTN);
      if (operation.family() == Family.GFX10) {
        form.use("cpol", ~MemoryRules.DLC);
      }
    } else {
      (operation.results().isEmpty() ? form.is("stores") : form).modifier("cpol");
    }
  }

  private boolean isTyped() {
    return row.format().equals("MTBUF");
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
