package dev.wavesmith.testing.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testing.runner.CommandLine.Pipeline;
import dev.wavesmith.testing.runner.CommandLine.Stage;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs the command lines of one test. The stages of a pipeline run one after the other, each on the
 * whole output of the last: our own tools in this process, and the rest in bash. A pipeline fails
 * if any stage does.
 */
final class Shell {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)[A-Za-z_]\\w*=.*");

  /** A tool with what {@code not}, {@code env} and assignments before its name ask for. */
  private record Call(
      Tool tool, List<String> arguments, Map<String, String> environment, int negations) {}

  private final Toolbox toolbox;
  private final Path scratch;
  private final Map<String, String> environment;
  private Path directory;

  Shell(Toolbox toolbox, Path scratch, Map<String, String> environment) {
    this.toolbox = toolbox;
    this.scratch = scratch;
    this.environment = new HashMap<>(environment);
    this.directory = scratch;
  }

  static boolean isAssignment(String word) {
    return ASSIGNMENT.matcher(word).matches();
  }

  Path directory() {
    return directory;
  }

  /** Returns the line's exit code. Whatever it prints and does not redirect goes to {@code log}. */
  int run(String line, OutputStream log) throws IOException, InterruptedException {
    int exitCode = 0;
    for (Pipeline pipeline : CommandLine.parse(line)) {
      if (!pipeline.connector().equals(exitCode == 0 ? "||" : "&&")) {
        exitCode = runPipeline(pipeline.stages(), log);
      }
    }
    return exitCode;
  }

  private int runPipeline(List<Stage> stages, OutputStream log)
      throws IOException, InterruptedException {
    int exitCode = 0;
    byte[] piped = {};
    for (int next = 0; next < stages.size(); ) {
      Stage stage = stages.get(next++);
      Call call = callOf(stage);
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      int code;
      if (call != null) {
        code = runCall(call, stage, new Streams(new ByteArrayInputStream(piped), output, log));
      } else {
        StringJoiner script = new StringJoiner(" | ").add(stage.text());
        while (next < stages.size() && callOf(stages.get(next)) == null) {
          script.add(stages.get(next++).text());
        }
        code = runInBash(script.toString(), piped, output, log);
      }
      exitCode = code == 0 ? exitCode : code;
      piped = output.toByteArray();
    }
    log.write(piped);
    return exitCode;
  }

  /** The stage as a call in this process, or null if it needs bash. */
  private @Nullable Call callOf(Stage stage) {
    List<String> words = stage.needsShell() ? List.of() : stage.words();
    Map<String, String> variables = new HashMap<>(environment);
    int negations = 0;
    String previous = "";
    for (int index = 0; index < words.size(); index++) {
      String word = words.get(index);
      if (previous.equals("-u")) {
        variables.remove(word);
      } else if (word.equals("not")) {
        negations++;
      } else if (isAssignment(word)) {
        assign(word, variables);
      } else if (!word.equals("env") && !word.equals("-u") && !word.equals("--crash")) {
        List<String> arguments = words.subList(index + 1, words.size());
        Tool tool = toolNamed(word, arguments);
        return tool == null ? null : new Call(tool, arguments, variables, negations);
      }
      previous = word;
    }
    return null;
  }

  private @Nullable Tool toolNamed(String name, List<String> arguments) {
    return switch (name) {
      case "cd" -> this::changeDirectory;
      case "export" -> this::export;
      case "echo" -> Echo.handles(arguments) ? new Echo() : null;
      default -> toolbox.tools().get(name);
    };
  }

  private int changeDirectory(Invocation invocation) {
    List<String> arguments = invocation.arguments();
    if (arguments.size() != 1 || !Files.isDirectory(directory.resolve(arguments.get(0)))) {
      invocation.printError("cd: not a directory: " + String.join(" ", arguments) + "\n");
      return 1;
    }
    directory = directory.resolve(arguments.get(0)).normalize();
    return 0;
  }

  private int export(Invocation invocation) {
    for (String word : invocation.arguments()) {
      if (isAssignment(word)) {
        assign(word, environment);
      }
    }
    return 0;
  }

  private static void assign(String assignment, Map<String, String> variables) {
    int equals = assignment.indexOf('=');
    variables.put(assignment.substring(0, equals), assignment.substring(equals + 1));
  }

  private int runCall(Call call, Stage stage, Streams streams) throws IOException {
    try (streams) {
      for (CommandLine.Redirection redirection : stage.redirections()) {
        streams.redirect(redirection, directory);
      }
      int code =
          call.tool.run(
              new Invocation(
                  call.arguments,
                  directory,
                  call.environment,
                  streams.in,
                  streams.out,
                  streams.err,
                  false));
      // A bug in a tool is never the failure that a test expects.
      for (int count = 0; count < call.negations && code != Tool.CRASHED; count++) {
        code = code == 0 ? 1 : 0;
      }
      return code;
    } catch (IOException cannotRedirect) {
      streams.err.write((cannotRedirect.getMessage() + "\n").getBytes(UTF_8));
      return 1;
    }
  }

  private int runInBash(String script, byte[] input, OutputStream output, OutputStream log)
      throws IOException, InterruptedException {
    Path in = Files.write(scratch.resolve(".stdin"), input);
    Path out = Files.write(scratch.resolve(".stdout"), new byte[0]);
    Path err = Files.write(scratch.resolve(".stderr"), new byte[0]);
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-o", "pipefail", "-c", script)
            .directory(directory.toFile())
            .redirectInput(in.toFile())
            .redirectOutput(ProcessBuilder.Redirect.appendTo(out.toFile()))
            .redirectError(ProcessBuilder.Redirect.appendTo(err.toFile()));
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      process.waitFor();
    } catch (InterruptedException timedOut) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw timedOut;
    }
    Files.copy(out, output);
    Files.copy(err, log);
    return process.exitValue();
  }
}
