package dev.wavesmith.object.bundle;

import dev.wavesmith.object.elf.ElfFile;
import org.jspecify.annotations.Nullable;

/** The kinds of file that are a code object or may hold some. */
public enum Container {
  ELF("an ELF file"),
  BUNDLE("an offload bundle"),
  OFFLOAD_BINARY("an offload binary"),
  ARCHIVE("a static archive"),
  WINDOWS("a Windows program, library or object");

  private final String description;

  Container(String description) {
    this.description = description;
  }

  /** The kind of a file by its first bytes, or null for any other, such as assembly. */
  public static @Nullable Container of(byte[] data) {
    if (ElfFile.isElf(data)) {
      return ELF;
    } else if (OffloadBundles.isBundle(data)) {
      return BUNDLE;
    } else if (OffloadBinary.startsAt(data, 0)) {
      return OFFLOAD_BINARY;
    } else if (Archive.isArchive(data)) {
      return ARCHIVE;
    }
    return WindowsFile.isOne(data) ? WINDOWS : null;
  }

  public String description() {
    return description;
  }
}
