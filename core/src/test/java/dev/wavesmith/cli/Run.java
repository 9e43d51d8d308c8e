package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a tool did when it ran in this process, with no input and only PATH in its environment. */
public record Run(int exitCode, String out, String err) {
  /** Runs {@code wavesmith} in a directory. */
  public static Run in(Path directory, String... arguments) {
    return of(new Wavesmith(), directory, arguments);
  }

  static Run of(Tool tool, Path directory, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Map<String, String> environment = Map.of("PATH", System.getenv("PATH"));
    InputStream in = InputStream.nullInputStream();
    int exitCode =
        tool.run(new Invocation(List.of(arguments), directory, environment, in, out, err, false));
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
