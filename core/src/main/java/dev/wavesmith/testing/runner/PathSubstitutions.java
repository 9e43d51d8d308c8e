package dev.wavesmith.testing.runner;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Replaces {@code %s}, {@code %t} and their kin, quoted so that any path stays one word. */
final class PathSubstitutions {
  private final Map<String, String> values = new HashMap<>();

  PathSubstitutions(Path test, Path scratch) throws IOException {
    String name = String.valueOf(test.getFileName());
    Path folder = Objects.requireNonNull(test.getParent());
    Path temporary = scratch.resolve(name + ".tmp");
    add("s", test);
    add("S", folder);
    add("p", folder);
    add("t", temporary);
    add("T", scratch);
    values.put("%basename_t", name);
    values.put("%{s:basename}", name);
    values.put("%{t:stem}", name);
    values.put("%{fs-sep}", File.separator);
    values.put("%{fs-src-root}", String.valueOf(test.getRoot()));
    values.put("%{fs-tmp-root}", String.valueOf(scratch.getRoot()));
    values.put("%{pathsep}", File.pathSeparator);
  }

  /** Adds a path in each of the forms that lit has. */
  private void add(String letter, Path path) throws IOException {
    String forward = withSlashes(path.toString());
    String real = path.toFile().getCanonicalPath();
    values.put("%" + letter, path.toString());
    values.put("%/" + letter, forward);
    values.put("%{" + letter + ":real}", real);
    values.put("%{/" + letter + ":real}", withSlashes(real));
    values.put(
        "%{/" + letter + ":regex_replacement}", forward.replace("&", "\\&").replace("@", "\\@"));
    values.put("%:" + letter, forward.replaceFirst("^/|(?<=^.):", ""));
  }

  private static String withSlashes(String path) {
    return path.replace(File.separatorChar, '/');
  }

  String apply(String command) {
    StringBuilder result = new StringBuilder();
    char openQuote = 0;
    int position = 0;
    while (position < command.length()) {
      char character = command.charAt(position);
      String name = character == '%' ? nameAt(command, position) : "";
      if (!name.isEmpty()) {
        String word = ShellWords.quote(values.getOrDefault(name, ""));
        String quote = openQuote != 0 && word.startsWith("'") ? String.valueOf(openQuote) : "";
        result.append(quote).append(word).append(quote);
        position += name.length();
      } else if (command.startsWith("%%", position)) {
        result.append('%');
        position += 2;
      } else {
        boolean escapes =
            character == '\\' && openQuote != '\'' && !command.startsWith("%", position + 1);
        int end = Math.min(command.length(), position + (escapes ? 2 : 1));
        if (character == openQuote) {
          openQuote = 0;
        } else if (openQuote == 0 && (character == '\'' || character == '"')) {
          openQuote = character;
        }
        result.append(command, position, end);
        position = end;
      }
    }
    return result.toString();
  }

  private String nameAt(String command, int position) {
    return values.keySet().stream()
        .filter(name -> command.startsWith(name, position))
        .findAny()
        .orElse("");
  }
}
