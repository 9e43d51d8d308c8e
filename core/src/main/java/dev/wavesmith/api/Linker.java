package dev.wavesmith.api;

import dev.wavesmith.job.BuildJob;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.List;

/**
 * Links relocatable objects into a code object, as {@code wavesmith asm} does when it is given
 * objects.
 *
 * <pre>{@code
 * Assembly result = Linker.of().link(List.of(kernels, library));
 * if (result instanceof Assembly.Success success) {
 *   Files.write(Path.of("all.hsaco"), success.codeObject().toBytes());
 * }
 * }</pre>
 *
 * <p>The objects come from {@link Assembler#assembleRelocatable} or a {@link CodeObjectReader}.
 */
public final class Linker {
  private final Limits limits;

  private Linker(Limits limits) {
    this.limits = limits;
  }

  /** A linker with the usual limits. The objects say what the target is. */
  public static Linker of() {
    return new Linker(Limits.DEFAULT);
  }

  /** A copy with other limits on a section's bytes, and on nested metadata. */
  public Linker withLimits(long maxBytes, int maxNesting) {
    return new Linker(new Limits(maxBytes, maxNesting, limits.maxExpandedLines()));
  }

  /**
   * Links the objects in this order. It is a failure if their targets differ, if a symbol is
   * defined twice, or if one is linked already.
   *
   * @throws IllegalArgumentException if the list is empty
   */
  public Assembly link(List<CodeObject> objects) {
    if (objects.isEmpty()) {
      throw new IllegalArgumentException("there is no object to link");
    }
    Diagnostics diagnostics = new Diagnostics();
    BuildJob job = new BuildJob(limits, diagnostics);
    byte[] bytes = null;
    try {
      for (CodeObject object : objects) {
        job.addObject(object.asInput(), null);
      }
      bytes = job.link();
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    return Assembler.result(objects.get(0).name(), bytes, limits, diagnostics);
  }
}
