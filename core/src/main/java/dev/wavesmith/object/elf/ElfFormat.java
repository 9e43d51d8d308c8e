package dev.wavesmith.object.elf;

import dev.wavesmith.source.InputError;

/** The numbers of the ELF format that only its files have, and the file header. */
public final class ElfFormat {
  public static final int HEADER_SIZE = 64;
  public static final int SECTION_HEADER_SIZE = 64;
  public static final int PROGRAM_HEADER_SIZE = 56;
  public static final int SYMBOL_SIZE = 24;
  public static final int RELA_SIZE = 24;
  public static final int REL_SIZE = 16;

  public static final int ET_REL = 1;
  public static final int ET_DYN = 3;
  public static final int EM_AMDGPU = 224;

  public static final int SHT_NULL = 0;
  public static final int SHT_SYMTAB = 2;
  public static final int SHT_STRTAB = 3;
  public static final int SHT_RELA = 4;
  public static final int SHT_HASH = 5;
  public static final int SHT_DYNAMIC = 6;
  public static final int SHT_REL = 9;
  public static final int SHT_DYNSYM = 11;
  public static final int SHT_GROUP = 17;
  public static final int SHT_GNU_HASH = 0x6ffffff6;

  public static final long SHF_INFO_LINK = 0x40;
  public static final long SHF_COMPRESSED = 0x800;
  public static final int GRP_COMDAT = 1;

  public static final int SHN_UNDEF = 0;
  public static final int SHN_LORESERVE = 0xff00;
  public static final int SHN_AMDGPU_LDS = 0xff00;
  public static final int SHN_ABS = 0xfff1;
  public static final int SHN_COMMON = 0xfff2;

  /** The first four bytes, as a little-endian word. */
  static final int MAGIC = 0x464c457f;

  private ElfFormat() {}

  /** Appends a file header; the program headers, if any, follow it directly. */
  public static void writeHeader(
      ByteSink out,
      ElfIdentity identity,
      int type,
      int segments,
      long sectionTable,
      int sections,
      int sectionNames) {
    if (sections >= SHN_LORESERVE) {
      throw new InputError("more than " + (SHN_LORESERVE - 1) + " sections are not supported");
    }
    out.u32(MAGIC).u8(2).u8(1).u8(1).u8(identity.osAbi()).u8(identity.abiVersion()).padTo(16);
    out.u16(type).u16(EM_AMDGPU).u32(1).u64(0).u64(segments == 0 ? 0 : HEADER_SIZE);
    out.u64(sectionTable).u32(identity.flags()).u16(HEADER_SIZE);
    out.u16(segments == 0 ? 0 : PROGRAM_HEADER_SIZE).u16(segments);
    out.u16(SECTION_HEADER_SIZE).u16(sections).u16(sectionNames);
  }
}
