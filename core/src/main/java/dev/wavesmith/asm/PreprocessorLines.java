package dev.wavesmith.asm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.source.Source;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a {@code .S} file that needs the C preprocessor. Its directives would pass for comments,
 * so that both arms of a condition were assembled.
 */
final class PreprocessorLines {
  /** A directive, or else a comment or a string, in which none can start. */
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "^[ \t]*+(#[ \t]*+(if|ifdef|ifndef|elif|elifdef|elifndef|else|endif|define|undef"
              + "|include|include_next|import|embed|error)\\b)"
              + "|//.*+|/\\*(?s:.*?)(?:\\*/|\\z)|\"[^\"\r\n]*+\"",
          Pattern.MULTILINE);

  private PreprocessorLines() {}

  static void refuseIn(Source source, Parser parser) {
    Matcher matcher = DIRECTIVE.matcher(new String(source.text(), ISO_8859_1));
    while (matcher.find()) {
      if (matcher.group(1) != null) {
        parser.reportPitfall(
            matcher.start(1),
            "#" + matcher.group(2) + " needs the C preprocessor, which is not supported",
            "run it first, as in 'cpp -x assembler-with-cpp k.S k.s', or use .if, .set and .include");
        return;
      }
    }
  }
}
