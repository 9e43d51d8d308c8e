package dev.wavesmith.tables;

import static dev.wavesmith.tables.SourceModifiers.OP_SEL;
import static dev.wavesmith.tables.SourceModifiers.OP_SEL_HI;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;

/** The variants of a VOP3P operation: packed and mixed-precision maths, dot products and WMMA. */
final class PackedRules {
  private PackedRules() {}

  static void expand(InstructionRow row, InstructionSet table) {
    if (row.has("wmma") || row.has("swmmac")) {
      // On gfx11 both halves of a wave hold the same sources, so it has opcodes of its own.
      for (boolean isOld : List.of(true, false)) {
        List<Operation> operations = row.where(each -> (each.family() == Family.GFX11) == isOld);
        if (!operations.isEmpty()) {
          InstructionRow view = row.existsIn(Family.GFX11) && !isOld ? row.newest() : row;
          List<MirOpcode> opcodes = table.define(MatrixOpcodes.wmma(view));
          operations.forEach(operation -> add(operation, table, Dpp.NONE).standsFor(opcodes));
        }
      }
      return;
    }
    MirOpcode plain = table.define(opcode(row, false));
    row.operations().forEach(operation -> add(operation, table, Dpp.NONE).standsFor(plain));
    List<Operation> withDpp = row.where(operation -> operation.has("e64-dpp"));
    if (!withDpp.isEmpty()) {
      MirOpcode opcode = table.define(opcode(row, true));
      for (Operation operation : withDpp) {
        Dpp.kinds(operation, false).forEach(dpp -> dpp.link(add(operation, table, dpp), opcode));
      }
    }
  }

  private static MirOpcode opcode(InstructionRow row, boolean isDpp) {
    MirOpcode opcode = VectorOpcodes.baseOpcode(row).variant(isDpp ? "_dpp" : "");
    boolean isMix = row.has("mix");
    boolean keepsHalf = isMix && row.results().get(0).bits() == 16;
    row.results().forEach(result -> opcode.def("vdst=v" + result.registerBits()));
    opcode.useIf(isDpp, isMix ? "old=v32" : "old=v32@0");
    List<OperandSpec> sources = row.sources();
    for (int i = 0; i < sources.size(); i++) {
      OperandSpec source = sources.get(i);
      String type = "vs" + source.registerBits() + (isDpp || isMix ? ":inline-" : ":");
      boolean onlyVgpr = isDpp && (i == 0 || (i == 1 && isMix));
      opcode.useIf(!source.modifiers().equals("-"), "src" + i + "_mods=mods");
      opcode.use("src" + i + "=" + (onlyVgpr ? "v32" : type + source.type()));
    }
    return opcode
        .useIf(!row.has("no-clamp"), "clamp=imm")
        .useIf(keepsHalf, "vdst_in=v32@0")
        .useIf(!row.has("no-op_sel"), "op_sel=imm,op_sel_hi=imm")
        .useIf(!row.has("no-neg_lo"), "neg_lo=imm,neg_hi=imm")
        .useIf(isDpp, VectorOpcodes.DPP)
        .notes("vop3 vop3p size=8")
        .notesIf(!isMix, "packed")
        .notesIf(isDpp, "dpp convergent size=12");
  }

  private static FormBuilder add(Operation operation, InstructionSet table, Dpp dpp) {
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
    return form;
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
