package dev.wavesmith.cli;

import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.testing.filecheck.FileCheck;
import dev.wavesmith.testing.filecheck.Options;
import dev.wavesmith.testing.filecheck.Options.Dump;
import dev.wavesmith.testing.filecheck.Options.DumpFilter;
import dev.wavesmith.testing.filecheck.Options.Switch;
import dev.wavesmith.testing.runner.ShellWords;
import dev.wavesmith.tool.FileError;
import dev.wavesmith.tool.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The drop-in for LLVM's {@code FileCheck}. */
final class FileCheckCommand extends Command {
  private static final int DEFAULT_CONTEXT = 5;

  /** Of several values the one listed first wins. After "help" they follow {@link Dump}. */
  private static final List<String> DUMPS = List.of("help", "always", "fail", "never");

  /** In the order of {@link DumpFilter}. */
  private static final List<String> FILTERS =
      List.of("all", "annotation-full", "annotation", "error");

  private static final Map<String, Switch> SWITCHES =
      Map.of(
          "strict-whitespace", Switch.STRICT_WHITESPACE,
          "match-full-lines", Switch.MATCH_FULL_LINES,
          "ignore-case", Switch.IGNORE_CASE,
          "enable-var-scope", Switch.ENABLE_VAR_SCOPE,
          "allow-deprecated-dag-overlap", Switch.ALLOW_DAG_OVERLAP,
          "v", Switch.VERBOSE,
          "vv", Switch.VERY_VERBOSE);

  FileCheckCommand() {
    super(Kind.DROP_IN, "FileCheck", "CHECK-FILE", "Match a tool's output against CHECK lines");
  }

  @Override
  void declare(Flags flags) {
    flags
        .value("input-file", "FILE", "The text to check, in place of standard input")
        .value("check-prefix", "A,B", "The words that start a directive (default: CHECK)")
        .alias("check-prefixes", "check-prefix")
        .value("comment-prefixes", "A,B", "The words that start a comment (default: COM,RUN)")
        .value("implicit-check-not", "PATTERN", "Forbid PATTERN between all matches")
        .attachedValue("D", "NAME=VALUE", "Define a variable; -D#NAME=VALUE for a number")
        .flag("strict-whitespace", "Do not treat runs of blanks as one space")
        .flag("match-full-lines", "A match must cover its whole line")
        .flag("ignore-case", "Match letters of either case")
        .flag("enable-var-scope", "Forget variables without a $ at each label")
        .flag("allow-empty", "Accept an empty input")
        .flag("allow-unused-prefixes", "Accept a prefix that no directive uses")
        .flag("allow-deprecated-dag-overlap", "Let the matches of DAG directives overlap")
        .value("dump-input", "WHEN", "Show the annotated input: " + String.join(", ", DUMPS))
        .value("dump-input-filter", "LINES", "Which lines: " + String.join(", ", FILTERS))
        .value("dump-input-context", "N", "Lines to show around those (default: 5)")
        .flag("v", "Report the matches too")
        .flag("vv", "Report every search");
  }

  @Override
  List<String> words(Invocation invocation) {
    List<String> words =
        new ArrayList<>(
            ShellWords.split(invocation.environment().getOrDefault("FILECHECK_OPTS", "")));
    words.addAll(invocation.arguments());
    return words;
  }

  @Override
  String examples() {
    return """
        llvm-mc -triple=amdgcn -mcpu=gfx942 k.s | FileCheck k.s
        FileCheck --check-prefix=GFX9 --input-file=out.txt k.s
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    int dump = arguments.firstChoice("dump-input", DUMPS, DUMPS.indexOf("fail"));
    if (dump == 0) {
      invocation.print(FileCheck.DUMP_HELP);
      return SUCCESS;
    }
    Options options = options(arguments, Dump.values()[dump - 1], invocation);
    TextBuffer messages = new TextBuffer();
    int exitCode = check(arguments, options, invocation, messages);
    messages.flushTo(invocation.err());
    return exitCode;
  }

  private static int check(
      Arguments arguments, Options options, Invocation invocation, TextBuffer messages) {
    if (arguments.files().isEmpty()) {
      messages.append("<check-file> not specified\n");
      return MISUSE;
    }
    if (!areWellFormed(options.definitions(), messages)) {
      return MISUSE;
    }
    String role = "check";
    String file = arguments.fileOrStandardInput();
    try {
      byte[] checks = invocation.read(file, options.limits());
      FileCheck fileCheck = FileCheck.read(Invocation.displayName(file), checks, options, messages);
      if (fileCheck == null) {
        return MISUSE;
      }
      role = "input";
      file = arguments.value("input-file", Invocation.STANDARD_STREAM);
      byte[] input = invocation.read(file, options.limits());
      if (input.length == 0 && !arguments.isOn("allow-empty")) {
        messages.append("FileCheck error: '" + Invocation.displayName(file) + "' is empty.\n");
        messages.append("FileCheck command line:  FileCheck ");
        messages.append(String.join(" ", invocation.arguments())).append('\n');
        return MISUSE;
      }
      return fileCheck.accepts(Invocation.displayName(file), input, messages) ? SUCCESS : FAILURE;
    } catch (FileError failure) {
      messages.append(
          "Could not open " + role + " file '" + file + "': " + failure.reason() + "\n");
      return MISUSE;
    }
  }

  private static boolean areWellFormed(List<String> definitions, TextBuffer messages) {
    for (String definition : definitions) {
      int equals = definition.indexOf('=');
      if (equals <= 0) {
        messages.append(equals < 0 ? "Missing equal sign" : "Missing variable name");
        messages.append(" in command-line definition '-D" + definition + "'\n");
      }
    }
    return messages.length() == 0;
  }

  private static Options options(Arguments arguments, Dump dump, Invocation invocation) {
    Set<Switch> switches = new HashSet<>();
    for (Map.Entry<String, Switch> flag : SWITCHES.entrySet()) {
      if (arguments.isOn(flag.getKey())) {
        switches.add(flag.getValue());
      }
    }
    if (arguments.isOn("vv")) {
      switches.add(Switch.VERBOSE);
    }
    if (invocation.colored()) {
      switches.add(Switch.COLOR);
    }
    if (arguments.dialect().has(Dialect.Switch.EXTRA_DIAGNOSTICS)) {
      switches.add(Switch.HINTS);
    }
    boolean lenient = arguments.dialect().has(Dialect.Switch.ALLOW_UNUSED_PREFIXES);
    if (arguments.isOn("allow-unused-prefixes", lenient)) {
      switches.add(Switch.ALLOW_UNUSED_PREFIXES);
    }
    DumpFilter usual = dump == Dump.ALWAYS ? DumpFilter.ALL : DumpFilter.ERROR;
    return new Options(
        arguments.commaSeparated("check-prefix"),
        arguments.commaSeparated("comment-prefixes"),
        arguments.values("implicit-check-not"),
        arguments.values("D"),
        switches,
        dump,
        DumpFilter.values()[arguments.firstChoice("dump-input-filter", FILTERS, usual.ordinal())],
        arguments.largestCount("dump-input-context", DEFAULT_CONTEXT),
        arguments.limits());
  }
}
