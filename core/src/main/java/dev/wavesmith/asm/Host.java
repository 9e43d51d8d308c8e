package dev.wavesmith.asm;

import org.jspecify.annotations.Nullable;

/** What an assembly can reach outside its own text. */
public interface Host {
  /** A file that {@code .include} or {@code .incbin} names. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are shared because they can be large.
  record File(String name, byte[] bytes) {}

  /** The file that {@code name} means in the file {@code includer}, or null if there is none. */
  @Nullable File find(String name, String includer);

  /** Shows the text of a {@code .print}. */
  void print(String line);
}
