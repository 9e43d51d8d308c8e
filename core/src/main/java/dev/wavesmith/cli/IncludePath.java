package dev.wavesmith.cli;

import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.source.Limits;
import dev.wavesmith.tool.Invocation;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the files that an assembly includes: in the working directory, then in each -I. */
final class IncludePath implements Host {
  private final Invocation invocation;
  private final List<String> directories;
  private final Limits limits;
  private final boolean looksBesideIncluder;

  /** Each file is read once, however often a loop includes it. */
  private final Map<String, File> found = new LinkedHashMap<>();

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
        String path = candidate.toString();
        File file = found.get(path);
        if (file == null && invocation.resolve(path).toFile().isFile()) {
          file = new File(path, invocation.read(invocation.resolve(path).toString(), limits));
          found.put(path, file);
        }
        if (file != null) {
          return file;
        }
      }
      return null;
    } catch (InvalidPathException notAName) {
      return null;
    }
  }

  /** The files found so far, in order. */
  Set<String> found() {
    return found.keySet();
  }

  @Override
  public void print(String line) {
    invocation.print(line + "\n");
  }
}
