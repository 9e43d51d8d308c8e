package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.RelocationType;
import org.jspecify.annotations.Nullable;

/** A relocation. Its value is the addend plus a name, plus the start of an area, or on its own. */
record Reference(RelocationType type, @Nullable Name name, @Nullable Area area, long addend) {
  /** The area that it points into, if that is in this file. */
  @Nullable Area home() {
    return name != null ? name.area : area;
  }

  /** Where it points in its {@link #home}. */
  long offset() {
    return name != null ? name.offset + addend : addend;
  }

  Reference plus(long more) {
    return new Reference(type, name, area, addend + more);
  }
}
