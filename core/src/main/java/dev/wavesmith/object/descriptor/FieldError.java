package dev.wavesmith.object.descriptor;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import org.jspecify.annotations.Nullable;

/** Says that the fields of a descriptor do not go together, and whose value is to blame. */
public final class FieldError extends InputError {
  private static final long serialVersionUID = 1L;

  private final @Nullable Field field;

  FieldError(@Nullable Field field, String message, @Nullable String hint) {
    super(Diagnostic.error(message).withHint(hint));
    this.field = field;
  }

  /** The field whose value is out of range, or null if the fault is the whole block's. */
  public @Nullable Field field() {
    return field;
  }
}
