package dev.wavesmith.fix;

import dev.wavesmith.lift.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the stretches of code that must not grow, so that one try finds all repairs at fault. */
final class Objections {
  /** The repairs that add code and have no objection yet, by the places of all their expansions. */
  private final Map<Code, NavigableMap<Long, List<Repair>>> insertions = new HashMap<>();

  private final Map<Repair, String> reasons = new LinkedHashMap<>();
  private @Nullable String unexplained;

  Objections(Layout layout, List<Repair> repairs) {
    for (Repair repair : repairs) {
      for (Item at : repair.addsCode() ? repair.heads(layout) : List.<Item>of()) {
        in(at.code).computeIfAbsent((long) at.offset, offset -> new ArrayList<>(1)).add(repair);
      }
    }
  }

  private NavigableMap<Long, List<Repair>> in(Code code) {
    return insertions.computeIfAbsent(code, unused -> new TreeMap<>());
  }

  /** Objects to whatever is added at an offset from {@code low} to {@code high}. */
  void forbid(Code code, long low, long high, String reason) {
    Map<Long, List<Repair>> within = in(code).subMap(low, true, Math.max(low, high), true);
    within.values().forEach(repairs -> repairs.forEach(each -> reasons.putIfAbsent(each, reason)));
    within.clear();
  }

  /** The same for a fault that was seen, which padding may have caused from afar. */
  void blame(@Nullable Code code, long low, long high, String reason) {
    if (code != null) {
      forbid(code, low, high, reason);
    }
    unexplained = reason;
  }

  void raise() throws Refusal {
    if (!reasons.isEmpty()) {
      throw new Refusal(reasons);
    } else if (unexplained != null) {
      throw new Refusal(unexplained);
    }
  }

  /** The place of a statement in the input, for a reason. */
  static String where(Item item) {
    return item.inInput.start.original().toString();
  }
}
