package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Family;
import dev.wavesmith.tables.OperandSpec;
import java.util.ArrayList;
import java.util.List;

/** The MIR opcodes of interpolation, parameter load and export rows. */
final class GraphicsOpcodes {
  private static final String USUAL = VectorOpcodes.USUAL + " reads=mode,m0,exec";

  private GraphicsOpcodes() {}

  /** The 32-bit encoding of gfx6 to gfx10, and its VOP3 form. */
  static List<MirOpcode> interpolation(MirRow row) {
    boolean readsVgpr = row.sources().get(0).allows("vgpr");
    MirOpcode base = row.opcode(USUAL);
    return List.of(
        base.variant("")
            .def("v32")
            .useIf(row.has("accumulates"), "v32@0")
            .use(readsVgpr ? "v32,imm,imm" : "imm,imm,imm")
            .notes("vintrp"),
        base.variant("_e64")
            .def("vdst=v32")
            .use(readsVgpr ? "src0_mods=mods,src0=v32" : "src0=imm")
            .use("attr=imm,attr_chan=imm,clamp=imm,omod=imm")
            .notes("vop3 size=8"));
  }

  static List<MirOpcode> halfInterpolation(MirRow row) {
    return List.of(
        row.opcode(USUAL + " vop3 size=8")
            .def("vdst=v32")
            .use("src0_mods=mods,src0=v32,attr=imm,attr_chan=imm")
            .useIf(row.sources().size() > 2, "src2_mods=mods,src2=v32")
            .use("high=imm,clamp=imm")
            .useIf(row.has("omod"), "omod=imm")
            .useIf(row.has("op_sel"), "op_sel=imm"));
  }

  /** gfx11's interpolation from registers. */
  static List<MirOpcode> registerInterpolation(MirRow row) {
    List<MirOpcode> opcodes = new ArrayList<>();
    for (String suffix : row.has("op_sel") ? List.of("_t16", "_fake16") : List.of("")) {
      MirOpcode opcode =
          row.opcode(USUAL + " vop3 vinterp vop3-op-sel size=8 reads=m0,exec,mode").variant(suffix);
      opcode.def("vdst=" + register(row.results().get(0), suffix));
      for (int i = 0; i < 3; i++) {
        opcode.use("src" + i + "_mods=mods,src" + i + "=" + register(row.sources().get(i), suffix));
      }
      opcodes.add(
          opcode.use("clamp=imm").useIf(row.has("op_sel"), "op_sel=imm").use("wait_exp=imm"));
    }
    return opcodes;
  }

  private static String register(OperandSpec spec, String suffix) {
    return "v" + (suffix.equals("_t16") ? spec.bits() : 32);
  }

  static List<MirOpcode> parameterLoad(MirRow row) {
    return List.of(
        row.opcode("ldsdir exp-cnt load never-atomic reads=m0,exec sched=lds")
            .def("vdst=v32")
            .useIf(!row.sources().isEmpty(), "attr=imm,attr_chan=imm")
            .use("wait_vdst=imm")
            .useIf(row.isAtLeast(Family.GFX12), "wait_vsrc=imm"));
  }

  static List<MirOpcode> export(MirRow row) {
    MirOpcode plain =
        row.opcode("export exp-cnt disable-wqm store never-atomic reads=exec sched=export")
            .use("tgt=imm,src0=v32,src1=v32,src2=v32,src3=v32,vm=imm,compr=imm,en=imm");
    MirOpcode perRow = plain.variant("_ROW").notes("reads=exec,m0");
    return List.of(
        plain, perRow, plain.variant("_DONE").notes("load"), perRow.variant("_DONE").notes("load"));
  }
}
