package dev.wavesmith.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files that one run has read, so that no output replaces one. Files are told apart by what
 * they are and not by their names, which a link or a second mount would defeat.
 */
public final class FilesRead {
  private record Input(String name, Path path) {}

  /** Most runs write a new file or a stream, and then no input needs to be looked up. */
  private final List<Input> unidentified = new ArrayList<>();

  private final Map<Object, String> names = new HashMap<>();
  private final @Nullable Path standardInput;

  /**
   * Starts with no file read.
   *
   * @param standardInput a path that leads to whatever standard input reads, if there is one
   */
  public FilesRead(@Nullable Path standardInput) {
    this.standardInput = standardInput;
  }

  synchronized void add(String name, Path path) {
    unidentified.add(new Input(name, path));
  }

  void addStandardInput(String name) {
    if (standardInput != null) {
      add(name, standardInput);
    }
  }

  /** Throws if {@code output} is one of the files. */
  synchronized void refuseToReplace(Path output) throws IOException {
    if (!output.toFile().isFile()) {
      return;
    }
    for (Input input : unidentified) {
      if (input.path().toFile().isFile()) {
        names.putIfAbsent(identityOf(input.path()), input.name());
      }
    }
    unidentified.clear();
    String name = names.get(identityOf(output));
    if (name != null) {
      throw new IOException("the output would replace the input " + name);
    }
  }

  private static Object identityOf(Path path) throws IOException {
    // Windows has no keys.
    Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    return key != null ? key : path.toRealPath();
  }
}
