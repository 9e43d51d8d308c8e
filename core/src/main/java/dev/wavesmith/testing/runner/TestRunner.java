package dev.wavesmith.testing.runner;

import dev.wavesmith.testing.runner.Result.Verdict;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs test files in parallel, and reports them in the order given. */
public final class TestRunner {
  private TestRunner() {}

  /**
   * Runs the named files and returns whether none failed. The temporary files of a failure are
   * kept, so that its command can be run again.
   */
  public static boolean run(List<String> names, Settings settings, Invocation invocation)
      throws IOException {
    try (Scratch scratch = new Scratch()) {
      return run(names, settings, invocation, scratch);
    }
  }

  private static boolean run(
      List<String> names, Settings settings, Invocation invocation, Scratch scratch)
      throws IOException {
    Path scripts = scratch.directory.resolve("bin");
    settings.toolbox().writeScripts(scripts);
    Report report = new Report(invocation, settings.verbosity(), names.size());
    ExecutorService pool = Executors.newFixedThreadPool(settings.threads());
    try {
      List<TestRun> runs = new ArrayList<>();
      List<CompletableFuture<Result>> results = new ArrayList<>();
      for (String name : names) {
        Path own = Files.createDirectory(scratch.directory.resolve(Integer.toString(runs.size())));
        TestRun run = new TestRun(name, settings, invocation, scripts, own);
        runs.add(run);
        results.add(CompletableFuture.supplyAsync(() -> runWithTimeout(run), pool));
      }
      for (int index = 0; index < runs.size(); index++) {
        report.waitingFor(names.get(index));
        Result result = results.get(index).join();
        report.add(names.get(index), result);
        if (result.verdict().isFailure()) {
          scratch.keep();
        } else {
          Scratch.delete(runs.get(index).scratch().toFile());
        }
      }
    } finally {
      pool.shutdownNow();
    }
    return report.finish();
  }

  /** A tool in this process cannot be killed, so each file gets a thread that can be abandoned. */
  private static Result runWithTimeout(TestRun run) {
    FutureTask<Result> task = new FutureTask<>(run);
    Thread thread = new Thread(null, task, run.name(), Tool.STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    long seconds = run.settings().timeout().toSeconds();
    try {
      return task.get(seconds, TimeUnit.SECONDS);
    } catch (TimeoutException | InterruptedException overdue) {
      task.cancel(true);
      return new Result(
          Verdict.FAIL, "it took over " + seconds + " s; raise the limit with --timeout=N", "");
    } catch (ExecutionException failure) {
      return new Result(Verdict.FAIL, "internal error: " + failure.getCause(), "");
    }
  }
}
