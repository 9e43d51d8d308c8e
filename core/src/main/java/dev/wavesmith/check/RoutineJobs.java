package dev.wavesmith.check;

import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Program;
import dev.wavesmith.source.Jobs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Does a job for each routine or group in parallel. Only the code being worked on is in memory as
 * machine functions, and the results keep the order of the inputs.
 */
abstract class RoutineJobs<I, R> extends Jobs {
  /** For a smaller file, starting a thread costs more than it saves. */
  private static final int WORTH_THREADS = 1 << 15;

  private final Program program;
  private final List<I> inputs;
  private final List<R> results;

  /** The lifters that no thread is using. They are worth keeping for what they have cached. */
  private final Queue<Lifter> idle = new ConcurrentLinkedQueue<>();

  RoutineJobs(Program program, List<I> inputs) {
    super(inputs.size());
    this.program = program;
    this.inputs = inputs;
    results = new ArrayList<>(Collections.nCopies(inputs.size(), null));
  }

  abstract R resultOf(I input, Lifter lifter);

  final List<R> results() {
    runAll(program.file().data().length >= WORTH_THREADS);
    return results;
  }

  @Override
  protected final void process(int index) {
    Lifter lifter = idle.poll();
    lifter = lifter != null ? lifter : new Lifter(program);
    results.set(index, resultOf(inputs.get(index), lifter));
    idle.add(lifter);
  }
}
