package dev.wavesmith.job;

import dev.wavesmith.disasm.lossless.Disassembled;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.bundle.CodeObjects;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the code objects in a file, and turns them into assembly that rebuilds them. */
public final class DisasmJob {
  /**
   * One code object of the file.
   *
   * @param number its place among all of them, from 0
   * @param member the archive's member that holds it; empty outside an archive
   */
  public record Entry(int number, String member, ElfFile file) {
    /** Its GPU and settings, as {@code -mcpu} takes them. */
    public String gpu() {
      return CodeObjects.describe(file);
    }

    public int size() {
      return file.data().length;
    }
  }

  private final List<CodeObjects.Found> found;
  private final Dialect dialect;
  private final Limits limits;

  public DisasmJob(byte[] file, Dialect dialect, Limits limits) {
    this.found = CodeObjects.in(file, limits);
    this.dialect = dialect;
    this.limits = limits;
  }

  /** The code objects that suit a target, or with none, all of them. */
  public List<Entry> entries(@Nullable Target wanted) {
    List<Entry> entries = new ArrayList<>();
    for (int number = 0; number < found.size(); number++) {
      CodeObjects.Found each = found.get(number);
      if (wanted == null || CodeObjects.suits(each.file(), wanted)) {
        entries.add(new Entry(number, each.member(), each.file()));
      }
    }
    return entries;
  }

  public Disassembled disassemble(Entry entry, Diagnostics diagnostics) {
    return Disassembled.of(entry.file(), limits, new StrictAssembler(dialect, limits), diagnostics);
  }
}
