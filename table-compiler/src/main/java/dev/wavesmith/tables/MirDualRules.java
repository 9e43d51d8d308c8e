package dev.wavesmith.tables;

import dev.wavesmith.tables.MirRow.Spec;
import java.util.ArrayList;
import java.util.List;

/** The MIR opcodes of dual-issue pairs: each first half with each second half, in each encoding. */
final class MirDualRules {
  private MirDualRules() {}

  static List<MirOpcode> of(List<MirRow> halves) {
    List<MirOpcode> opcodes = new ArrayList<>();
    for (String family : List.of("gfx11", "gfx12", "gfx1250")) {
      for (String encoding : List.of("vopd", "vopd3")) {
        for (MirRow x : halves(halves, family, encoding, "x")) {
          for (MirRow y : halves(halves, family, encoding, "y")) {
            opcodes.add(pair(x, y, family, encoding.equals("vopd3")));
          }
        }
      }
    }
    return opcodes;
  }

  private static List<MirRow> halves(
      List<MirRow> all, String family, String encoding, String half) {
    return all.stream()
        .filter(row -> row.existsIn(family))
        .map(row -> row.in(family))
        .filter(row -> row.value(encoding, "").contains(half))
        .toList();
  }

  private static MirOpcode pair(MirRow x, MirRow y, String family, boolean isLong) {
    String suffix =
        "_X_" + name(y).substring("V_DUAL_".length()) + (isLong ? "_e96_" : "_") + family;
    MirOpcode opcode =
        new MirOpcode(x.row(), name(x), suffix)
            .notes("valu fixed-sources " + (isLong ? "vopd3 size=12" : "size=8"))
            .notes(x.results().get(0).bits() == 64 ? "sched=double-add+valu" : "sched=valu+valu");
    addHalf(opcode, x, "_x", isLong, hasLiteral(y) ? "imm_x" : "imm");
    addHalf(opcode, y, "_y", isLong, "imm");
    return opcode;
  }

  /** A half is named after the opcode that it stands for. */
  private static String name(MirRow half) {
    boolean isVop3 = half.has("bitop3") || half.named(".*_fma_.*");
    return half.opcode("").operation + (hasLiteral(half) ? "" : isVop3 ? "_e64" : "_e32");
  }

  private static boolean hasLiteral(MirRow half) {
    return half.sources().stream().anyMatch(source -> source.file().equals("k"));
  }

  private static void addHalf(
      MirOpcode opcode, MirRow half, String side, boolean isLong, String literalName) {
    Spec result = half.results().get(0);
    int resultIndex = opcode.defs.size();
    opcode.def("vdst" + side + "=v" + result.bits()).notesIf(result.isFloat(), "fp-exception");
    List<String> reads = new ArrayList<>(result.isFloat() ? List.of("mode") : List.of());
    int number = 0;
    for (Spec source : half.sources()) {
      if (source.file().equals("k")) {
        opcode.use(literalName + "=literal-b32").notes("fixed-size size=12");
      } else if (source.isMask() && isLong) {
        opcode.use("src2" + side + "=lanes-xexec");
      } else if (source.isMask()) {
        reads.add("vcc");
      } else {
        String name = "src" + number + side;
        String constant = (isLong ? ":inline-" : ":") + source.constant();
        int bits = source.bits();
        opcode
            .useIf(
                isLong && (source.isFloat() || source.modifiers().equals("f")), name + "_mods=mods")
            .use(name + (number++ == 0 ? "=vs" + bits + constant : "=v" + bits));
      }
    }
    opcode
        .useIf(half.has("accumulates"), "src2" + side + "=v32@" + resultIndex)
        .useIf(half.has("bitop3"), "bitop3=imm");
    reads.add("exec");
    reads.stream().filter(register -> !opcode.reads.contains(register)).forEach(opcode.reads::add);
  }
}
