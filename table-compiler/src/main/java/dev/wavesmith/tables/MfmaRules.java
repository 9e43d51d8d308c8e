package dev.wavesmith.tables;

import static dev.wavesmith.tables.SourceModifiers.OP_SEL;
import static dev.wavesmith.tables.SourceModifiers.OP_SEL_HI;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;

/** The variants of the CDNA matrix operations, and of the moves to and from their registers. */
final class MfmaRules {
  private static final int AGPR_BIT = 0x200;

  private MfmaRules() {}

  static void expand(InstructionRow row, InstructionSet table) {
    if (row.sources().size() == 1) {
      MirOpcode opcode = table.define(MatrixOpcodes.move(row));
      row.operations().forEach(operation -> addMove(operation, table).standsFor(opcode));
    } else if (row.has("accumulates")) {
      MirOpcode opcode = table.define(MatrixOpcodes.sparse(row));
      for (Operation operation : row.operations()) {
        addProduct(operation, table, false).is("accumulates").standsFor(opcode);
      }
    } else {
      // From gfx90a, one bit moves both the result and the addend to VGPRs.
      for (boolean inVgprs : List.of(false, true)) {
        List<MirOpcode> opcodes = table.define(MatrixOpcodes.mfma(row, inVgprs));
        for (Operation operation :
            row.where(each -> !inVgprs || each.family().isAtLeast(Family.GFX90A))) {
          addProduct(operation, table, inVgprs)
              .pin("vdst", AGPR_BIT, inVgprs ? 0 : AGPR_BIT)
              .tagged(inVgprs ? "vgprcd" : "")
              .standsFor(opcodes);
        }
      }
    }
  }

  private static FormBuilder addMove(Operation operation, InstructionSet table) {
    return start(operation, table, "VOP3P")
        .operand("vdst", operation.results().get(0))
        .operand("src0", operation.sources().get(0))
        .fill("src0_mods", OP_SEL_HI, OP_SEL_HI)
        .fill("src1_mods", OP_SEL_HI, OP_SEL_HI)
        .fill("src2_mods", OP_SEL_HI, OP_SEL_HI)
        .fill("clamp", 0);
  }

  private static OperandSpec moved(OperandSpec operand, boolean inVgprs) {
    return inVgprs ? operand.without("agpr").with("vgpr") : operand;
  }

  private static FormBuilder start(Operation operation, InstructionSet table, String layout) {
    FormBuilder form = table.add(operation, layout).is("long");
    form.variant = "e64";
    return form;
  }

  private static FormBuilder addProduct(
      Operation operation, InstructionSet table, boolean inVgprs) {
    List<OperandSpec> sources = operation.sources();
    boolean scaled = sources.size() > 3;
    FormBuilder form = start(operation, table, scaled ? "MAI_SCALE" : "MAI").is("mfma");
    form.operand("vdst", moved(operation.results().get(0), inVgprs))
        .operand("src0", sources.get(0))
        .operand("src1", sources.get(1))
        .operand("src2", moved(sources.get(2), inVgprs));
    if (scaled) {
      form.operand("scale_src0", sources.get(3)).operand("scale_src1", sources.get(4));
      form.use("src0_mods", OP_SEL | OP_SEL_HI).use("src1_mods", OP_SEL | OP_SEL_HI);
      form.modifier("op_sel").modifier("op_sel_hi").pin("abid", 1);
    }
    form.modifier("cbsz");
    if (operation.flag("abid", true)) {
      form.modifier("abid");
    }
    if (!operation.has("accumulates")) {
      form.modifier("blgp");
    }
    return form;
  }
}
