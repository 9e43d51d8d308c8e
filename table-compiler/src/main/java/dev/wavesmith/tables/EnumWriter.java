package dev.wavesmith.tables;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Builds the source of a public enum whose constants carry fields, each with an accessor. */
public final class EnumWriter {
  private record Field(String type, String name, String doc) {}

  private final String qualifiedName;
  private final String doc;
  private final List<Field> fields = new ArrayList<>();
  private final List<String> constants = new ArrayList<>();

  EnumWriter(String qualifiedName, String doc) {
    this.qualifiedName = qualifiedName;
    this.doc = doc;
  }

  /** The Java constant for a table's name. A leading number moves behind the last word. */
  public static String constantName(String name) {
    String upper = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    return upper.replaceFirst("^(\\d.*)_([^_]+)$", "$2_$1");
  }

  static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  EnumWriter field(String type, String name, String doc) {
    fields.add(new Field(type, name, doc));
    return this;
  }

  /** Adds a constant. Each argument is written as it is: {@link #quote} the strings. */
  void constant(String name, Object... arguments) {
    String list = Arrays.stream(arguments).map(String::valueOf).collect(joining(", "));
    constants.add("  " + name + (list.isEmpty() ? "" : "(" + list + ")"));
  }

  void write(Generated out) throws IOException {
    write(out, "");
  }

  /** Writes the enum, with further members given as source text. */
  void write(Generated out, String members) throws IOException {
    String name = qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
    StringBuilder text = new StringBuilder("/** %s */\npublic enum %s {\n".formatted(doc, name));
    text.append(String.join(",\n", constants)).append(";\n\n");
    for (Field field : fields) {
      text.append("  private final %s %s;\n".formatted(field.type, field.name));
    }
    String parameters = fields.stream().map(f -> f.type + " " + f.name).collect(joining(", "));
    text.append("\n  %s(%s) {\n".formatted(name, parameters));
    for (Field field : fields) {
      text.append("    this.%s = %s;\n".formatted(field.name, field.name));
    }
    text.append("  }\n");
    for (Field field : fields) {
      text.append(
          "\n  /** %s */\n  public %s %s() {\n    return %s;\n  }\n"
              .formatted(field.doc, field.type, field.name, field.name));
    }
    out.java(qualifiedName, text + members.indent(2) + "}\n");
  }
}
