package dev.wavesmith.job;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.disasm.ByteListing;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Source;
import org.jspecify.annotations.Nullable;

/** What llvm-mc does with one source. Unlike a {@link BuildJob}, it can give text. */
public record McJob(Source source, Target target, Options options, Diagnostics diagnostics) {
  /** A relocatable object, or null after errors. */
  public byte @Nullable [] toObject() {
    ObjectFile object = Assembly.toObject(source, target, options, diagnostics);
    return object == null ? null : object.toBytes();
  }

  /** Prints the statements that assemble. */
  public void assemble(TextOutput text) {
    Assembly.toText(source, text, options, diagnostics);
  }

  /** Prints the instructions in a list of bytes, and says whether that succeeded. */
  public boolean disassemble(boolean isHexadecimal, TextOutput text) {
    return ByteListing.disassemble(source, isHexadecimal, text, options.dialect(), diagnostics);
  }
}
