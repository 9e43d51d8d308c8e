package dev.wavesmith.tables;

import java.util.List;

/**
 * The forms of an operation that can be half of a dual-issue pair: as the first half (X) and as the
 * second (Y), in the 64-bit VOPD and the 96-bit VOPD3 encoding. A pair is any X with any Y.
 */
final class DualRules {
  private DualRules() {}

  static void expand(Operation operation, FormTable table) {
    for (String encoding : List.of("vopd", "vopd3")) {
      for (String half : List.of("x", "y")) {
        if (operation.note(encoding, "").contains(half)) {
          add(operation, table, encoding.equals("vopd3"), half);
        }
      }
    }
  }

  private static void add(Operation operation, FormTable table, boolean isLong, String half) {
    String layout = (isLong ? "VOPD3_" : "VOPD_") + (half.equals("x") ? "X" : "Y");
    FormBuilder form =
        table
            .add(operation, layout)
            .tagged(isLong ? half + "_e96" : half)
            .is("dual-" + half)
            .needs("wavefrontsize32");
    form.operand("vdst", operation.results().get(0));
    if (isLong) {
      form.is("long");
    }
    int index = 0;
    for (OperandSpec source : operation.sources()) {
      if (source.isLiteral()) {
        form.operand("imm", source);
      } else if (source.isLaneMask() && isLong) {
        form.operand("src2", source.with("no_exec"));
      } else if (source.isLaneMask()) {
        form.is("reads-vcc");
      } else {
        OperandSpec operand =
            index > 0 ? source.vgprOnly() : isLong ? source.without("literal") : source;
        boolean negates = isLong && (source.isFloat() || source.modifiers().equals("f"));
        SourceModifiers.addSource(form, "src" + index++, operand, negates ? "n" : "-", 0);
      }
    }
    if (operation.has("accumulates")) {
      form.is("accumulates");
    }
    if (operation.has("bitop3")) {
      form.modifier("bitop3");
    }
  }
}
