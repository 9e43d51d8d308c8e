package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Family;
import dev.wavesmith.tables.OperandSpec;
import java.util.ArrayList;
import java.util.List;

/** The MIR opcodes of dual-issue pairs: each first half with each second half, in each encoding. */
final class DualOpcodes {
  private DualOpcodes() {}

  static List<MirOpcode> of(List<MirRow> halves) {
    List<MirOpcode> opcodes = new ArrayList<>();
    for (Family family : Family.values()) {
      for (String size : List.of("", "_e96")) {
        for (MirRow x : halves(halves, family, "x" + size)) {
          for (MirRow y : halves(halves, family, "y" + size)) {
            opcodes.add(pair(x, y, family.columnName(), !size.isEmpty()));
          }
        }
      }
    }
    return opcodes;
  }

  private static List<MirRow> halves(List<MirRow> all, Family family, String tag) {
    return all.stream()
        .flatMap(row -> row.forms().stream())
        .filter(form -> form.operation.family() == family && form.tag.equals(tag))
        .map(form -> new MirRow(form.operation, List.of(form)))
        .toList();
  }

  private static MirOpcode pair(MirRow x, MirRow y, String family, boolean isLong) {
    String suffix =
        "_X_" + name(y).substring("V_DUAL_".length()) + (isLong ? "_e96_" : "_") + family;
    MirOpcode opcode =
        new MirOpcode(x.operation().row(), name(x), suffix)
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
    return half.sources().stream().anyMatch(source -> source.isLiteral());
  }

  private static void addHalf(
      MirOpcode opcode, MirRow half, String side, boolean isLong, String literalName) {
    OperandSpec result = half.results().get(0);
    int resultIndex = opcode.defs.size();
    opcode.def("vdst" + side + "=v" + result.bits()).notesIf(result.holdsFloats(), "fp-exception");
    List<String> reads = new ArrayList<>(result.holdsFloats() ? List.of("mode") : List.of());
    int number = 0;
    for (OperandSpec source : half.sources()) {
      if (source.isLiteral()) {
        opcode.use(literalName + "=literal-b32").notes("fixed-size size=12");
      } else if (source.isLaneMask() && isLong) {
        opcode.use("src2" + side + "=lanes-xexec");
      } else if (source.isLaneMask()) {
        reads.add("vcc");
      } else {
        String name = "src" + number + side;
        String constant = (isLong ? ":inline-" : ":") + source.type();
        int bits = source.bits();
        opcode
            .useIf(
                isLong && (source.holdsFloats() || source.modifiers().equals("f")),
                name + "_mods=mods")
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
