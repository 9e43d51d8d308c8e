package dev.wavesmith.mc;

import org.jspecify.annotations.Nullable;

/**
 * A run of bytes whose offsets from each other are final. It may end in a {@link Gap}, whose size
 * only layout can tell; most sections have none and are one fragment.
 */
final class Fragment {
  static final byte[] EMPTY = {};

  final Section section;
  byte[] bytes = EMPTY;
  int size;

  /** The size when {@link #bytes} last grew. */
  int counted;

  @Nullable Gap gap;

  /** The next fragment of the subsection. */
  @Nullable Fragment next;

  /** In the first fragment of a subsection: the one being filled. */
  Fragment last = this;

  /** Whether {@link #address} is known: from the start for a section's first bytes. */
  boolean placed;

  long address;

  Fragment(Section section) {
    this.section = section;
  }

  /** Writes the low {@code count} bytes of {@code value}, least significant first. */
  static void put(byte[] bytes, int at, long value, int count) {
    for (int index = 0; index < count; index++) {
      bytes[at + index] = (byte) (value >>> (8 * index));
    }
  }
}
