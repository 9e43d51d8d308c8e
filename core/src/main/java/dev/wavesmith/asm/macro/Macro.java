package dev.wavesmith.asm.macro;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A macro's definition. */
final class Macro {
  final Word name;
  final Word[] parameters;

  /** Whether the last parameter takes the rest of the line. */
  final boolean takesRest;

  /** Each parameter's default; null for one that must be given. */
  private final List<byte @Nullable []> defaults;

  Body body;
  long calls;

  Macro(
      Word name,
      Word[] parameters,
      List<byte @Nullable []> defaults,
      boolean takesRest,
      Body body) {
    this.name = name;
    this.parameters = parameters;
    this.defaults = defaults;
    this.takesRest = takesRest;
    this.body = body;
  }

  byte[] defaultOf(int index, Lexer lexer) {
    byte[] value = defaults.get(index);
    if (value == null) {
      throw lexer.error(
          "missing value for required parameter '"
              + parameters[index]
              + "' in macro '"
              + name
              + "'");
    }
    return value;
  }
}
