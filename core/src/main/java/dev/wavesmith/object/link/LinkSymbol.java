package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfSymbol;
import org.jspecify.annotations.Nullable;

/** A symbol of the code object. Every object that names a global one shares it. */
final class LinkSymbol {
  /** Where a symbol is defined. */
  enum Place {
    NOWHERE,
    COMMON,
    CHUNK,
    /** The end of the chunk's whole output section. */
    SECTION_END,
    ABSOLUTE,
    LDS
  }

  final String name;
  Place place = Place.NOWHERE;
  @Nullable Chunk chunk;

  /** The offset in the chunk, the absolute value, or the alignment of a common symbol. */
  long value;

  long size;
  int binding;
  int type;
  int visibility;

  /** The object that defines the symbol, for messages. */
  String origin = "";

  boolean needsGotEntry;
  long gotOffset;
  int dynamicIndex;

  LinkSymbol(String name) {
    this.name = name;
  }

  boolean isDefined() {
    return place != Place.NOWHERE;
  }

  /** Whether the loader sees the symbol. */
  boolean isExported() {
    return binding != Elf.STB_LOCAL
        && (visibility == Elf.STV_DEFAULT || visibility == Elf.STV_PROTECTED);
  }

  /** Whether the loader, and not the linker, has the last word on its address. */
  boolean isPreemptible() {
    return binding != Elf.STB_LOCAL && visibility == Elf.STV_DEFAULT;
  }

  /** Whether its address stays the same wherever the code object is loaded. */
  boolean isAbsolute() {
    return chunk == null;
  }

  long address(long addend) {
    if (chunk == null) {
      return (isDefined() ? value : 0) + addend;
    }
    if (place == Place.SECTION_END) {
      return chunk.output().address + chunk.output().size + addend;
    }
    // The addend of a section's own symbol selects the piece of a merged section.
    return type == Elf.STT_SECTION
        ? chunk.addressOf(value + addend)
        : chunk.addressOf(value) + addend;
  }

  ElfSymbol toElf() {
    int special = isDefined() ? ElfFormat.SHN_ABS : ElfFormat.SHN_UNDEF;
    return new ElfSymbol(
        name,
        chunk == null ? special : chunk.output().index,
        address(0),
        isDefined() ? size : 0,
        isExported() ? binding : Elf.STB_LOCAL,
        type,
        visibility);
  }
}
