package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;

/** The ways in which a vector operation can read its first source from other lanes. */
enum Dpp {
  NONE("", ""),
  /** Patterns within and between rows of 16 lanes. */
  ROWS("_DPP", "dpp"),
  /** Any order within groups of eight lanes. */
  EIGHT("_DPP8", "dpp8");

  final String layoutSuffix;
  final String tag;

  Dpp(String layoutSuffix, String tag) {
    this.layoutSuffix = layoutSuffix;
    this.tag = tag;
  }

  static List<Dpp> kinds(Operation operation, boolean doublePrecision) {
    boolean hasEight =
        operation.flag("dpp8", operation.family().isAtLeast(Family.GFX10) && !doublePrecision);
    return hasEight ? List.of(EIGHT, ROWS) : List.of(ROWS);
  }

  void addControls(FormBuilder form, boolean doublePrecision) {
    if (this == NONE) {
      return;
    }
    form.is("dpp");
    if (this == EIGHT) {
      form.is("dpp8").needs("dpp8").modifier("dpp8");
    } else {
      form.needs("dpp")
          .modifier("dpp_ctrl")
          .modifier("row_mask")
          .modifier("bank_mask")
          .modifier("bound_ctrl");
    }
    if (form.operation.family().isAtLeast(Family.GFX10)) {
      form.modifier("fi");
    }
    if (doublePrecision) {
      form.is("double-precision-dpp").needs("dpp-64bit");
    }
  }

  /**
   * MIR has no opcodes for groups of eight. They lift to the one for rows, which has their
   * registers.
   */
  FormBuilder link(FormBuilder form, MirOpcode opcode) {
    return this == EIGHT ? form.liftsTo(opcode) : form.standsFor(opcode);
  }
}
