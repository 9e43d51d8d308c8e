package dev.wavesmith.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The cycles of a graph, as a forest. An outermost cycle is a largest set of blocks that all lead
 * to each other. Its children are the cycles that are left when its header is taken out.
 *
 * <p>Headers are tried from the last to the first, so that inner cycles are found first. Each
 * gathers, by a walk backwards, the blocks below it that lead back to it.
 */
public final class Cycles<B extends Block<B>> {
  private final Order<B> order;
  private final List<@Nullable Cycle<B>> innermost;
  private final List<Cycle<B>> all = new ArrayList<>();

  private Cycles(Order<B> order, @Nullable Dominators<B> dominators) {
    this.order = order;
    innermost = new ArrayList<>(Collections.nCopies(order.graph().blockNumberLimit(), null));
    List<B> blocks = order.blocks();
    Deque<B> due = new ArrayDeque<>();
    for (int i = blocks.size() - 1; i >= 0; i--) {
      B header = blocks.get(i);
      for (B source : order.before(header)) {
        if (dominators == null
            ? order.isAncestor(header, source)
            : dominators.dominates(header, source)) {
          due.add(source);
        }
      }
      if (!due.isEmpty()) {
        all.add(gather(new Cycle<>(header), due));
      }
    }
    Collections.reverse(all);
    for (Cycle<B> cycle : all) {
      cycle.depth = cycle.parent == null ? 1 : cycle.parent.depth + 1;
      if (cycle.parent != null) {
        cycle.parent.children.add(cycle);
      }
    }
    for (B block : blocks) {
      for (Cycle<B> cycle = innermost(block); cycle != null; cycle = cycle.parent) {
        cycle.blocks.add(block);
      }
    }
  }

  /** All cycles, those with several entries included. */
  public static <B extends Block<B>> Cycles<B> of(Order<B> order) {
    return new Cycles<>(order, null);
  }

  /** Only the natural loops: those that an edge closes whose end dominates its start. */
  public static <B extends Block<B>> Cycles<B> loopsOf(Dominators<B> dominators) {
    return new Cycles<>(dominators.order(), dominators);
  }

  private Cycle<B> gather(Cycle<B> cycle, Deque<B> due) {
    innermost.set(cycle.header().number(), cycle);
    while (!due.isEmpty()) {
      B block = due.pop();
      Cycle<B> known = innermost(block);
      if (known == null) {
        innermost.set(block.number(), cycle);
        walkBack(block, cycle, due);
        continue;
      }
      Cycle<B> inner = outermostSoFar(known);
      if (inner != cycle) {
        inner.parent = inner.shortcut = cycle;
        for (B entry : inner.entries) {
          walkBack(entry, cycle, due);
        }
      }
    }
    return cycle;
  }

  private void walkBack(B block, Cycle<B> cycle, Deque<B> due) {
    boolean isEntry = false;
    for (B source : order.before(block)) {
      if (order.isAncestor(cycle.header(), source)) {
        due.add(source);
      } else {
        isEntry |= order.contains(source);
      }
    }
    if (isEntry) {
      cycle.entries.add(block);
    }
  }

  private Cycle<B> outermostSoFar(Cycle<B> inner) {
    Cycle<B> outer = inner;
    while (outer.shortcut != null) {
      outer.shortcut = Objects.requireNonNullElse(outer.shortcut.shortcut, outer.shortcut);
      outer = outer.shortcut;
    }
    return outer;
  }

  /** Every cycle, in the order of the headers, and so each before those inside it. */
  public List<Cycle<B>> all() {
    return Collections.unmodifiableList(all);
  }

  /** The smallest cycle that holds the block, or null. */
  public @Nullable Cycle<B> innermost(B block) {
    return innermost.get(block.number());
  }

  /** How many cycles hold the block. */
  public int depth(B block) {
    Cycle<B> cycle = innermost(block);
    return cycle == null ? 0 : cycle.depth;
  }

  /** The only block that now enters a loop, if it leads nowhere else. */
  public @Nullable B preheader(Cycle<B> cycle) {
    B entering = null;
    for (B source : order.before(cycle.header())) {
      if (!cycle.contains(innermost(source))) {
        if (entering != null && entering != source) {
          return null;
        }
        entering = source;
      }
    }
    return entering != null && cycle.isReducible() && order.after(entering).size() == 1
        ? entering
        : null;
  }

  /** Forgets a block that has left the graph. The next block takes the place of a header. */
  public void remove(B block) {
    for (Cycle<B> cycle = innermost(block); cycle != null; cycle = cycle.parent) {
      cycle.blocks.remove(block);
      if (!cycle.blocks.isEmpty()) {
        cycle.entries.remove(block);
        cycle.entries.remove(cycle.blocks.get(0));
        cycle.entries.add(0, cycle.blocks.get(0));
      }
    }
    innermost.set(block.number(), null);
  }
}
