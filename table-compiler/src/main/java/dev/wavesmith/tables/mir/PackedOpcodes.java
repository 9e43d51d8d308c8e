package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Family;
import dev.wavesmith.tables.OperandSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The MIR opcodes of packed, mixed-precision and matrix rows. */
final class PackedOpcodes {
  private static final String USUAL = VectorOpcodes.USUAL + " vop3 size=8";

  /** The bits of each element format that the F8F6F4 instructions take. */
  private static final Map<String, Integer> FORMAT_BITS = Map.of("f4", 4, "f6", 6, "f8", 8);

  private static final List<String> FORMATS = List.of("f4", "f6", "f8");

  private PackedOpcodes() {}

  static List<MirOpcode> packed(MirRow row) {
    if (row.has("wmma") || row.has("swmmac")) {
      return wmma(row);
    }
    boolean hasDpp = row.views().stream().anyMatch(view -> view.has("e64-dpp"));
    return hasDpp ? List.of(packed(row, false), packed(row, true)) : List.of(packed(row, false));
  }

  private static MirOpcode packed(MirRow row, boolean isDpp) {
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

  /** MFMA results are in AGPRs or, as vgprcd, in VGPRs; a wide one is tied (mac) or distinct. */
  static List<MirOpcode> mfma(MirRow row) {
    List<OperandSpec> sources = row.sources();
    if (sources.size() == 1) {
      return List.of(move(row));
    }
    if (row.results().isEmpty()) {
      return packed(row);
    }
    int bits = row.results().get(0).bits();
    MirOpcode base = row.opcode(USUAL + " mai convergent reads=mode,exec");
    if (row.has("accumulates")) {
      String result = "AV_" + bits + "_Align2";
      return List.of(
          base.variant("_e64")
              .def("vdst=" + result)
              .use("src0=AV_" + sources.get(0).bits() + "_Align2")
              .use("src1=AV_" + sources.get(1).bits() + "_Align2")
              .use("idx=v32,cbsz=imm,abid=imm,src2=" + result + "@0"));
    }
    List<MirOpcode> opcodes = new ArrayList<>();
    for (Inputs inputs : inputs(row)) {
      for (String kind : bits > 128 ? List.of("", "_mac") : List.of("")) {
        for (String file : List.of("a", "v")) {
          opcodes.add(
              base.variant(inputs.suffix + kind + (file.equals("v") ? "_vgprcd" : "") + "_e64")
                  .def(
                      "vdst="
                          + file
                          + bits
                          + (bits > 128 && kind.isEmpty() && sources.size() == 3 ? "!" : ""))
                  .use("src0=av" + inputs.first + ",src1=av" + inputs.second)
                  .use("src2=" + file + bits + accumulator(row) + (kind.isEmpty() ? "" : "@0"))
                  .use(row.has("no-abid") ? "cbsz=imm,blgp=imm" : "cbsz=imm,abid=imm,blgp=imm")
                  .useIf(
                      sources.size() > 3,
                      "scale_src0=v32,scale_src1=v32,src0_mods=imm,src1_mods=imm"));
        }
      }
    }
    return opcodes;
  }

  /** A move to or from an AGPR. */
  private static MirOpcode move(MirRow row) {
    boolean toAgpr = row.results().get(0).allows("agpr");
    return row.opcode(USUAL + " mai")
        .variant("_e64")
        .def(toAgpr ? "vdst=a32" : "vdst=v32")
        .use(toAgpr ? "src0=vs32:inline-b32" : "src0=a32");
  }

  private static String accumulator(MirRow row) {
    return ":inline-" + row.sources().get(2).type();
  }

  /** The widths of the two factors, which for F8F6F4 depend on their formats. */
  private record Inputs(String suffix, int first, int second) {}

  private static List<Inputs> inputs(MirRow row) {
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
  private static List<MirOpcode> wmma(MirRow row) {
    List<MirOpcode> opcodes = new ArrayList<>();
    for (MirRow view : row.existsIn(Family.GFX11) ? List.of(row, row.newest()) : List.of(row)) {
      boolean isOld = !view.isAtLeast(Family.GFX1170);
      MirOpcode base = view.opcode(USUAL + " vop3p packed convergent");
      String wave = base.operation.substring(base.operation.length() - 4);
      base = base.renamed(base.operation.replace(wave, ""));
      base.notesIf(isOld, "-convergent sched=valu");
      for (Inputs inputs : inputs(view)) {
        List<String> kinds = new ArrayList<>(List.of("_twoaddr"));
        if (row.has("wmma")) {
          kinds.add("_threeaddr");
        }
        if (isOld && view.has("op_sel")) {
          kinds.add("_TIED_twoaddr");
        }
        for (String kind : kinds) {
          MirOpcode opcode = base.variant(inputs.suffix + (isOld ? kind + wave : wave + kind));
          opcodes.add(addWmmaOperands(opcode, view, inputs, !kind.equals("_threeaddr")));
        }
      }
    }
    return opcodes;
  }

  private static MirOpcode addWmmaOperands(
      MirOpcode opcode, MirRow row, Inputs inputs, boolean tied) {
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
