package dev.wavesmith.cli;

import dev.wavesmith.source.Spelling;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.io.UncheckedIOException;
import java.util.List;

/** The {@code wavesmith} program: hands the rest of its arguments to the command they name. */
public final class Wavesmith implements Tool {
  private static final int SUMMARY_COLUMN = 17;

  @Override
  public int run(Invocation invocation) {
    try {
      return dispatch(invocation);
    } catch (UncheckedIOException cannotPrint) {
      return new Failures("wavesmith", Command.Kind.NATIVE, invocation).explain(cannotPrint);
    }
  }

  private int dispatch(Invocation invocation) {
    List<String> words = invocation.arguments();
    if (words.isEmpty()) {
      invocation.printError(help());
      return Command.MISUSE;
    }
    String name = words.get(0);
    if (Commands.ALL.contains(name)) {
      return Commands.named(name).run(invocation.withArguments(words.subList(1, words.size())));
    }
    switch (name) {
      case "help", "-h", "-help", "--help" -> {
        if (words.size() > 1) {
          return run(invocation.withArguments(List.of(words.get(1), "--help")));
        }
        invocation.print(help());
      }
      case "-version", "--version" -> invocation.print(versionLine());
      default -> {
        String nearest = Spelling.nearest(name, Commands.ALL);
        invocation.printError(
            "wavesmith: error: unknown command '"
                + name
                + "'; "
                + (nearest == null
                    ? "try 'wavesmith --help'\n"
                    : "did you mean '" + nearest + "'?\n"));
        return Command.MISUSE;
      }
    }
    return Command.SUCCESS;
  }

  static String versionLine() {
    String version = Wavesmith.class.getPackage().getImplementationVersion();
    return "Wavesmith " + (version == null ? "(not run from its jar)" : version) + "\n";
  }

  private static String help() {
    TextBuffer text = new TextBuffer();
    text.append("usage: wavesmith COMMAND [flags] FILE...\n\n");
    text.append("A toolchain for AMD GPU machine code.\n\n");
    for (String name : Commands.ALL) {
      text.append("  ").append(name).padToColumn(SUMMARY_COLUMN);
      text.append(Commands.named(name).summary()).append('\n');
    }
    return text.append("\n'wavesmith COMMAND --help' shows a command's flags and examples.\n")
        .toString();
  }
}
