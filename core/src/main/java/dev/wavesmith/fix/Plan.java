package dev.wavesmith.fix;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.wait.WaitRule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which findings to mend next, and where. */
final class Plan {
  /**
   * Each kind of repair can make some of the later kinds needless. A wait is a wait state, and an
   * edit of a macro, or one ahead of its instruction, covers more than the finding that asked.
   */
  private enum Turn {
    WIDE_WAITS,
    WAITS,
    WIDE_PAUSES,
    PAUSES
  }

  private final Stage stage;
  private final Map<Site, String> refused;
  private final Map<Turn, Map<Site, Repair>> turns = new EnumMap<>(Turn.class);

  /** The findings that should be mended and cannot, each with the reason. */
  final IdentityHashMap<Finding, String> left = new IdentityHashMap<>();

  /** Sorts the findings into repairs, but for those at the sites that were refused. */
  Plan(Stage stage, List<Finding> findings, Map<Site, String> refused) {
    this.stage = stage;
    this.refused = refused;
    Set<Item> waiting = new HashSet<>();
    for (Finding finding : findings) {
      if (stage.scope.covers(finding)) {
        Item item = stage.layout().at(finding.place());
        add(finding, item);
        if (isWait(finding)) {
          waiting.add(item);
        }
      }
    }
    // Where a flat load is waited for at all, it costs no instruction to allow for LDS.
    for (Finding finding : findings) {
      if (finding.rule().name().equals(WaitRule.FLAT_MAY_BE_LDS.label())
          && waiting.contains(stage.layout().at(finding.place()))) {
        add(finding, stage.layout().at(finding.place()));
      }
    }
  }

  private static boolean isWait(Finding finding) {
    return finding.edits().get(0) instanceof Edit.Await;
  }

  private void add(Finding finding, @Nullable Item item) {
    boolean isFixedInPlace = finding.edits().stream().anyMatch(Repair::isFixedInPlace);
    if (item == null
        || item.isPadding()
        || item.offset != finding.place().offset()
        || (isFixedInPlace && item.form == null)) {
      left.put(finding, "the instruction has no statement of its own");
      return;
    }
    Item cause =
        finding.related().isEmpty() ? null : stage.layout().at(finding.related().get(0).place());
    Placement placement =
        isFixedInPlace ? new Placement(item.site, item, item) : Placement.of(item, cause, stage);
    if (placement == null || !stage.mayEdit(placement.site())) {
      left.put(finding, "the place is in an included file, which --includes would edit");
    } else if (refused.containsKey(placement.site())) {
      left.put(finding, Objects.requireNonNull(refused.get(placement.site())));
    } else {
      boolean isWide =
          !placement.isDirect()
              || (item.clause != null && item.clause.next != item)
              || isShared(placement.site());
      Turn turn =
          isWait(finding)
              ? (isWide ? Turn.WIDE_WAITS : Turn.WAITS)
              : (isWide ? Turn.WIDE_PAUSES : Turn.PAUSES);
      turns
          .computeIfAbsent(turn, unused -> new LinkedHashMap<>())
          .computeIfAbsent(placement.site(), Repair::new)
          .add(placement, finding.edits());
    }
  }

  /** The repairs whose turn it is, with their splices; none if all is done. */
  List<Repair> next() throws Refusal {
    if (turns.isEmpty()) {
      return List.of();
    }
    List<Repair> repairs = new ArrayList<>(dueRepairs().values());
    Tightening tightening = new Tightening(stage);
    for (Repair repair : repairs) {
      tightening.apply(repair);
      repair.write(stage);
    }
    return repairs;
  }

  private Map<Site, Repair> dueRepairs() {
    Map<Site, Repair> wide = turns.getOrDefault(Turn.WIDE_WAITS, Map.of());
    if (wide.size() > 1 && wide.keySet().stream().anyMatch(this::isShared)) {
      Plan informed = new Plan(stage, Foresight.findings(stage, wide), refused);
      return informed.turns.getOrDefault(Turn.WIDE_WAITS, wide);
    }
    return turns.values().iterator().next();
  }

  private boolean isShared(Site site) {
    return stage.layout().copiesOf(site).size() > 1;
  }
}
