package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import java.util.Map;

/**
 * Everything but the text and the target that decides what an assembly gives.
 *
 * @param definitions symbols that have a value before the first line, in order
 * @param keepsComments whether text output repeats the input's comments
 */
public record Options(
    Dialect dialect,
    Limits limits,
    Strictness strictness,
    int codeObjectVersion,
    Map<String, Long> definitions,
    Host host,
    boolean keepsComments) {

  /** These options, with the included files coming from elsewhere. */
  public Options withHost(Host other) {
    return new Options(
        dialect, limits, strictness, codeObjectVersion, definitions, other, keepsComments);
  }
}
