package dev.wavesmith.job;

import dev.wavesmith.asm.Options;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.Source;
import org.jspecify.annotations.Nullable;

/** Says which GPU a job is for. A command may leave that to each input. */
public interface TargetChoice {
  /** The target to assemble a source for. */
  Target forSource(Source source, Options options);

  /** The target that code objects must suit, or null if any will do. */
  @Nullable Target forBinaries();

  /** One target for every input. */
  record Fixed(Target forBinaries) implements TargetChoice {
    @Override
    public Target forSource(Source source, Options options) {
      return forBinaries;
    }
  }
}
