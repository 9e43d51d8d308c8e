package dev.wavesmith.job;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.object.bundle.Container;
import dev.wavesmith.source.Source;

/**
 * A file that a job reads.
 *
 * @param name what messages call it
 * @param isBinary whether to take it for a code object or a file that holds some, not for assembly
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are shared because they can be large.
public record Input(String name, byte[] bytes, boolean isBinary) {
  /** A file whose first bytes tell its kind. */
  public static Input of(String name, byte[] bytes) {
    return new Input(name, bytes, Container.of(bytes) != null);
  }

  /** The file as assembly. One that is no text is an {@link InputError}. */
  Source source() {
    Source source = Source.of(name, bytes);
    Assembly.requireText(source);
    return source;
  }

  Host.File file() {
    return new Host.File(name, bytes);
  }
}
