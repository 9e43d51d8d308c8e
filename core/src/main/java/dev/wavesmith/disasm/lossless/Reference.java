package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.RelocationType;
import org.jspecify.annotations.Nullable;

/** A relocation. Its value is the addend plus a name, plus the start of an area, or on its own. */
record Reference(RelocationType type, @Nullable Name name, @Nullable Area area, long addend) {
  Reference plus(long more) {
    return new Reference(type, name, area, addend + more);
  }
}
