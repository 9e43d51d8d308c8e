package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.InputError;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words that start a directive, and those that make the rest of a line a comment. */
record Prefixes(List<String> checks, List<String> comments) {
  static Prefixes of(Options options) {
    List<String> checks = options.checkPrefixes();
    List<String> comments = options.commentPrefixes();
    Prefixes prefixes =
        new Prefixes(
            checks.isEmpty() ? List.of("CHECK") : checks,
            comments.isEmpty() ? List.of("COM", "RUN") : comments);
    Set<String> taken = new HashSet<>();
    taken.addAll(checks.isEmpty() ? prefixes.checks : List.of());
    taken.addAll(comments.isEmpty() ? prefixes.comments : List.of());
    validate("check", checks, taken);
    validate("comment", comments, taken);
    return prefixes;
  }

  private static void validate(String sort, List<String> supplied, Set<String> taken) {
    String rule = "supplied " + sort + " prefix must ";
    for (String prefix : supplied) {
      if (prefix.isEmpty()) {
        throw new InputError(rule + "not be the empty string");
      }
      for (int index = 0; index < prefix.length(); index++) {
        if (!isWordPart(prefix.charAt(index))) {
          throw new InputError(
              rule
                  + "start with a letter and contain only alphanumeric characters, hyphens, and"
                  + " underscores: '"
                  + prefix
                  + "'");
        }
      }
      if (!taken.add(prefix)) {
        throw new InputError(rule + "be unique among check and comment prefixes: '" + prefix + "'");
      }
    }
  }

  static boolean isWordPart(int character) {
    return character == '-' || Cursor.isNamePart(character);
  }

  /** The longest prefix of either sort that stands at the cursor. */
  @Nullable String longestAt(Cursor in) {
    return longer(longer(null, checks, in), comments, in);
  }

  private static @Nullable String longer(@Nullable String known, List<String> others, Cursor in) {
    String longest = known;
    for (String prefix : others) {
      if ((longest == null || prefix.length() > longest.length()) && in.startsWith(prefix)) {
        longest = prefix;
      }
    }
    return longest;
  }
}
