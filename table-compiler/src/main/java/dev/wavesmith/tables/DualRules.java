package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The forms of an operation that can be half of a dual-issue pair: as the first half (X) and as the
 * second (Y), in the 64-bit VOPD and the 96-bit VOPD3 encoding. A pair is any X with any Y.
 */
final class DualRules {
  private DualRules() {}

  static void expand(InstructionRow row, InstructionSet table) {
    for (Operation operation : row.operations()) {
      for (String encoding : List.of("vopd", "vopd3")) {
        for (String half : List.of("x", "y")) {
          if (operation.note(encoding, "").contains(half)) {
            add(operation, table, encoding.equals("vopd3"), half);
          }
        }
      }
    }
  }

  private static void add(Operation operation, InstructionSet table, boolean isLong, String half) {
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

  /** Only a pair has an opcode, so this follows the expansion of all rows. */
  static void pair(InstructionSet table) {
    for (Family family : Family.values()) {
      List<FormBuilder> halves =
          table.of(family).stream().filter(FormBuilder::isHalfOfPair).toList();
      for (FormBuilder x : halves) {
        boolean isLong = x.properties.contains("long");
        for (FormBuilder y : halves) {
          if (x.properties.contains("dual-x")
              && y.properties.contains("dual-y")
              && y.properties.contains("long") == isLong) {
            MirOpcode opcode = table.define(opcode(row(x), row(y), family.columnName(), isLong));
            Stream.of(Link.Way.values()).forEach(way -> x.links.add(new Link(way, opcode, x, y)));
          }
        }
      }
    }
  }

  private static InstructionRow row(FormBuilder half) {
    return new InstructionRow(half.operation, List.of(half.operation));
  }

  private static MirOpcode opcode(
      InstructionRow x, InstructionRow y, String family, boolean isLong) {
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
  private static String name(InstructionRow half) {
    boolean isVop3 = half.has("bitop3") || half.named(".*_fma_.*");
    return half.opcode("").operation + (hasLiteral(half) ? "" : isVop3 ? "_e64" : "_e32");
  }

  private static boolean hasLiteral(InstructionRow half) {
    return half.sources().stream().anyMatch(source -> source.isLiteral());
  }

  private static void addHalf(
      MirOpcode opcode, InstructionRow half, String side, boolean isLong, String literalName) {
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
