package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import org.jspecify.annotations.Nullable;

/** A cache in front of {@link PhysicalRegister#ofPacked}, for one thread. */
final class Registers {
  private static final int BITS = 12;

  private final int[] keys = new int[1 << BITS];
  private final @Nullable PhysicalRegister[] values = new PhysicalRegister[1 << BITS];

  /** The register, or null if it passes the end of its file. */
  @Nullable PhysicalRegister of(int packed) {
    int bucket = (packed * 0x9e3779b1) >>> (Integer.SIZE - BITS);
    if (keys[bucket] != packed) {
      keys[bucket] = packed;
      values[bucket] = PhysicalRegister.ofPacked(packed);
    }
    return values[bucket];
  }
}
