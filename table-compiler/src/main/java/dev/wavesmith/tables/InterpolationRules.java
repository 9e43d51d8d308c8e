package dev.wavesmith.tables;

import static dev.wavesmith.tables.SourceModifiers.OP_SEL;
import static dev.wavesmith.tables.SourceModifiers.OP_SEL_HI;

import java.util.List;

/** The forms of the operations that read a pixel shader's attributes. */
final class InterpolationRules {
  private InterpolationRules() {}

  static void expand(Operation operation, FormTable table) {
    switch (operation.format()) {
      case "LDSDIR" -> addLoad(operation, table);
      case "VINTRP3" -> addLong(operation, table);
      default -> {
        boolean hasLong = operation.has("e64");
        FormBuilder form = table.add(operation, "VINTRP");
        form.suffix = hasLong ? "_e32" : "";
        form.operand("vdst", operation.results().get(0))
            .operand("src0", operation.sources().get(0))
            .operand("attribute", "attribute");
        if (hasLong) {
          addLong(operation, table)
                  .pin("op", operation.row().integer(operation.note("e64", ""), 16))
                  .suffix =
              "_e64";
        }
      }
    }
  }

  private static void addLoad(Operation operation, FormTable table) {
    FormBuilder form = table.add(operation, "LDSDIR").operand("vdst", operation.results().get(0));
    operation.sources().forEach(source -> form.operand("attribute", source));
    if (!operation.family().isAtLeast(Family.GFX12)) {
      form.modifier("wait_vdst");
    } else {
      form.operand("wait_vdst", "wait_va_vdst").modifier("wait_vm_vsrc");
    }
  }

  private static FormBuilder addLong(Operation operation, FormTable table) {
    FormBuilder form = table.add(operation, "VINTRP3").is("long").tagged("e64");
    form.variant = "e64";
    form.format = "VINTRP";
    List<OperandSpec> sources = operation.sources();
    int selectBits = operation.has("op_sel") ? OP_SEL : 0;
    form.operand("vdst", operation.results().get(0));
    SourceModifiers.addSource(
        form,
        "src0",
        sources.get(0),
        sources.get(0).isFloat() ? "f" : "-",
        selectBits == 0 ? 0 : OP_SEL | OP_SEL_HI);
    form.operand("attribute", "attribute");
    if (sources.size() > 2) {
      SourceModifiers.addSource(form, "src2", sources.get(2), "f", selectBits);
    }
    if (operation.format().equals("VINTRP3")) {
      form.modifier("high");
    }
    form.modifier("clamp");
    if (operation.flag("omod", operation.format().equals("VINTRP"))) {
      form.modifier("omod");
    }
    return selectBits == 0 ? form : form.modifier("op_sel");
  }
}
