package dev.wavesmith.asm.syntax;

import dev.wavesmith.source.Source;
import org.jspecify.annotations.Nullable;

/** What an assembly can reach outside its own text. */
public interface Host {
  /** A file that {@code .include} or {@code .incbin} names. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are shared because they can be large.
  record File(String name, byte[] bytes) {}

  /** The file that {@code name} means in the file {@code includer}, or null if there is none. */
  @Nullable File find(String name, String includer);

  /** The text to read for a call of a macro or a round of a repeat block, asked in their order. */
  default Source expand(Source expansion) {
    return expansion;
  }

  /** Shows the text of a {@code .print}. */
  void print(String line);
}
