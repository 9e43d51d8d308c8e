package dev.wavesmith.testing.runner;

import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.util.List;

/** Plain {@code echo}, which many tests use to write their inputs, at no cost of a process. */
final class Echo implements Tool {
  /** Whether the arguments are free of flags, which are left to the shell's own echo. */
  static boolean handles(List<String> arguments) {
    return arguments.isEmpty() || !arguments.get(0).matches("-[neE]+");
  }

  @Override
  public int run(Invocation invocation) {
    invocation.print(String.join(" ", invocation.arguments()) + "\n");
    return 0;
  }
}
