package dev.wavesmith.job;

import dev.wavesmith.asm.Options;
import dev.wavesmith.fix.Mended;
import dev.wavesmith.fix.Mender;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.fix.text.Change;
import dev.wavesmith.fix.text.Drafts;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.InputError;

/** Mends sources one after another. Each sees the files as the earlier ones have left them. */
public final class FixJob {
  private final TargetChoice targets;
  private final Drafts drafts;
  private final Options options;
  private final Scope scope;

  public FixJob(TargetChoice targets, Options options, Scope scope) {
    this.targets = targets;
    this.drafts = new Drafts(options.host());
    this.options = options.withHost(drafts);
    this.scope = scope;
  }

  /** Mends one source, and writes nothing. */
  public Mended mend(Input input) {
    if (input.isBinary()) {
      throw new InputError(
          input.name() + " is not assembly; run disasm, mend its text, and run asm");
    }
    Target target = targets.forSource(input.source(), options);
    Mended mended = Mender.mend(drafts.latest(input.file()), target, options, scope);
    for (Change change : mended.changes()) {
      drafts.add(change);
    }
    return mended;
  }
}
