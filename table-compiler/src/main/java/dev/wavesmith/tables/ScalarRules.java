package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;
import java.util.Locale;

/** The one form and the MIR opcode of a scalar ALU or program control operation. */
final class ScalarRules {
  private ScalarRules() {}

  static void expand(InstructionRow row, InstructionSet table) {
    List<FormBuilder> forms = row.operations().stream().map(each -> form(each, table)).toList();
    List<MirOpcode> opcodes = table.define(opcodes(row, forms.get(0)));
    forms.forEach(form -> form.standsFor(opcodes));
  }

  private static FormBuilder form(Operation operation, InstructionSet table) {
    FormBuilder form = table.add(operation, operation.format());
    // These formats have one register field, whether it is read or written, and one constant.
    boolean hasConstant = operation.format().equals("SOPK") || operation.format().equals("SOPP");
    operation.results().forEach(result -> form.operand("sdst", result));
    int next = 0;
    for (OperandSpec source : operation.sources()) {
      if (source.isLiteral()) {
        form.operand("imm", source);
      } else if (hasConstant) {
        form.operand(source.syntax().equals("operand") ? "sdst" : "simm16", source);
      } else if (source.syntax().equals("m0")) {
        form.operand("src0", "s+only_m0:b32").pin("src0", 0x7d);
      } else {
        form.operand(
            "src" + next++,
            source.syntax().equals("barrier_id")
                ? source.with("scalar", "inline").withDwords(1)
                : source);
      }
    }
    return form;
  }

  private static List<MirOpcode> opcodes(InstructionRow row, FormBuilder form) {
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
    for (FormBuilder.SlotSpec slot : form.slots.subList(row.results().size(), form.slots.size())) {
      OperandSpec source = slot.operand();
      if (source.isLiteral() && !hasImmediate) {
        opcode.use("imm=literal-b32").notes("fixed-size");
      } else if (!source.allows("only_m0")) {
        opcode.use(slot.role() + "=" + type(source));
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

  private static String type(OperandSpec source) {
    if (source.syntax().equals("branch")) {
      return "block";
    } else if (!source.syntax().equals("operand")) {
      return source.syntax().equals("barrier_id") ? "inline-b32" : "imm";
    } else if (source.allows("literal")) {
      return "ss" + source.registerBits() + ":" + source.type();
    }
    return "s"
        + source.registerBits()
        + (source.allows("inline") ? ":inline-" + source.type() : "");
  }
}
