package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import dev.wavesmith.tables.mir.MirOpcodes;
import dev.wavesmith.tables.mir.OpcodeIndexWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * The rows, each expanded once by the rule of its format. A rule goes through the variants of an
 * operation, and for each defines the MIR opcodes, adds the form in every family that has it, and
 * says on the form which opcodes it stands for. {@link Links} then checks what the rules said.
 */
final class InstructionSet {
  private record Rule(BiConsumer<InstructionRow, InstructionSet> expansion, List<String> formats) {
    Rule(BiConsumer<InstructionRow, InstructionSet> expansion, String... formats) {
      this(expansion, List.of(formats));
    }
  }

  private static final List<Rule> RULES =
      List.of(
          new Rule(ScalarRules::expand, "SOP1", "SOP2", "SOPC", "SOPK", "SOPP"),
          new Rule(VectorRules::expand, "VOP1", "VOP2", "VOPC", "VOP3", "VINTERP"),
          new Rule(PackedRules::expand, "VOP3P"),
          new Rule(MfmaRules::expand, "MAI"),
          new Rule(InterpolationRules::expand, "VINTRP", "VINTRP3", "LDSDIR"),
          new Rule(DualRules::expand, "VOPD"),
          new Rule(ScalarMemoryRules::expand, "SMEM"),
          new Rule(DataShareRules::expand, "DS"),
          new Rule(FlatRules::expand, "FLAT", "GLOBAL", "SCRATCH"),
          new Rule(BufferRules::expand, "MUBUF", "MTBUF"),
          new Rule(ImageRules::expand, "MIMG"),
          new Rule(RayAndTensorRules::expandRay, "BVH"),
          new Rule(RayAndTensorRules::expandTensor, "TENSOR"),
          new Rule(ExportRules::expand, "EXP"));

  private final Layouts layouts;
  private final MirOpcodes opcodes;
  private final List<FormBuilder> forms = new ArrayList<>();
  private final Map<Family, List<FormBuilder>> byFamily = new EnumMap<>(Family.class);

  private InstructionSet(Path tables) throws IOException {
    layouts = Layouts.read(tables.resolve("layouts"));
    opcodes = new MirOpcodes(tables.resolve("mir"));
  }

  static InstructionSet read(Path tables) throws IOException {
    InstructionSet table = new InstructionSet(tables);
    InstructionRow.readAll(tables.resolve("instructions")).forEach(table::expand);
    DualRules.pair(table);
    Row.readAll(tables.resolve("mir/exceptions.txt")).forEach(table.opcodes::applyException);
    table.rejectClashes();
    return table;
  }

  private void expand(InstructionRow row) {
    Rule rule = ruleOf(row.operation());
    if (row.any(operation -> !ruleOf(operation).equals(rule))) {
      throw row.operation().row().error("the formats of one row must have the same rule");
    }
    rule.expansion.accept(row, this);
  }

  private static Rule ruleOf(Operation operation) {
    return RULES.stream()
        .filter(rule -> rule.formats.contains(operation.format()))
        .findFirst()
        .orElseThrow(() -> operation.row().error("unknown format '" + operation.format() + "'"));
  }

  /** Starts a form. The assembler tries the forms of a mnemonic in the order they were added. */
  FormBuilder add(Operation operation, String layout) {
    Family family = operation.family();
    FormBuilder form =
        new FormBuilder(operation, layouts.get(layout, family, operation.row()), of(family).size());
    of(family).add(form);
    forms.add(form);
    return form;
  }

  MirOpcode define(MirOpcode opcode) {
    opcodes.add(opcode);
    return opcode;
  }

  List<MirOpcode> define(List<MirOpcode> variants) {
    variants.forEach(opcodes::add);
    return variants;
  }

  Links link() {
    return new Links(forms, opcodes);
  }

  List<FormBuilder> of(Family family) {
    return byFamily.computeIfAbsent(family, key -> new ArrayList<>());
  }

  /** Two rows may have the same bits only if different features choose between them. */
  private void rejectClashes() {
    Map<List<Object>, FormBuilder> owners = new HashMap<>();
    for (FormBuilder form : forms) {
      if (!form.properties.contains("assemble-only")) {
        Operation operation = form.operation;
        FormBuilder other =
            owners.put(List.of(operation.family(), form.base(), form.mask(), form.needs), form);
        if (other != null && !other.operation.name().equals(operation.name())) {
          throw operation
              .row()
              .error(
                  "%s has the encoding of %s on %s"
                      .formatted(
                          operation.name(),
                          other.operation.name(),
                          operation.family().columnName()));
        }
      }
    }
  }

  void write(FeatureTable features, Generated out) throws IOException {
    LinkIndexWriter.write(link(), opcodes.all(), out);
    OpcodeIndexWriter.write(opcodes.all(), out);
    Map<Family, byte[]> indexes = new EnumMap<>(Family.class);
    for (Family family : Family.values()) {
      indexes.put(family, new FormIndexWriter(features).write(of(family)));
    }
    out.dataByFamily("dev.wavesmith.isa.FormData", indexes, "");
  }
}
