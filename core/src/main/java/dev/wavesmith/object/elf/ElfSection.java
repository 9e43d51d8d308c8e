package dev.wavesmith.object.elf;

import dev.wavesmith.mc.Elf;

/** A section header as it stands in a file, with its name and its index in the table. */
public record ElfSection(
    int index,
    String name,
    int type,
    long flags,
    long address,
    long offset,
    long size,
    int link,
    int info,
    long alignment,
    long entrySize) {

  public boolean isLoaded() {
    return (flags & Elf.SHF_ALLOC) != 0;
  }

  public boolean isCode() {
    return (flags & Elf.SHF_EXECINSTR) != 0;
  }

  /** Whether the section takes room in the file. */
  public boolean hasBytes() {
    return type != Elf.SHT_NOBITS && type != ElfFormat.SHT_NULL;
  }

  /** Appends the header; {@code nameOffset} is the name's place in the table of section names. */
  public void writeTo(ByteSink out, int nameOffset) {
    out.u32(nameOffset).u32(type).u64(flags).u64(address).u64(offset).u64(size);
    out.u32(link).u32(info).u64(alignment).u64(entrySize);
  }
}
