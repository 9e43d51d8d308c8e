package dev.wavesmith.testing.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.testing.runner.Result.Verdict;
import dev.wavesmith.tool.FileError;
import dev.wavesmith.tool.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Runs one test file, under each dialect in turn until it passes.
 *
 * @param scripts the directory that offers our tools to a real shell
 * @param scratch a directory that is this file's alone
 */
record TestRun(String name, Settings settings, Invocation invocation, Path scripts, Path scratch)
    implements Callable<Result> {
  private static final int SHOWN_LINES = 40;

  @Override
  public Result call() throws InterruptedException {
    try {
      Source source = invocation.readSource(name, settings.limits());
      source.requireNotUtf16();
      Script script =
          new Script(source.withLineFeeds(), settings.features(), settings.substitutions());
      if (script.commands.isEmpty()) {
        return new Result(Verdict.FAIL, "it has no RUN line", "");
      }
      return script.supported ? run(script) : new Result(Verdict.SKIP, "", "");
    } catch (InputError malformed) {
      return new Result(Verdict.FAIL, "it is malformed", malformed.diagnostic().render());
    } catch (IOException | FileError failure) {
      return new Result(Verdict.FAIL, String.valueOf(failure.getMessage()), "");
    }
  }

  private Result run(Script script) throws IOException, InterruptedException {
    List<Dialect> dialects = settings.dialects();
    Result first = run(script, dialects.get(0));
    if (script.expectedToFail) {
      return first.verdict() == Verdict.PASS
          ? new Result(Verdict.XPASS, "it passed, but has an XFAIL line", "")
          : new Result(Verdict.XFAIL, "", "");
    }
    for (Dialect older : dialects.subList(1, dialects.size())) {
      if (first.verdict() == Verdict.FAIL && run(script, older).verdict() == Verdict.PASS) {
        return new Result(Verdict.PASS, "under --dialect=" + older.label(), "");
      }
    }
    return first;
  }

  private Result run(Script script, Dialect dialect) throws IOException, InterruptedException {
    Path directory = Files.createDirectory(scratch.resolve(dialect.label()));
    Map<String, String> environment = new HashMap<>(invocation.environment());
    environment.put(Dialect.VARIABLE, dialect.label());
    environment.merge("PATH", scripts.toString(), (path, ours) -> ours + File.pathSeparator + path);
    Shell shell = new Shell(settings.toolbox(), directory, environment);
    PathSubstitutions paths =
        new PathSubstitutions(invocation.resolve(name).normalize(), directory);
    for (Script.Command command : script.commands) {
      String line = paths.apply(command.text());
      Path start = shell.directory();
      ByteArrayOutputStream log = new ByteArrayOutputStream();
      int exitCode = shell.run(line, log);
      if (exitCode != 0) {
        String toPaste =
            "(cd %s; export PATH=%s:\"$PATH\" %s=%s\n %s\n)\n"
                .formatted(
                    ShellWords.quote(start.toString()),
                    ShellWords.quote(scripts.toString()),
                    Dialect.VARIABLE,
                    dialect.label(),
                    line);
        String remark = "line " + command.line() + " exits with " + exitCode;
        return new Result(Verdict.FAIL, remark, toPaste + shown(log.toString(UTF_8)));
      }
    }
    return new Result(Verdict.PASS, "", "");
  }

  private String shown(String output) {
    List<String> lines = output.lines().toList();
    boolean cut = lines.size() > SHOWN_LINES && settings.verbosity() != Settings.Verbosity.VERBOSE;
    StringBuilder text = new StringBuilder();
    for (String line : cut ? lines.subList(0, SHOWN_LINES) : lines) {
      text.append(line).append('\n');
    }
    return text + (cut ? "[" + (lines.size() - SHOWN_LINES) + " more lines; -v shows them]\n" : "");
  }
}
