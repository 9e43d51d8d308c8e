package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Element;
import dev.wavesmith.isa.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables of distances into the code. Nothing states the length of one, so it runs to the next
 * thing that is known to be something else, and counts only if all of it leads into the code.
 */
final class Tables {
  private static final int NO_OPERATION = 0xbf800000;
  private static final int CODE_END = 0xbf9f0000;

  private final Image image;
  private final Ledger firstRun;
  private final Set<Location> pointedTo = new HashSet<>();

  /** Learns from a run that followed no table where the code is, and where other data starts. */
  Tables(Image image, Ledger firstRun) {
    this.image = image;
    this.firstRun = firstRun;
    for (Step step : firstRun.steps) {
      // A load at a fixed offset may well read the middle of a table.
      if (step.terms().get(0).role() != Role.OFFSET) {
        pointedTo.add(step.to());
      }
    }
  }

  /**
   * A step for each entry; none if the table is not one of distances into the code.
   *
   * @param base what the entries are added to; null if each is added to its own address
   */
  List<Step> steps(@Nullable Address base, Element element) {
    Location table = element.table();
    Long boundary = image.boundaries(table.section()).higher(table.offset());
    long end = boundary == null ? Long.MAX_VALUE : boundary;
    List<Step> steps = new ArrayList<>();
    for (Location entry = table;
        entry.offset() < end && isPartOf(table, entry, element.size());
        entry = entry.plus(element.size())) {
      Address from = base != null ? base : Address.of(entry);
      Term term = Term.ofData(entry);
      Location to = Sums.destination(image, from.location(), image.valueOf(term));
      if (from.location().equals(to) && (!firstRun.isReached(from.location()) || base == null)) {
        continue; // A zero that leads to no instruction is padding.
      } else if (to == null || !image.isInCode(to) || !image.holds(to, 1) || to.offset() % 4 != 0) {
        return List.of();
      }
      steps.add(new Step(from, to, List.of(term)));
      if (to.section() == table.section() && to.offset() > entry.offset()) {
        end = Math.min(end, to.offset());
      }
    }
    return steps;
  }

  private boolean isPartOf(Location table, Location entry, int size) {
    if (!image.holds(entry, size) || firstRun.isReached(entry)) {
      return false;
    }
    int word = image.word(entry);
    return (entry.equals(table) || !pointedTo.contains(entry))
        && !(image.isInCode(entry) && (word == NO_OPERATION || word == CODE_END));
  }
}
