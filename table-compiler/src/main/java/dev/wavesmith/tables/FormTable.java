package dev.wavesmith.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every form of every operation: the rows, expanded by the rules of their formats. */
public final class FormTable {
  private final Layouts layouts;
  private final List<FormBuilder> forms = new ArrayList<>();

  private FormTable(Layouts layouts) {
    this.layouts = layouts;
  }

  static FormTable read(Path tables) throws IOException {
    FormTable table = new FormTable(Layouts.read(tables.resolve("layouts")));
    Operation.readAll(tables.resolve("instructions")).forEach(table::expand);
    table.rejectClashes();
    return table;
  }

  private void expand(Operation operation) {
    switch (operation.format()) {
      case "SOP1", "SOP2", "SOPC", "SOPK", "SOPP" -> ScalarRules.expand(operation, this);
      case "VOP1", "VOP2", "VOPC", "VOP3", "VINTERP" -> VectorRules.expand(operation, this);
      case "VOP3P" -> PackedRules.expand(operation, this);
      case "MAI" -> MfmaRules.expand(operation, this);
      case "VINTRP", "VINTRP3", "LDSDIR" -> InterpolationRules.expand(operation, this);
      case "VOPD" -> DualRules.expand(operation, this);
      case "SMEM" -> ScalarMemoryRules.expand(operation, this);
      case "DS" -> DataShareRules.expand(operation, this);
      case "FLAT", "GLOBAL", "SCRATCH" -> FlatRules.expand(operation, this);
      case "MUBUF", "MTBUF" -> BufferRules.expand(operation, this);
      case "MIMG" -> ImageRules.expand(operation, this);
      case "BVH" -> RayAndTensorRules.expandRay(operation, this);
      case "TENSOR" -> RayAndTensorRules.expandTensor(operation, this);
      case "EXP" -> ExportRules.expand(operation, this);
      default -> throw operation.row().error("unknown format '" + operation.format() + "'");
    }
  }

  /** Starts a form. The assembler tries the forms of a mnemonic in the order they were added. */
  FormBuilder add(Operation operation, String layout) {
    FormBuilder form =
        new FormBuilder(operation, layouts.get(layout, operation.family(), operation.row()));
    forms.add(form);
    return form;
  }

  /** The forms of each row, oldest family first. */
  public List<FormBuilder> all() {
    return forms;
  }

  List<FormBuilder> of(Family family) {
    return forms.stream().filter(form -> form.operation.family() == family).toList();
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
    StringBuilder cases = new StringBuilder();
    for (Family family : Family.values()) {
      // A class for each family, so that a run loads only its own.
      String holder = "FormData" + family.name();
      out.data("dev.wavesmith.isa." + holder, new FormIndexWriter(features).write(of(family)));
      cases.append("      case %s -> %s.bytes();\n".formatted(family.name(), holder));
    }
    out.java(
        "dev.wavesmith.isa.FormData",
        """
        final class FormData {
          static byte[] of(Family family) {
            return switch (family) {
        %s    };
          }
        }
        """
            .formatted(cases));
  }
}
