package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.testing.filecheck.Options.Switch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The directives of one check file, ready to be matched against one input. */
public final class FileCheck {
  /** The key to a dump of the input. */
  public static final String DUMP_HELP =
      """
      The following description was requested by -dump-input=help. The dump shows
      the input between <<<<<< and >>>>>>, with each search drawn under its lines.

        - L:     starts line L of the input, whose line break is shown as a space
        - T:L    starts a result of the directive of type T on line L of the check
                 file, or of the Ith -implicit-check-not if L is impI
        - T:L'N  starts the Nth such result, where there are several
        - ^~~    a match that was wanted (shown with -v)
        - !~~    a match that was not: of a NOT directive, on the wrong line for
                 NEXT, SAME or EMPTY, or overlapping another DAG (shown with -vv)
        - X~~    a range with no match: an error, except for NOT (shown with -vv)
        - ?      the text that comes nearest to a pattern that was not found
        - colors green for success, red for an error, magenta for a guess, cyan for a discard
      """;

  private final String checkFileName;
  private final Options options;
  private final Variables variables;
  private final List<CheckFileReader.Check> checks;

  private FileCheck(
      String checkFileName,
      Options options,
      Variables variables,
      List<CheckFileReader.Check> checks) {
    this.checkFileName = checkFileName;
    this.options = options;
    this.variables = variables;
    this.checks = checks;
  }

  /** Reads a check file. If it or the options are wrong, says why in {@code out} and gives null. */
  public static @Nullable FileCheck read(
      String name, byte[] text, Options options, TextBuffer out) {
    List<Diagnostic> problems;
    try {
      Prefixes prefixes = Prefixes.of(options);
      Variables variables = new Variables();
      PatternParser patterns = new PatternParser(options, variables);
      problems = Definitions.apply(options, variables, patterns);
      if (problems.isEmpty()) {
        Source source = canonical(name, text, options);
        source.requireNotUtf16();
        return new FileCheck(
            name,
            options,
            variables,
            new CheckFileReader(source, options, prefixes, patterns).read());
      }
    } catch (InputError error) {
      problems = List.of(error.diagnostic());
    }
    for (Diagnostic problem : problems) {
      Reporter.printProblem(problem, options, out);
    }
    return null;
  }

  /** Whether the input satisfies the directives. Messages and the dump go to {@code out}. */
  public boolean accepts(String name, byte[] text, TextBuffer out) {
    Source input = canonical(name, text, options);
    Reporter reporter = new Reporter(input, options, out);
    boolean passed = new Matcher(input.text(), options, variables, reporter).matches(checks);
    if (options.dump() == Options.Dump.ALWAYS || (options.dump() == Options.Dump.FAIL && !passed)) {
      out.append("\nInput file: " + name + "\nCheck file: " + checkFileName + "\n");
      out.append("\n-dump-input=help explains the following input dump.\n\n");
      new InputDump(input, reporter.annotations, options, out).print();
    }
    return passed;
  }

  /** The text with CRLF as LF and, unless whitespace is strict, each run of blanks as one space. */
  private static Source canonical(String name, byte[] text, Options options) {
    boolean strict = options.has(Switch.STRICT_WHITESPACE);
    byte[] result = new byte[text.length];
    int length = 0;
    for (int offset = 0; offset < text.length; offset++) {
      byte character = text[offset];
      if (!strict && Cursor.isBlank(character)) {
        if (length == 0 || result[length - 1] != ' ') {
          result[length++] = ' ';
        }
      } else if (character != '\r' || offset + 1 == text.length || text[offset + 1] != '\n') {
        result[length++] = character;
      }
    }
    return Source.verbatim(name, Arrays.copyOf(result, length));
  }
}
