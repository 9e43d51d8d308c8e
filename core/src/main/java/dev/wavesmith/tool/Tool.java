package dev.wavesmith.tool;

/** A program that can run inside this process. It touches nothing but what it is handed. */
public interface Tool {
  /** The exit code of a tool that failed through a fault of its own (EX_SOFTWARE). */
  int CRASHED = 70;

  /** Runs to the end and returns the exit code. Failures are reported on the error stream. */
  int run(Invocation invocation);
}
