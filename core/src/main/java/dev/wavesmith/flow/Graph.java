package dev.wavesmith.flow;

import java.util.List;

/** A control flow graph. */
public interface Graph<B extends Block<B>> {
  /** The blocks in the order of the code, which starts with the entry. */
  List<B> blocks();

  int blockNumberLimit();
}
