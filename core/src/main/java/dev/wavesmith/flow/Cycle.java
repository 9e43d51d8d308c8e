package dev.wavesmith.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks that all lead to each other. One that can be entered only at its header is a loop. */
public final class Cycle<B extends Block<B>> {
  final List<B> entries = new ArrayList<>(1);
  final List<B> blocks = new ArrayList<>();
  final List<Cycle<B>> children = new ArrayList<>(0);
  @Nullable Cycle<B> parent;
  int depth;

  /** While cycles are being found: one further out, on the way to the outermost. */
  @Nullable Cycle<B> shortcut;

  Cycle(B header) {
    entries.add(header);
  }

  /** The entry that the search came to first. */
  public B header() {
    return entries.get(0);
  }

  /** The blocks that an edge from outside leads to, the header first. */
  public List<B> entries() {
    return Collections.unmodifiableList(entries);
  }

  public boolean isReducible() {
    return entries.size() == 1;
  }

  /** The blocks in reverse post order, those of inner cycles included. */
  public List<B> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  public @Nullable Cycle<B> parent() {
    return parent;
  }

  /** The cycles just inside this one, in the order of their headers. */
  public List<Cycle<B>> children() {
    return Collections.unmodifiableList(children);
  }

  /** How many cycles its header is in; 1 for an outermost cycle. */
  public int depth() {
    return depth;
  }

  /** Whether the other cycle is this one or lies inside it. */
  public boolean contains(@Nullable Cycle<B> other) {
    Cycle<B> inner = other;
    while (inner != null && inner.depth > depth) {
      inner = inner.parent;
    }
    return inner == this;
  }
}
