package dev.wavesmith.driver;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The passes of one run. The factories throw an {@link InputError} that names any pass that
 * Wavesmith lacks.
 *
 * @param passes the names, in order; {@link #VERIFIER} may be among them
 * @param emitsCode whether the run ends in machine code rather than MIR
 */
public record Pipeline(List<String> passes, boolean emitsCode) {
  /** The name under which the verifier runs as a pass. */
  public static final String VERIFIER = "machineverifier";

  /**
   * A place in the pipeline.
   *
   * @param after whether it is just after the pass, or just before
   */
  public record Point(String pass, boolean after) {}

  /** Just these passes, as {@code -run-pass} and {@code -passes} name them. */
  public static Pipeline of(List<String> names) {
    List<String> passes = new ArrayList<>();
    for (String name : names) {
      switch (name) {
        case "none", "no-op-machine-function" -> {}
        case VERIFIER, "verify", "verify<machine-function>" -> passes.add(VERIFIER);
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
    List<String> passes = PassList.ORDER.subList(from, to);
    for (String name : passes) {
      requireAvailable(name);
    }
    return new Pipeline(passes, stop == null);
  }

  public Pipeline without(String pass) {
    List<String> others = new ArrayList<>(passes);
    others.remove(pass);
    return new Pipeline(List.copyOf(others), emitsCode);
  }

  /** Refuses a value of a pass flag that one of these passes cannot honour. */
  public void requireSupported(Map<String, String> passFlags) {
    if ("false".equals(passFlags.get(PassList.TIMING_MODEL.name()))
        && passes.contains("postmisched")) {
      throw new InputError("postmisched does not support -schedmodel=0");
    }
  }

  private static int indexOf(Point point) {
    int index = PassList.ORDER.indexOf(point.pass());
    if (index >= 0) {
      return point.after() ? index + 1 : index;
    } else if (PassList.EMISSION.contains(point.pass())) {
      return PassList.ORDER.size();
    }
    throw lacking(point.pass());
  }

  /** Returns the name, if it is that of a pass that can run. */
  public static String requireAvailable(String name) {
    if (PassList.create(name) == null) {
      throw lacking(name);
    }
    return name;
  }

  private static InputError lacking(String name) {
    return new InputError(
        Diagnostic.error("the pass '" + name + "' is not supported")
            .withHint("the passes are " + String.join(", ", PassList.available())));
  }
}
