package dev.wavesmith.cli;

import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.tool.Invocation;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Replaces each argument {@code @FILE} with the words in that file, by the rules of GCC and LLVM:
 * blanks separate words, quotes join them, and a backslash takes the next character as it is,
 * except where it separates folders. If no such file exists, the argument stays, since a pattern or
 * a symbol may start with {@code @}.
 */
final class ResponseFiles {
  /** Files that each name the next one twice would otherwise never end. */
  private static final int MAX_FILES = 10_000;

  private final Invocation invocation;
  private final List<String> expanded = new ArrayList<>();
  private final Set<File> open = new HashSet<>();
  private int filesRead;

  private ResponseFiles(Invocation invocation) {
    this.invocation = invocation;
  }

  static List<String> expand(List<String> words, Invocation invocation) throws IOException {
    ResponseFiles files = new ResponseFiles(invocation);
    files.add(words);
    return files.expanded;
  }

  private void add(List<String> words) throws IOException {
    for (String word : words) {
      if (word.length() > 1 && word.charAt(0) == '@' && fileOf(word).exists()) {
        addFile(word);
      } else {
        expanded.add(word);
      }
    }
  }

  private File fileOf(String word) {
    return invocation.resolve(word.substring(1)).toFile();
  }

  private void addFile(String word) throws IOException {
    File file = fileOf(word).getCanonicalFile();
    if (!open.add(file)) {
      throw new UsageError(word + " names itself");
    } else if (++filesRead > MAX_FILES) {
      throw new UsageError("the arguments name more than " + MAX_FILES + " @files");
    }
    Source source = invocation.readSource(word.substring(1), Limits.DEFAULT);
    if (source.isUtf16()) {
      throw new UsageError(word + " is in UTF-16; save it as UTF-8");
    }
    add(split(source.text(0, source.length()), word));
    open.remove(file);
  }

  private static List<String> split(String text, String name) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    char quote = 0;
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (quote == 0 && Character.isWhitespace(character)) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (character == '\\' && File.separatorChar != '\\' && at + 1 < text.length()) {
        word.append(text.charAt(++at));
      } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
        quote = quote == 0 ? character : 0;
      } else {
        word.append(character);
      }
    }
    if (quote != 0) {
      throw new UsageError(name + " has no closing " + quote);
    } else if (word != null) {
      words.add(word.toString());
    }
    return words;
  }
}
