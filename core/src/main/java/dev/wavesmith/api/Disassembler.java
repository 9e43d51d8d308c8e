package dev.wavesmith.api;

import dev.wavesmith.disasm.lossless.Disassembled;
import dev.wavesmith.job.DisasmJob;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects and code objects into assembly that an {@link Assembler} turns back into them, as
 * {@code wavesmith disasm} does.
 *
 * <pre>{@code
 * Disassembly result = Disassembler.ofAnyTarget().disassemble(Files.readAllBytes(file));
 * if (result instanceof Disassembly.Success success) {
 *   success.listings().forEach(listing -> System.out.print(listing.text()));
 * }
 * }</pre>
 *
 * <p>It also finds code objects in offload bundles and in host libraries.
 */
public final class Disassembler {
  private final @Nullable Target target;
  private final Limits limits;

  private Disassembler(@Nullable Target target, Limits limits) {
    this.target = target;
    this.limits = limits;
  }

  /** A disassembler for every code object in its input. */
  public static Disassembler ofAnyTarget() {
    return new Disassembler(null, Limits.DEFAULT);
  }

  /** A disassembler that picks the code objects for one GPU, and for its settings if it has any. */
  public static Disassembler of(Target target) {
    return new Disassembler(Objects.requireNonNull(target), Limits.DEFAULT);
  }

  /** A copy with other limits on a section's or a bundle's bytes, and on nested metadata. */
  public Disassembler withLimits(long maxBytes, int maxNesting) {
    return new Disassembler(target, new Limits(maxBytes, maxNesting, limits.maxExpandedLines()));
  }

  /** Disassembles an object or a code object. */
  public Disassembly disassemble(CodeObject codeObject) {
    return disassemble(codeObject.bytes);
  }

  /** Disassembles the contents of a file. */
  public Disassembly disassemble(byte[] file) {
    Diagnostics diagnostics = new Diagnostics();
    try {
      List<Disassembly.Listing> listings = new ArrayList<>();
      DisasmJob job = new DisasmJob(file, Dialect.DEFAULT, limits);
      for (DisasmJob.Entry entry : choose(job)) {
        Disassembled result = job.disassemble(entry, diagnostics);
        String text = new String(result.text(), StandardCharsets.UTF_8);
        listings.add(new Disassembly.Listing(new Target(result.target()), text));
      }
      return new Disassembly.Success(listings, Diagnostic.listOf(diagnostics));
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
      return new Disassembly.Failure(Diagnostic.listOf(diagnostics));
    }
  }

  private List<DisasmJob.Entry> choose(DisasmJob job) {
    List<DisasmJob.Entry> chosen = job.entries(target == null ? null : target.internal);
    if (chosen.isEmpty()) {
      List<String> present = job.entries(null).stream().map(DisasmJob.Entry::gpu).toList();
      throw new InputError(
          "no code object fits " + target + "; it holds " + String.join(", ", present));
    }
    return chosen;
  }
}
