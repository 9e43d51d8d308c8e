package dev.wavesmith.testing.runner;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Replaces {@code %s}, {@code %t} and their kin, quoted so that any path stays one word. */
final class PathSubstitutions {
  private final Map<String, String> values = new HashMap<>();

  PathSubstitutions(Path test, Path scratch) {
    String name = String.valueOf(test.getFileName());
    String folder = String.valueOf(test.getParent());
    Map.of("s", test, "S", folder, "p", folder, "t", scratch.resolve(name + ".tmp"), "T", scratch)
        .forEach(
            (letter, path) -> {
              values.put("%" + letter, path.toString());
              values.put("%/" + letter, path.toString().replace(File.separatorChar, '/'));
            });
    values.put("%basename_t", name);
    values.put("%{pathsep}", File.pathSeparator);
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
