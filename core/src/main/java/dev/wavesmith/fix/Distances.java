package dev.wavesmith.fix;

import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Step;
import dev.wavesmith.disasm.scalar.Term;
import dev.wavesmith.disasm.scalar.Value;
import dev.wavesmith.lift.Routine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All in a source that depends on where its instructions are, and how each can be corrected. */
final class Distances {
  final List<Distance> all = new ArrayList<>();
  final Addresses addresses;

  private final Layout layout;
  private final Set<Item> entered = new HashSet<>();

  Distances(Layout layout) {
    this.layout = layout;
    Map<Integer, BitSet> instructions = new TreeMap<>();
    for (Item item : layout.items()) {
      BitSet starts =
          instructions.computeIfAbsent(item.code.section().index(), own -> new BitSet());
      starts.set(item.offset, item.form != null);
    }
    addresses = Addresses.of(layout.reader(), instructions);
    for (Step step : addresses.steps()) {
      all.add(new Distance(step, termToCorrect(step), 0));
      enter(layout.at(step.to()));
    }
    addresses.upperHalves().forEach(this::addUpperHalf);
    for (Routine routine : layout.program.routines()) {
      enter(layout.at(routine.code(), routine.entry()));
    }
  }

  /** Of a literal and a small number, the literal is the one that stands for a distance. */
  private Term termToCorrect(Step step) {
    Term best = step.terms().get(0);
    for (Term term : step.terms()) {
      best = fitness(term) >= fitness(best) ? term : best;
    }
    return best;
  }

  private int fitness(Term term) {
    Item holder = layout.at(term.holder());
    if (holder == null || holder.form == null || addresses.isShared(term)) {
      return 0;
    }
    return layout.reader().isLiteral(term) ? 2 : 1;
  }

  /** An insertion changes no sign, so the high half matters only where it repeats a relocation. */
  private void addUpperHalf(Term term, Step low) {
    Step upper = new Step(low.from(), low.to(), List.of(term));
    Location own =
        upper.measure(layout.reader(), UnaryOperator.identity(), UnaryOperator.identity());
    if (layout.reader().valueOf(term) instanceof Value.Displacement
        && own != null
        && own.section() == low.to().section()) {
      all.add(new Distance(upper, term, own.offset() - low.to().offset()));
    }
  }

  private void enter(@Nullable Item item) {
    if (item != null) {
      entered.add(item);
    }
  }

  /** Whether execution can come to an item by other ways than from the one before. */
  boolean isEntered(Item item) {
    return entered.contains(item);
  }
}
