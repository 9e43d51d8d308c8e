package dev.wavesmith.machine;

import java.util.Locale;

/** How strongly a memory access is ordered, weakest first. */
public enum AtomicOrdering {
  NOT_ATOMIC,
  UNORDERED,
  MONOTONIC,
  ACQUIRE,
  RELEASE,
  ACQ_REL,
  SEQ_CST;

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean acquires() {
    return this == ACQUIRE || this == ACQ_REL || this == SEQ_CST;
  }

  public boolean releases() {
    return this == RELEASE || this == ACQ_REL || this == SEQ_CST;
  }

  /** The weakest ordering that gives the guarantees of both. */
  public AtomicOrdering merge(AtomicOrdering other) {
    if ((this == ACQUIRE && other == RELEASE) || (this == RELEASE && other == ACQUIRE)) {
      return ACQ_REL;
    }
    return compareTo(other) >= 0 ? this : other;
  }
}
