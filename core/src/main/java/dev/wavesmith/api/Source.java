package dev.wavesmith.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.job.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A text of assembly or MIR, with the name that diagnostics call it. */
public final class Source {
  final dev.wavesmith.source.Source internal;

  /** The text with its byte order mark, if it has one. */
  final byte[] bytes;

  Source(String name, byte[] text) {
    this.bytes = text;
    this.internal = dev.wavesmith.source.Source.of(name, text);
  }

  /** A text that is in memory. */
  public static Source of(String name, String text) {
    return new Source(name, text.getBytes(UTF_8));
  }

  /** The contents that a file has now. */
  public static Source read(Path file) throws IOException {
    return new Source(file.toString(), Files.readAllBytes(file));
  }

  /** The name that diagnostics use. */
  public String name() {
    return internal.name();
  }

  Input asInput() {
    return new Input(name(), bytes, false);
  }
}
