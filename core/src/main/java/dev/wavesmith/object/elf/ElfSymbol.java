package dev.wavesmith.object.elf;

/**
 * A symbol as it stands in a file's table.
 *
 * @param section an index in the section table, or one of the SHN constants of {@link ElfFormat}
 */
public record ElfSymbol(
    String name, int section, long value, long size, int binding, int type, int visibility) {

  /** Whether the symbol is defined in a section, not undefined, absolute or common. */
  public boolean isInSection() {
    return section != ElfFormat.SHN_UNDEF && section < ElfFormat.SHN_LORESERVE;
  }

  /** Appends the entry; {@code nameOffset} is the name's place in the string table. */
  public void writeTo(ByteSink out, int nameOffset) {
    out.u32(nameOffset).u8(binding << 4 | type).u8(visibility).u16(section).u64(value).u64(size);
  }
}
