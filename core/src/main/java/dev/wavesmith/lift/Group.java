package dev.wavesmith.lift;

import dev.wavesmith.isa.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Routines that start alike, and are lifted into one machine function with all that they reach. The
 * code that they share is then lifted once for the group, and not once for each.
 *
 * @param isCallable whether they start with the loads of a caller in flight
 */
public record Group(List<Routine> routines, Target target, boolean isCallable) {
  /** Until lifting the shared code for each routine comes to this many bytes, none are merged. */
  private static final long WORTH_MERGING = 1 << 17;

  /**
   * Merges groups until each has as much code as all share. So the shared code at most doubles the
   * work, and many large kernels with a small callee are still checked one by one.
   *
   * @param shared the routines that any link leads into
   */
  public static List<Group> merge(List<Group> singles, Collection<Routine> shared) {
    long sharedBytes = bytesOf(shared);
    if (sharedBytes * singles.size() < WORTH_MERGING) {
      return singles;
    }
    Map<Group, List<Routine>> alike = new LinkedHashMap<>();
    for (Group single : singles) {
      alike
          .computeIfAbsent(single.with(List.of()), unused -> new ArrayList<>())
          .addAll(single.routines);
    }
    List<Group> merged = new ArrayList<>();
    alike.forEach((kind, routines) -> kind.divide(routines, sharedBytes, merged));
    return merged;
  }

  private void divide(List<Routine> all, long bytesOfEach, List<Group> into) {
    for (int from = 0, to = 0; from < all.size(); from = to) {
      for (long bytes = 0; to < all.size() && bytes < bytesOfEach; to++) {
        bytes += bytesOf(List.of(all.get(to)));
      }
      into.add(with(all.subList(from, to)));
    }
  }

  /** The size of its routines' own code. */
  long bytes() {
    return bytesOf(routines);
  }

  private Group with(List<Routine> others) {
    return new Group(others, target, isCallable);
  }

  private static long bytesOf(Collection<Routine> routines) {
    long bytes = 0;
    for (Routine routine : routines) {
      bytes += routine.limit() - routine.entry();
    }
    return bytes;
  }
}
