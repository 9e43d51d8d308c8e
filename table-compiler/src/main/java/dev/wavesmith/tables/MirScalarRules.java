package dev.wavesmith.tables;

import dev.wavesmith.tables.MirRow.Spec;
import java.util.List;
import java.util.Locale;

/** The MIR opcodes of scalar ALU and program control rows. */
final class MirScalarRules {
  private MirScalarRules() {}

  static List<MirOpcode> of(MirRow row) {
    boolean hasImmediate = row.format().equals("SOPK") || row.format().equals("SOPP");
    boolean isFloat =
        row.sources().stream().anyMatch(Spec::isFloat)
            || row.results().stream().anyMatch(Spec::isFloat);
    MirOpcode opcode =
        row.opcode(
            "salu size=4 sched=salu "
                + row.format().toLowerCase(Locale.ROOT)
                + (hasImmediate ? " fixed-size" : "")
                + (isFloat ? " fp-exception reads=mode sched=salu-float" : ""));
    row.results().forEach(result -> opcode.def("sdst=s" + result.registerBits()));
    int number = 0;
    for (Spec source : row.sources()) {
      if (hasImmediate) {
        opcode.use(besideImmediate(source));
      } else if (source.file().equals("k")) {
        opcode.use("imm=literal-b32").notes("fixed-size");
      } else if (!source.file().equals("m0")) {
        opcode.use("src" + number++ + "=" + source(source));
      }
    }
    if (row.named("s_bitset.*")) {
      opcode.use("sdst_in=s" + row.results().get(0).bits() + "@0");
    }
    if (row.sources().stream().anyMatch(source -> source.file().equals("branch"))
        && row.format().equals("SOPP")) {
      // Stands for the branch and an s_nop, where the offset 0x3f would trip gfx10.1.
      return List.of(opcode, opcode.variant("_pad_s_nop"));
    }
    return List.of(opcode);
  }

  private static String besideImmediate(Spec source) {
    return switch (source.file()) {
      case "s" -> "sdst=s" + source.bits();
      case "branch" -> "simm16=block";
      case "k" -> "imm=imm";
      default -> "simm16=imm";
    };
  }

  private static String source(Spec source) {
    return switch (source.file()) {
      case "s" -> "s" + source.registerBits();
      case "s*" -> "ss" + source.registerBits() + ":" + source.constant();
      case "si" -> "s" + source.registerBits() + ":inline-" + source.constant();
      case "barrier_id" -> "inline-b32";
      default -> "imm";
    };
  }
}
