package dev.wavesmith.tables;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;

/** Where the steps write. An unchanged file keeps its time, so that nothing is rebuilt for it. */
public record Generated(Path directory) {
  /** A class file holds a string of 65,535 bytes at most, and spends two on some characters. */
  private static final int LONGEST_STRING = 32_767;

  /** Writes a class; {@code body} is all that follows the package declaration. */
  public void java(String qualifiedName, String body) throws IOException {
    String packageName = qualifiedName.substring(0, qualifiedName.lastIndexOf('.'));
    byte[] bytes =
        "// Generated from the tables in src/main/isa. Do not edit.\npackage %s;\n\n%s"
            .formatted(packageName, body)
            .getBytes(StandardCharsets.UTF_8);
    Path file = directory.resolve(qualifiedName.replace('.', '/') + ".java");
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
      Files.createDirectories(file.getParent());
      Files.write(file, bytes);
    }
  }

  /**
   * Writes a class whose {@code bytes()} gives {@code data}. A resource would be plainer, but the
   * first one costs a cold JVM a tenth of a small run.
   */
  public void data(String qualifiedName, byte[] data) throws IOException {
    StringJoiner strings = new StringJoiner(",\n");
    for (int start = 0; start < data.length; start += LONGEST_STRING) {
      strings.add(literal(data, start, Math.min(data.length, start + LONGEST_STRING)));
    }
    java(
        qualifiedName,
        """
        final class %s {
          static byte[] bytes() {
            return String.join("", %s).getBytes(java.nio.charset.StandardCharsets.ISO_8859_1);
          }
        }
        """
            .formatted(qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1), strings));
  }

  /** Writes a class whose {@code of(family)} gives that family's data, and loads no other's. */
  void dataByFamily(String qualifiedName, Map<Family, byte[]> data, String members)
      throws IOException {
    String name = qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
    StringBuilder cases = new StringBuilder();
    for (Map.Entry<Family, byte[]> entry : data.entrySet()) {
      data(qualifiedName + entry.getKey(), entry.getValue());
      cases.append("      case %s -> %s%1$s.bytes();\n".formatted(entry.getKey(), name));
    }
    java(
        qualifiedName,
        """
        final class %s {
        %s  static byte[] of(dev.wavesmith.isa.Family family) {
            return switch (family) {
        %s    };
          }
        }
        """
            .formatted(name, members, cases));
  }

  private static String literal(byte[] data, int start, int end) {
    StringBuilder text = new StringBuilder("\"");
    for (int at = start; at < end; at++) {
      int value = data[at] & 0xff;
      // A digit would lengthen an escape before it.
      if (value > '9' && value <= '~' && value != '\\') {
        text.append((char) value);
      } else {
        text.append('\\').append(Integer.toOctalString(value));
      }
    }
    return text.append('"').toString();
  }
}
