package dev.wavesmith.disasm.objdump;

import dev.wavesmith.object.elf.ElfSection;
import java.util.Set;

/**
 * What to disassemble, and how.
 *
 * @param sections the names of the sections to show; empty for the usual ones
 * @param symbols the names of the symbols to show; empty for all
 * @param allSections whether sections of data are decoded too
 */
public record Selection(
    Set<String> sections,
    Set<String> symbols,
    long startAddress,
    long stopAddress,
    boolean allSections,
    boolean relocations,
    boolean keepZeros,
    boolean labelBranches,
    boolean allSymbols,
    boolean leadingAddress) {

  /** Whether a section passes the filter by name. */
  public boolean includes(ElfSection section) {
    return sections.isEmpty() || sections.contains(section.name());
  }
}
