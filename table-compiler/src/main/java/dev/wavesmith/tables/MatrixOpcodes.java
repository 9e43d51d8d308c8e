package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The MIR opcodes of a matrix form, for {@link MfmaRules} and {@link PackedRules}. */
final class MatrixOpcodes {
  private static final String USUAL = VectorOpcodes.USUAL + " vop3 size=8";
  private static final String MFMA = USUAL + " mai convergent reads=mode,exec";

  /** The bits of each element format that the F8F6F4 instructions take. */
  private static final Map<String, Integer> FORMAT_BITS = Map.of("f4", 4, "f6", 6, "f8", 8);

  private static final List<String> FORMATS = List.of("f4", "f6", "f8");

  private MatrixOpcodes() {}

  /** A sparse product adds to its result, which may be in either file. */
  static MirOpcode sparse(InstructionRow row) {
    String result = "AV_" + row.results().get(0).bits() + "_Align2";
    return row.opcode(MFMA)
        .variant("_e64")
        .def("vdst=" + result)
        .use("src0=AV_" + row.sources().get(0).bits() + "_Align2")
        .use("src1=AV_" + row.sources().get(1).bits() + "_Align2")
        .use("idx=v32,cbsz=imm,abid=imm,src2=" + result + "@0");
  }

  /** MFMA results are in AGPRs or, as vgprcd, in VGPRs; a wide one is tied (mac) or distinct. */
  static List<MirOpcode> mfma(InstructionRow row, boolean inVgprs) {
    int bits = row.results().get(0).bits();
    boolean isScaled = row.sources().size() > 3;
    String result = (inVgprs ? "v" : "a") + bits;
    List<MirOpcode> opcodes = new ArrayList<>();
    for (Inputs inputs : inputs(row)) {
      for (boolean isTied : bits > 128 ? List.of(false, true) : List.of(false)) {
        opcodes.add(
            row.opcode(MFMA)
                .variant(
                    inputs.suffix + (isTied ? "_mac" : "") + (inVgprs ? "_vgprcd_e64" : "_e64"))
                .def("vdst=" + result + (bits > 128 && !isTied && !isScaled ? "!" : ""))
                .use("src0=av" + inputs.first + ",src1=av" + inputs.second)
                .use("src2=" + result + accumulator(row) + (isTied ? "@0" : ""))
                .use(row.has("no-abid") ? "cbsz=imm,blgp=imm" : "cbsz=imm,abid=imm,blgp=imm")
                .useIf(isScaled, "scale_src0=v32,scale_src1=v32,src0_mods=imm,src1_mods=imm"));
      }
    }
    return opcodes;
  }

  /** A move to or from an AGPR. */
  static MirOpcode move(InstructionRow row) {
    boolean toAgpr = row.results().get(0).allows("agpr");
    return row.opcode(USUAL + " mai")
        .variant("_e64")
        .def(toAgpr ? "vdst=a32" : "vdst=v32")
        .use(toAgpr ? "src0=vs32:inline-b32" : "src0=a32");
  }

  private static String accumulator(InstructionRow row) {
    return ":inline-" + row.sources().get(2).type();
  }

  /** The widths of the two factors, which for F8F6F4 depend on their formats. */
  private record Inputs(String suffix, int first, int second) {}

  private static List<Inputs> inputs(InstructionRow row) {
    int first = row.sources().get(0).bits();
    int second = row.sources().get(1).bits();
    if (!row.named(".*f8f6f4.*")) {
      return List.of(new Inputs("", first, second));
    }
    List<Inputs> all = new ArrayList<>();
    for (String a : FORMATS) {
      for (String b : FORMATS) {
        all.add(new Inputs("_" + a + "_" + b, narrowed(first, a), narrowed(second, b)));
      }
    }
    return all;
  }

  private static int narrowed(int bits, String format) {
    return bits / 8 * FORMAT_BITS.getOrDefault(format, 8);
  }

  /** WMMA adds into its result (twoaddr) or a third matrix; gfx11's have names of their own. */
  static List<MirOpcode> wmma(InstructionRow row) {
    List<MirOpcode> opcodes = new ArrayList<>();
    boolean isOld = !row.isAtLeast(Family.GFX1170);
    MirOpcode base = row.opcode(USUAL + " vop3p packed convergent");
    String wave = base.operation.substring(base.operation.length() - 4);
    base = base.renamed(base.operation.replace(wave, ""));
    base.notesIf(isOld, "-convergent sched=valu");
    for (Inputs inputs : inputs(row)) {
      List<String> kinds = new ArrayList<>(List.of("_twoaddr"));
      if (row.has("wmma")) {
        kinds.add("_threeaddr");
      }
      if (isOld && row.has("op_sel")) {
        kinds.add("_TIED_twoaddr");
      }
      for (String kind : kinds) {
        MirOpcode opcode = base.variant(inputs.suffix + (isOld ? kind + wave : wave + kind));
        opcodes.add(addWmmaOperands(opcode, row, inputs, !kind.equals("_threeaddr")));
      }
    }
    return opcodes;
  }

  private static MirOpcode addWmmaOperands(
      MirOpcode opcode, InstructionRow row, Inputs inputs, boolean tied) {
    List<OperandSpec> sources = row.sources();
    boolean isSparse = row.has("swmmac");
    String result = "v" + row.results().get(0).bits();
    opcode.def("vdst=" + result + "!").notes(isSparse ? "swmmac" : "wmma");
    for (int i = 0; i < 3; i++) {
      opcode.useIf(!sources.get(i).modifiers().equals("-"), "src" + i + "_mods=mods");
      if (i < 2) {
        opcode.use("src" + i + "=v" + (i == 0 ? inputs.first : inputs.second));
      }
    }
    if (isSparse) {
      opcode.use("src_tied_def=" + result + "@0,src2=v" + sources.get(2).registerBits());
      opcode.useIf(
          row.operation().row().cells().stream().anyMatch(c -> c.startsWith("index_key")),
          "index_key=imm");
    } else {
      opcode.use("src2=v" + sources.get(2).bits() + accumulator(row) + (tied ? "@0" : ""));
      opcode.schedulingClass += tied ? "" : "+valu";
    }
    for (OperandSpec scale : sources.subList(3, sources.size())) {
      opcode.use(scale.role() + "=VS_" + scale.bits() + "_Lo256:inline-b" + scale.bits());
    }
    return opcode
        .useIf(row.has("clamp"), "clamp=imm")
        .useIf(row.has("op_sel"), "op_sel=imm,op_sel_hi=imm")
        .useIf(row.has("matrix_a_fmt"), "matrix_a_fmt=imm,matrix_b_fmt=imm")
        .useIf(row.has("matrix_a_scale"), "matrix_a_scale=imm,matrix_b_scale=imm")
        .useIf(row.has("matrix_a_scale"), "matrix_a_scale_fmt=imm,matrix_b_scale_fmt=imm")
        .useIf(row.has("matrix_a_reuse"), "matrix_a_reuse=imm,matrix_b_reuse=imm")
        .useIf(!row.has("no-neg_lo"), "neg_lo=imm")
        .useIf(!row.has("no-neg_hi"), "neg_hi=imm");
  }
}
