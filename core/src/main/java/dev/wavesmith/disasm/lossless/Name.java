package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.source.InputError;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A symbol of the program. */
final class Name {
  private static final Pattern IDENTIFIER = Pattern.compile("([A-Za-z_]|\\.[A-Za-z_.$])[\\w.$]*");

  /** What an operand would take for a register, a keyword or a function. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "([vsa]|acc|ttmp)(\\d[\\w.]*)?|m0|null|off|scc|pc|done|src_\\w+|lds_direct"
              + "|(vccz?|execz?|flat_scratch|xnack_mask|tba|tma)(_lo|_hi)?"
              + "|(shared|private)_(base|limit)|pops_exiting_wave_id|abs|neg|sext|lit|lit64");

  final ElfSymbol symbol;

  /** The name in the output; it differs from the symbol's if two local symbols share one. */
  final String name;

  final @Nullable Area area;
  final long offset;
  int binding;

  /** Whether the visibility must wait until after a descriptor, which would inherit it. */
  boolean visibilityComesLast;

  /** Whether an {@code .amdhsa_kernel} block defines the symbol. */
  boolean isDescriptor;

  boolean isKernel;

  Name(ElfSymbol symbol, String name, @Nullable Area area, long offset) {
    this.symbol = symbol;
    this.name = name;
    this.area = area;
    this.offset = offset;
    this.binding = symbol.binding();
  }

  /** Whether only the loader can tell where a reference to the name leads. */
  boolean isPreemptible() {
    return binding != Elf.STB_LOCAL && symbol.visibility() == Elf.STV_DEFAULT;
  }

  /** The name as it is written in assembly. */
  String text() {
    return IDENTIFIER.matcher(name).matches() && !RESERVED.matcher(name).matches()
        ? name
        : quoted(name);
  }

  static String quoted(String name) {
    if (name.chars().anyMatch(character -> character < ' ' || character == 0xfffd)) {
      throw new InputError(
          "a name has characters that assembly cannot express: " + printable(name));
    }
    return '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Text from the input, made safe for a comment or a message. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cntrl}", "?");
  }
}
