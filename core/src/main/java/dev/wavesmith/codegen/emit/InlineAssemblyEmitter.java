package dev.wavesmith.codegen.emit;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the operands into inline assembly, and copies it to text or assembles it into an object. */
final class InlineAssemblyEmitter {
  private final Output output;
  private final SymbolNames names;
  private final Options options;
  private final Diagnostics diagnostics;
  private int count;

  InlineAssemblyEmitter(
      Output output, SymbolNames names, Options options, Diagnostics diagnostics) {
    this.output = output;
    this.names = names;
    this.options = options;
    this.diagnostics = diagnostics;
  }

  void emitModuleText(String text) {
    if (!text.isEmpty()) {
      emit(
          text.stripTrailing(),
          "\t; Start of file scope inline assembly",
          "\t; End of file scope inline assembly");
    }
  }

  void emit(MachineInstruction instruction) {
    String template = instruction.operand(InlineAssembly.TEXT_OPERAND).name();
    emit(
        template.isEmpty() ? "" : "\t" + expand(template, instruction),
        "\t;;#ASMSTART",
        "\t;;#ASMEND");
    count++;
  }

  private void emit(String text, String opening, String closing) {
    if (output instanceof TextOutput lines) {
      lines.line(opening);
      if (!text.isEmpty()) {
        lines.line(text);
      }
      lines.line(closing);
    } else {
      Assembly.insert(Source.of("<inline asm>", text + "\n"), output, options, diagnostics);
    }
  }

  /** Replaces {@code $N}, {@code ${N:modifier}}, {@code ${:special}} and {@code $$}. */
  private String expand(String template, MachineInstruction instruction) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (int dollar = template.indexOf('$'); dollar >= 0; dollar = template.indexOf('$', at)) {
      text.append(template, at, dollar);
      at = dollar + 1;
      if (template.startsWith("$", at)) {
        text.append('$');
        at++;
      } else if (template.startsWith("{", at) && template.indexOf('}', at) > 0) {
        int end = template.indexOf('}', at);
        text.append(reference(template.substring(at + 1, end), instruction));
        at = end + 1;
      } else {
        while (at < template.length() && Character.isDigit(template.charAt(at))) {
          at++;
        }
        text.append(reference(template.substring(dollar + 1, at), instruction));
      }
    }
    return text.append(template, at, template.length()).toString();
  }

  private String reference(String reference, MachineInstruction instruction) {
    int colon = reference.indexOf(':');
    String modifier = colon < 0 ? "" : reference.substring(colon + 1);
    String text =
        switch (reference) {
          case ":uid" -> String.valueOf(count);
          case ":comment" -> ";";
          case ":private" -> ".L";
          default ->
              spell(
                  group(colon < 0 ? reference : reference.substring(0, colon), instruction),
                  modifier);
        };
    if (text == null) {
      throw new InputError(
          instruction.span(), "invalid operand in inline asm: '$" + reference + "'");
    }
    return text;
  }

  /** The first operand of the group with this number, or null. */
  private static @Nullable Operand group(String number, MachineInstruction instruction) {
    int index = InlineAssembly.FIRST_GROUP;
    for (int group = 0;
        index + 1 < instruction.operandCount() && instruction.operand(index).isImmediate();
        group++) {
      if (number.equals(String.valueOf(group))) {
        return instruction.operand(index + 1);
      }
      index = InlineAssembly.nextGroup(instruction, index);
    }
    return null;
  }

  private @Nullable String spell(@Nullable Operand operand, String modifier) {
    if (operand == null || !List.of("", "r", "c", "n").contains(modifier)) {
      return null;
    }
    PhysicalRegister register = operand.physical();
    if (register != null) {
      return register.packed() == Register.NONE ? null : RegisterNames.of(register.packed());
    } else if (!operand.isImmediate()) {
      return operand.isRegister() ? null : names.expression(operand).toString();
    }
    long value = modifier.equals("n") ? -operand.immediate() : operand.immediate();
    boolean isDecimal =
        InlineConstants.isInteger(value) || modifier.equals("c") || modifier.equals("n");
    return isDecimal ? String.valueOf(value) : "0x" + Long.toHexString(value);
  }
}
