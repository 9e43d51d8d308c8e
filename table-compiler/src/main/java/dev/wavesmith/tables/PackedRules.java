package dev.wavesmith.tables;

import static dev.wavesmith.tables.SourceModifiers.OP_SEL;
import static dev.wavesmith.tables.SourceModifiers.OP_SEL_HI;

import java.util.List;

/** The forms of a VOP3P operation: packed and mixed-precision maths, dot products and WMMA. */
final class PackedRules {
  private PackedRules() {}

  static void expand(Operation operation, FormTable table) {
    add(operation, table, Dpp.NONE);
    if (operation.has("e64-dpp")) {
      Dpp.kinds(operation, false).forEach(dpp -> add(operation, table, dpp));
    }
  }

  private static void add(Operation operation, FormTable table, Dpp dpp) {
    boolean scaled = operation.sources().size() > 3;
    boolean isMatrix = operation.name().contains("wmma");
    FormBuilder form = table.add(operation, scaled ? "WMMA_SCALE" : "VOP3P" + dpp.layoutSuffix);
    form.is("long").tagged(dpp.tag);
    form.variant = dpp == Dpp.NONE ? "e64" : "e64_dpp";
    form.suffix = dpp == Dpp.NONE ? "" : "_e64_dpp";
    operation.results().forEach(result -> form.operand("vdst", result));
    addSources(form, dpp, operation.flag("op_sel", !isMatrix));
    if (scaled) {
      form.pin("scale_op", operation.sources().get(3).dwords() == 1 ? 0x35 : 0x3a)
          .fill("scale_src2", 0x100);
    }
    if (operation.has("unused-source")) {
      form.fill("src2", operation.row().integer(operation.note("unused-source", "")));
    }
    addModifiers(form, isMatrix);
    dpp.addControls(form, false);
  }

  private static void addSources(FormBuilder form, Dpp dpp, boolean selects) {
    Operation operation = form.operation;
    List<OperandSpec> sources = operation.sources();
    for (int index = 0; index < sources.size(); index++) {
      OperandSpec source = sources.get(index);
      OperandSpec operand = dpp == Dpp.NONE ? source : source.without("literal");
      if (dpp != Dpp.NONE
          && (index == 0 || operation.flag("dpp-vgprs", index == 1 && operation.is("mix")))) {
        operand = operand.vgprOnly();
      }
      String kind = source.modifiers().isEmpty() ? "p" : source.modifiers();
      SourceModifiers.addSource(
          form, source.roleOr("src" + index), operand, kind, selects ? OP_SEL | OP_SEL_HI : 0);
    }
    if (!operation.is("mix")) {
      form.is("packed");
    }
    // op_sel_hi is all ones where it is not an operand, unless other operands live in its bits.
    if (sources.size() == 2 && operation.has("matrix_a_scale")) {
      form.fill("src2", 0x100);
    } else if (!operation.has("matrix_a_fmt")) {
      // The CDNA5 manual has zeros there for a matrix product, and so have kernels that AMD ships.
      boolean isFixed =
          !selects
              && operation.family().isAtLeast(Family.GFX1170)
              && (operation.name().contains("mma")
                  ? operation.family() != Family.GFX1250
                  : operation.has("dpp-vgprs"));
      for (int index = 0; index < 3; index++) {
        boolean holdsReuse = index == 2 && operation.has("matrix_a_reuse") && sources.size() == 3;
        if (isFixed && !holdsReuse) {
          form.pin("src" + index + "_mods", OP_SEL_HI, OP_SEL_HI);
        } else if (!holdsReuse) {
          form.fill("src" + index + "_mods", OP_SEL_HI, OP_SEL_HI);
        }
      }
    }
  }

  private static void addModifiers(FormBuilder form, boolean isMatrix) {
    Operation operation = form.operation;
    for (String select : List.of("op_sel", "op_sel_hi")) {
      if (operation.flag(select, !isMatrix)) {
        form.modifier(select);
      }
    }
    for (String key : List.of("index_key_8bit", "index_key_16bit", "index_key_32bit")) {
      if (operation.has(key)) {
        form.operand("index_key", key).use("index_key", key.contains("8") ? 3 : 1);
      }
    }
    if (operation.has("matrix_a_fmt")) {
      form.modifier("matrix_a_fmt").modifier("matrix_b_fmt");
    }
    if (operation.has("matrix_a_scale")) {
      form.modifier("matrix_a_scale").modifier("matrix_b_scale");
      form.modifier("matrix_a_scale_fmt").modifier("matrix_b_scale_fmt");
    }
    if (operation.has("matrix_a_reuse")) {
      form.modifier("matrix_a_reuse").modifier("matrix_b_reuse");
    }
    for (String negate : List.of("neg_lo", "neg_hi")) {
      if (operation.flag(negate, true)) {
        form.modifier(negate);
      }
    }
    if (operation.flag("clamp", !isMatrix)) {
      form.modifier("clamp");
    }
  }
}
