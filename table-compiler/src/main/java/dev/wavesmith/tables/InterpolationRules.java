package dev.wavesmith.tables;

import static dev.wavesmith.tables.SourceModifiers.OP_SEL;
import static dev.wavesmith.tables.SourceModifiers.OP_SEL_HI;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;

/** The variants of the operations that read a pixel shader's attributes. */
final class InterpolationRules {
  private static final String USUAL = VectorOpcodes.USUAL + " reads=mode,m0,exec";

  private InterpolationRules() {}

  static void expand(InstructionRow row, InstructionSet table) {
    switch (row.format()) {
      case "LDSDIR" -> {
        MirOpcode opcode = table.define(loadOpcode(row));
        row.operations().forEach(operation -> addLoad(operation, table).standsFor(opcode));
      }
      case "VINTRP3" -> {
        MirOpcode opcode = table.define(halfOpcode(row));
        row.operations().forEach(operation -> addLong(operation, table).standsFor(opcode));
      }
      default -> addShortAndLong(row, table);
    }
  }

  /** The 32-bit encoding of gfx6 to gfx10, and its VOP3 form. */
  private static void addShortAndLong(InstructionRow row, InstructionSet table) {
    boolean readsVgpr = row.sources().get(0).allows("vgpr");
    MirOpcode inShort =
        table
            .define(row.opcode(USUAL + " vintrp"))
            .def("v32")
            .useIf(row.has("accumulates"), "v32@0")
            .use(readsVgpr ? "v32,imm,imm" : "imm,imm,imm");
    MirOpcode inLong =
        table
            .define(row.opcode(USUAL + " vop3 size=8").variant("_e64"))
            .def("vdst=v32")
            .use(readsVgpr ? "src0_mods=mods,src0=v32" : "src0=imm")
            .use("attr=imm,attr_chan=imm,clamp=imm,omod=imm");
    for (Operation operation : row.operations()) {
      FormBuilder form = table.add(operation, "VINTRP").standsFor(inShort);
      form.operand("vdst", operation.results().get(0))
          .operand("src0", operation.sources().get(0))
          .operand("attribute", "attribute");
      if (operation.has("e64")) {
        form.suffix = "_e32";
        int opcode = operation.row().integer(operation.note("e64", ""), 16);
        addLong(operation, table).standsFor(inLong).pin("op", opcode).suffix = "_e64";
      }
    }
  }

  private static MirOpcode halfOpcode(InstructionRow row) {
    return row.opcode(USUAL + " vop3 size=8")
        .def("vdst=v32")
        .use("src0_mods=mods,src0=v32,attr=imm,attr_chan=imm")
        .useIf(row.sources().size() > 2, "src2_mods=mods,src2=v32")
        .use("high=imm,clamp=imm")
        .useIf(row.has("omod"), "omod=imm")
        .useIf(row.has("op_sel"), "op_sel=imm");
  }

  private static MirOpcode loadOpcode(InstructionRow row) {
    return row.opcode("ldsdir exp-cnt load never-atomic reads=m0,exec sched=lds")
        .def("vdst=v32")
        .useIf(!row.sources().isEmpty(), "attr=imm,attr_chan=imm")
        .use("wait_vdst=imm")
        .useIf(row.isAtLeast(Family.GFX12), "wait_vsrc=imm");
  }

  private static FormBuilder addLoad(Operation operation, InstructionSet table) {
    FormBuilder form = table.add(operation, "LDSDIR").operand("vdst", operation.results().get(0));
    operation.sources().forEach(source -> form.operand("attribute", source));
    if (!operation.family().isAtLeast(Family.GFX12)) {
      form.modifier("wait_vdst");
    } else {
      form.operand("wait_vdst", "wait_va_vdst").modifier("wait_vm_vsrc");
    }
    return form;
  }

  private static FormBuilder addLong(Operation operation, InstructionSet table) {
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
