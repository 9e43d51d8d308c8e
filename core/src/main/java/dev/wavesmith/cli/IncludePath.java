package dev.wavesmith.cli;

import dev.wavesmith.asm.Host;
import dev.wavesmith.source.Limits;
import dev.wavesmith.tool.Invocation;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the files that an assembly includes: in the working directory, then in each -I. */
final class IncludePath implements Host {
  private final Invocation invocation;
  private final List<String> directories;
  private final Limits limits;
  private final boolean looksBesideIncluder;

  IncludePath(Invocation invocation, Arguments arguments, boolean looksBesideIncluder) {
    this.invocation = invocation;
    this.directories = arguments.values("I");
    this.limits = arguments.limits();
    this.looksBesideIncluder = looksBesideIncluder;
  }

  @Override
  public @Nullable File find(String name, String includer) {
    try {
      List<Path> candidates = new ArrayList<>();
      candidates.add(Path.of(name));
      for (String directory : directories) {
        candidates.add(Path.of(directory, name));
      }
      if (looksBesideIncluder) {
        candidates.add(Path.of(includer).resolveSibling(name));
      }
      for (Path candidate : candidates) {
        Path path = invocation.resolve(candidate.toString());
        if (path.toFile().isFile()) {
          return new File(candidate.toString(), invocation.read(path.toString(), limits));
        }
      }
      return null;
    } catch (InvalidPathException notAName) {
      return null;
    }
  }

  @Override
  public void print(String line) {
    invocation.print(line + "\n");
  }
}
