package dev.wavesmith.tables;

import static dev.wavesmith.tables.Family.GFX12;
import static dev.wavesmith.tables.Family.GFX8;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The forms of a buffer operation: each kind of address with each kind of data. */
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

  private final Operation operation;
  private final FormTable table;

  private BufferRules(Operation operation, FormTable table) {
    this.operation = operation;
    this.table = table;
  }

  static void expand(Operation operation, FormTable table) {
    BufferRules rules = new BufferRules(operation, table);
    List<OperandSpec> data =
        operation.results().isEmpty() ? operation.sources() : operation.results();
    if (data.isEmpty()) {
      rules.addWithoutData();
    } else if (operation.family() == GFX8 && operation.has("components")) {
      int components = operation.row().integer(operation.note("components", ""));
      rules.addAll(
          data.get(0).withDwords(components),
          form ->
              form.needs(UNPACKED)
                  .use("cpol", ~MemoryRules.SCC)
                  .fill("cpol", 0)
                  .tagged("gfx80_" + form.tag));
      rules.addAll(data.get(0), form -> form.needs("!" + UNPACKED));
    } else {
      rules.addAll(data.get(0), form -> {});
    }
  }

  private void addWithoutData() {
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
  }

  private void addAll(OperandSpec registers, Consumer<FormBuilder> finish) {
    for (Data data : Data.values()) {
      for (Address address : Address.values()) {
        if (has(data) && (address != Address.ADDR64 || !operation.family().isAtLeast(GFX8))) {
          FormBuilder form = add(MemoryRules.data(registers), data, address);
          finish.accept(form);
          if (operation.family().isAtLeast(GFX12) && !isTyped()) {
            // The hardware does not read the format, so any value decodes; assemblers write 1.
            form.pin("format", 1);
            add(MemoryRules.data(registers), data, address).fill("format", 0).is("decode-only");
          }
        }
      }
    }
  }

  private boolean has(Data data) {
    return switch (data) {
      case PLAIN -> true;
      case TFE -> !isTyped() && !operation.has("atomic") && !MemoryRules.hasAgprData(operation);
      case LDS -> operation.has("lds");
      case RTN -> operation.has("atomic") && !operation.has("never-returns");
    };
  }

  private FormBuilder add(OperandSpec registers, Data data, Address address) {
    FormBuilder form = table.add(operation, operation.format());
    form.tagged(
        switch (data) {
          case PLAIN -> lowerCase(address);
          case RTN -> MemoryRules.tag(lowerCase(address), "rtn");
          case TFE, LDS -> MemoryRules.tag(lowerCase(data), lowerCase(address));
        });
    if (data != Data.LDS) {
      form.operand(
          "vdata", data == Data.TFE ? registers.withDwords(registers.dwords() + 1) : registers);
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
    addPolicy(form, data);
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

  private void addResource(FormBuilder form) {
    form.is("through-buffer").operand("srsrc", "s!null:b128");

    form.operand("soffset", operation.family().isAtLeast(GFX12) ? "s:b32" : "si:b32");
    if (isTyped()) {
      form.modifier("format");
    }
  }

  private void addPolicy(FormBuilder form, Data data) {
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
    return operation.format().equals("MTBUF");
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
