package dev.wavesmith.tables;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Where the steps write. An unchanged file keeps its time, so that nothing is rebuilt for it. */
public record Generated(Path javaDirectory, Path resourceDirectory) {
  /** Writes a class; {@code body} is all that follows the package declaration. */
  public void java(String qualifiedName, String body) throws IOException {
    String packageName = qualifiedName.substring(0, qualifiedName.lastIndexOf('.'));
    String text =
        "// Generated from the tables in src/main/isa. Do not edit.\npackage %s;\n\n%s"
            .formatted(packageName, body);
    write(
        javaDirectory.resolve(qualifiedName.replace('.', '/') + ".java"),
        text.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes a resource, at a path such as {@code dev/wavesmith/isa/index.bin}. */
  public void resource(String path, byte[] bytes) throws IOException {
    write(resourceDirectory.resolve(path), bytes);
  }

  private static void write(Path file, byte[] bytes) throws IOException {
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
      Files.createDirectories(file.getParent());
      Files.write(file, bytes);
    }
  }
}
