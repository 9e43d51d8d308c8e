package dev.wavesmith.object.elf;

/**
 * A relocation as it stands in a file.
 *
 * @param symbol an index in the symbol table, in which 0 is no symbol
 * @param addend zero where the section has no addends
 */
public record ElfRelocation(long offset, int type, int symbol, long addend) {
  public void writeTo(ByteSink out, boolean withAddend) {
    out.u64(offset).u32(type).u32(symbol);
    if (withAddend) {
      out.u64(addend);
    }
  }
}
