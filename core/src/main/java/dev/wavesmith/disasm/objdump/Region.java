package dev.wavesmith.disasm.objdump;

import dev.wavesmith.disasm.objdump.SymbolIndex.Mark;
import dev.wavesmith.object.elf.ElfSection;
import java.util.List;
import java.util.NavigableMap;

/**
 * The bytes of a section from one symbol up to the next. Each is listed on its own.
 *
 * @param marks all the symbols at the start
 * @param shown those of them that get a heading
 * @param relocations the section's lines of relocations, by offset
 */
record Region(
    ElfSection section,
    long start,
    long end,
    List<Mark> marks,
    List<Mark> shown,
    boolean opensSection,
    NavigableMap<Long, String> relocations) {}
