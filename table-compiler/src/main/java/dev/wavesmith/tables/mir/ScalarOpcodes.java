package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.OperandSpec;
import java.util.List;
import java.util.Locale;

/** The MIR opcodes of scalar ALU and program control rows. */
final class ScalarOpcodes {
  private ScalarOpcodes() {}

  static List<MirOpcode> of(MirRow row) {
    boolean hasImmediate = row.format().equals("SOPK") || row.format().equals("SOPP");
    boolean isFloat =
        row.sources().stream().anyMatch(OperandSpec::holdsFloats)
            || row.results().stream().anyMatch(OperandSpec::holdsFloats);
    MirOpcode opcode =
        row.opcode(
            "salu size=4 sched=salu "
                + row.format().toLowerCase(Locale.ROOT)
                + (hasImmediate ? " fixed-size" : "")
                + (isFloat ? " fp-exception reads=mode sched=salu-float" : ""));
    row.results().forEach(result -> opcode.def("sdst=s" + result.registerBits()));
    int number = 0;
    for (OperandSpec source : row.sources()) {
      if (hasImmediate) {
        opcode.use(besideImmediate(source));
      } else if (source.isLiteral()) {
        opcode.use("imm=literal-b32").notes("fixed-size");
      } else if (!source.syntax().equals("m0")) {
        opcode.use("src" + number++ + "=" + source(source));
      }
    }
    if (row.named("s_bitset.*")) {
      opcode.use("sdst_in=s" + row.results().get(0).bits() + "@0");
    }
    if (row.sources().stream().anyMatch(source -> source.syntax().equals("branch"))
        && row.format().equals("SOPP")) {
      // Stands for the branch and an s_nop, where the offset 0x3f would trip gfx10.1.
      return List.of(opcode, opcode.variant("_pad_s_nop"));
    }
    return List.of(opcode);
  }

  private static String besideImmediate(OperandSpec source) {
    return switch (source.syntax()) {
      case "operand" -> "sdst=s" + source.bits();
      case "branch" -> "simm16=block";
      case "literal" -> "imm=imm";
      default -> "simm16=imm";
    };
  }

  private static String source(OperandSpec source) {
    if (!source.syntax().equals("operand")) {
      return source.syntax().equals("barrier_id") ? "inline-b32" : "imm";
    } else if (source.allows("literal")) {
      return "ss" + source.registerBits() + ":" + source.type();
    }
    return "s"
        + source.registerBits()
        + (source.allows("inline") ? ":inline-" + source.type() : "");
  }
}
