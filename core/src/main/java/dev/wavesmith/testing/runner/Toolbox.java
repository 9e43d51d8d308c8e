package dev.wavesmith.testing.runner;

import dev.wavesmith.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The tools that a test can name.
 *
 * @param program the name of the tool that takes the name of any other as its first argument
 * @param launcher the command that starts that tool as a process
 */
public record Toolbox(Map<String, Tool> tools, String program, List<String> launcher) {
  /** As the runner's own: a crash or a missing command is not the failure that is expected. */
  private static final String NOT =
      """
      if [ "$1" = --crash ]; then shift; fi
      env "$@"
      code=$?
      case $code in 0) exit 1 ;; %d | 126 | 127) exit $code ;; esac
      """
          .formatted(Tool.CRASHED);

  /**
   * Writes a script for each tool and for {@code not}, so that a real shell finds the same ones.
   */
  void writeScripts(Path directory) throws IOException {
    Files.createDirectories(directory);
    String command = launcher.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    for (String name : tools.keySet()) {
      write(
          directory.resolve(name),
          "exec " + command + (name.equals(program) ? "" : " " + name) + " \"$@\"\n");
    }
    write(directory.resolve("not"), NOT);
  }

  private static void write(Path script, String body) throws IOException {
    Files.writeString(script, "#!/bin/sh\n" + body);
    script.toFile().setExecutable(true);
  }
}
