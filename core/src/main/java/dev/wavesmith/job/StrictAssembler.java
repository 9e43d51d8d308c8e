package dev.wavesmith.job;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.disasm.lossless.Reassembler;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lends the disassembler the assembler of {@code wavesmith asm}, with no access to files. */
public final class StrictAssembler implements Reassembler, Host {
  private final Dialect dialect;
  private final Limits limits;

  public StrictAssembler(Dialect dialect, Limits limits) {
    this.dialect = dialect;
    this.limits = limits;
  }

  @Override
  public @Nullable ObjectFile assemble(Source source, Target target, Diagnostics diagnostics) {
    Options options =
        new Options(
            dialect, limits, Strictness.STRICT, ElfIdentity.NEWEST_VERSION, Map.of(), this, false);
    return Assembly.toObject(source, target, options, diagnostics);
  }

  @Override
  public @Nullable File find(String name, String includer) {
    return null;
  }

  @Override
  public void print(String line) {
    throw new IllegalStateException("a disassembly has no .print");
  }
}
