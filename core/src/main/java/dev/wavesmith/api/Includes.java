package dev.wavesmith.api;

import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that an {@link Assembler} was allowed to include, as one assembly sees them. */
final class Includes implements Host {
  private final Map<String, Source> inMemory;
  private final List<Path> directories;
  private final Limits limits;
  private final Diagnostics diagnostics;

  Includes(
      Map<String, Source> inMemory,
      List<Path> directories,
      Limits limits,
      Diagnostics diagnostics) {
    this.inMemory = inMemory;
    this.directories = directories;
    this.limits = limits;
    this.diagnostics = diagnostics;
  }

  @Override
  public @Nullable File find(String name, String includer) {
    Source source = inMemory.get(name);
    if (source != null) {
      return new File(name, source.internal.text());
    }
    try {
      for (Path directory : directories) {
        Path path = directory.resolve(name).normalize();
        if (path.startsWith(directory) && Files.isRegularFile(path)) {
          if (Files.size(path) > limits.maxBytes()) {
            throw limits.tooLarge(null, name);
          }
          return new File(path.toString(), Files.readAllBytes(path));
        }
      }
      return null;
    } catch (IOException | InvalidPathException failure) {
      throw new InputError("cannot read '" + name + "': " + failure);
    }
  }

  @Override
  public void print(String line) {
    diagnostics.note(null, line);
  }
}
