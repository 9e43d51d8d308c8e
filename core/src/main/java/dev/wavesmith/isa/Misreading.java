package dev.wavesmith.isa;

import org.jspecify.annotations.Nullable;

/**
 * Why the GPU would not run an instruction as it is written.
 *
 * @param role the operand at fault, or {@link Role#NONE}
 * @param changesOnlySpeed whether the program's results are right all the same
 */
public record Misreading(
    Role role, String message, @Nullable String hint, boolean changesOnlySpeed) {
  Misreading(Role role, String message, @Nullable String hint) {
    this(role, message, hint, false);
  }
}
