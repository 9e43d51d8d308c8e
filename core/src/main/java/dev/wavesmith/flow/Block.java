package dev.wavesmith.flow;

import java.util.List;

/** A node of a {@link Graph}. Each edge is listed at both of its ends. */
public interface Block<B extends Block<B>> {
  /** An index for side tables, below {@link Graph#blockNumberLimit}. It is not the position. */
  int number();

  List<B> successors();

  List<B> predecessors();
}
