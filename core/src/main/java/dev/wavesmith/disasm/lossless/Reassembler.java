package dev.wavesmith.disasm.lossless;

import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Source;
import org.jspecify.annotations.Nullable;

/** The assembler that the text is meant for. The disassembler tries its own output on it. */
public interface Reassembler {
  /** The object, or null after adding errors. */
  @Nullable ObjectFile assemble(Source source, Target target, Diagnostics diagnostics);
}
