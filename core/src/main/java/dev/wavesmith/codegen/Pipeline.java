package dev.wavesmith.codegen;

import dev.wavesmith.codegen.late.schedule.SchedulePostRa;
import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The passes of one run. The factories throw an {@link InputError} that names any pass that
 * Wavesmith lacks.
 *
 * @param passes in order; {@link #VERIFIER} may be among them
 * @param emitsCode whether the run ends in machine code rather than MIR
 */
public record Pipeline(List<PassInfo> passes, boolean emitsCode) {
  /** Does nothing. The driver verifies after it, whether or not it does after other passes. */
  static final PassInfo VERIFIER =
      PassInfo.of("machineverifier", () -> (FunctionPass) (function, context) -> {});

  /**
   * A place in the pipeline.
   *
   * @param after whether it is just after the pass, or just before
   */
  public record Point(String pass, boolean after) {}

  /** Just these passes, as {@code -run-pass} and {@code -passes} name them. */
  public static Pipeline of(List<String> names) {
    List<PassInfo> passes = new ArrayList<>();
    for (String name : names) {
      switch (name) {
        case "none", "no-op-machine-function" -> {}
        case "machineverifier", "verify", "verify<machine-function>" -> passes.add(VERIFIER);
        default -> passes.add(requireAvailable(name));
      }
    }
    return new Pipeline(List.copyOf(passes), false);
  }

  /** The stretch of the pipeline between two points; with no stop, on to machine code. */
  public static Pipeline between(Point start, @Nullable Point stop) {
    int from = indexOf(start);
    int to = stop == null ? PassList.ORDER.size() : indexOf(stop);
    if (stop != null && to < from) {
      throw new InputError(
          "cannot stop at '"
              + stop.pass()
              + "', which comes before the start at '"
              + start.pass()
              + "'");
    }
    List<PassInfo> passes = PassList.ORDER.subList(from, to);
    for (PassInfo pass : passes) {
      requireAvailable(pass.name());
    }
    return new Pipeline(passes, stop == null);
  }

  public Pipeline without(String pass) {
    List<PassInfo> others = new ArrayList<>(passes);
    others.removeIf(other -> other.name().equals(pass));
    return new Pipeline(List.copyOf(others), emitsCode);
  }

  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (PassInfo pass : passes) {
      names.add(pass.name());
    }
    return names;
  }

  /** Refuses a value of a pass flag that one of these passes cannot honour. */
  public void requireSupported(PassOptions options) {
    if (!options.get(SchedulePostRa.TIMING_MODEL) && names().contains(SchedulePostRa.INFO.name())) {
      throw new InputError("postmisched does not support -schedmodel=0");
    }
  }

  private static int indexOf(Point point) {
    int index = PassList.indexOf(point.pass());
    if (index >= 0) {
      return point.after() ? index + 1 : index;
    } else if (PassList.EMISSION.contains(point.pass())) {
      return PassList.ORDER.size();
    }
    throw lacking(point.pass());
  }

  /** The pass of that name, if it can run. */
  public static PassInfo requireAvailable(String name) {
    int index = PassList.indexOf(name);
    if (index < 0 || !PassList.ORDER.get(index).isAvailable()) {
      throw lacking(name);
    }
    return PassList.ORDER.get(index);
  }

  private static InputError lacking(String name) {
    return new InputError(
        Diagnostic.error("the pass '" + name + "' is not supported")
            .withHint("the passes are " + String.join(", ", PassList.available())));
  }
}
