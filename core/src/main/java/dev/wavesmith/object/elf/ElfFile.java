package dev.wavesmith.object.elf;

import dev.wavesmith.source.InputError;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a 64-bit little-endian ELF file. Every offset, size and index is checked before it is
 * handed out; one that is wrong gives an {@link InputError}.
 */
public final class ElfFile {
  /** Names may share their bytes in a file, but no real one unpacks to this many times its size. */
  private static final long MAX_NAME_GROWTH = 64;

  private final byte[] data;
  private final List<ElfSection> sections = new ArrayList<>();

  private ElfFile(byte[] data) {
    this.data = data;
  }

  public static boolean isElf(byte[] data) {
    return data.length >= 4 && Bytes.word(data, 0) == ElfFormat.MAGIC;
  }

  /** Reads the headers of a file for any machine. The bytes are shared, not copied. */
  public static ElfFile read(byte[] data) {
    if (!isElf(data)) {
      throw new InputError("not an ELF file");
    }
    if (data.length < ElfFormat.HEADER_SIZE) {
      throw corrupt("the file ends within its header");
    }
    if (data[4] != 2 || data[5] != 1) {
      throw new InputError("only 64-bit little-endian ELF files are supported");
    }
    ElfFile file = new ElfFile(data);
    file.readSections();
    return file;
  }

  /** As {@link #read}, but refuses a file that is not for an AMD GPU. */
  public static ElfFile readAmdgpu(byte[] data) {
    ElfFile file = read(data);
    if (!file.isAmdgpu()) {
      throw new InputError("not an AMDGPU object: its ELF machine is " + file.field(18, 2));
    }
    return file;
  }

  public boolean isAmdgpu() {
    return field(18, 2) == ElfFormat.EM_AMDGPU;
  }

  /** What objdump calls this kind of file, for the GPU and for the hosts that drive one. */
  public String formatName() {
    return switch ((int) field(18, 2)) {
      case ElfFormat.EM_AMDGPU -> "elf64-amdgpu";
      case 21 -> "elf64-powerpcle";
      case 62 -> "elf64-x86-64";
      case 183 -> "elf64-littleaarch64";
      case 243 -> "elf64-littleriscv";
      default -> "elf64-unknown";
    };
  }

  public long entryAddress() {
    return field(24, 8);
  }

  public boolean isRelocatable() {
    return field(16, 2) == ElfFormat.ET_REL;
  }

  public ElfIdentity identity() {
    return new ElfIdentity(data[7] & 0xff, data[8] & 0xff, (int) field(48, 4));
  }

  /** The whole file, which the caller must not change. */
  public byte[] data() {
    return data;
  }

  /** All sections, with the null section at index 0. */
  public List<ElfSection> sections() {
    return sections;
  }

  public ElfSection section(int index) {
    if (index < 0 || index >= sections.size()) {
      throw corrupt("there is no section " + Integer.toUnsignedString(index));
    }
    return sections.get(index);
  }

  public @Nullable ElfSection sectionNamed(String name) {
    for (ElfSection section : sections) {
      if (section.name().equals(name)) {
        return section;
      }
    }
    return null;
  }

  public @Nullable ElfSection sectionOfType(int type) {
    for (ElfSection section : sections) {
      if (section.type() == type) {
        return section;
      }
    }
    return null;
  }

  /** A copy of a section's bytes; empty if it has none in the file. */
  public byte[] bytes(ElfSection section) {
    int start = (int) section.offset();
    return section.hasBytes()
        ? Arrays.copyOfRange(data, start, start + (int) section.size())
        : new byte[0];
  }

  /** The entries of the symbol table of a type, with the null symbol; empty if there is none. */
  public List<ElfSymbol> symbols(int tableType) {
    ElfSection table = sectionOfType(tableType);
    List<ElfSymbol> symbols = new ArrayList<>();
    if (table == null) {
      return symbols;
    }
    ElfSection names = section(table.link());
    long nameBytes = 0;
    int end = endOfEntries(table, ElfFormat.SYMBOL_SIZE);
    for (int at = (int) table.offset(); at < end; at += ElfFormat.SYMBOL_SIZE) {
      ElfSymbol symbol =
          new ElfSymbol(
              string(names, field(at, 4)),
              (int) field(at + 6, 2),
              field(at + 8, 8),
              field(at + 16, 8),
              data[at + 4] >> 4 & 0xf,
              data[at + 4] & 0xf,
              data[at + 5] & 3);
      if (symbol.isInSection() && symbol.section() >= sections.size()) {
        throw corrupt("the symbol '" + symbol.name() + "' is in a section that does not exist");
      }
      nameBytes = countName(nameBytes, symbol.name());
      symbols.add(symbol);
    }
    return symbols;
  }

  /** The entries of the full symbol table, or in a stripped file those of the dynamic one. */
  public List<ElfSymbol> fullestSymbols() {
    List<ElfSymbol> table = symbols(ElfFormat.SHT_SYMTAB);
    return table.isEmpty() ? symbols(ElfFormat.SHT_DYNSYM) : table;
  }

  /** The entries of a REL or RELA section; empty for any other. */
  public List<ElfRelocation> relocations(ElfSection section) {
    List<ElfRelocation> relocations = new ArrayList<>();
    boolean addends = section.type() == ElfFormat.SHT_RELA;
    if (!addends && section.type() != ElfFormat.SHT_REL) {
      return relocations;
    }
    int size = addends ? ElfFormat.RELA_SIZE : ElfFormat.REL_SIZE;
    ElfSection table = section(section.link());
    boolean hasSymbols =
        table.type() == ElfFormat.SHT_SYMTAB || table.type() == ElfFormat.SHT_DYNSYM;
    long symbols = hasSymbols ? table.size() / ElfFormat.SYMBOL_SIZE : 0;
    int end = endOfEntries(section, size);
    for (int at = (int) section.offset(); at < end; at += size) {
      long symbol = field(at + 12, 4);
      if (symbol != 0 && symbol >= symbols) {
        throw corrupt("a relocation in " + section.name() + " names a symbol that does not exist");
      }
      long addend = addends ? field(at + 16, 8) : 0;
      relocations.add(
          new ElfRelocation(field(at, 8), (int) field(at + 8, 4), (int) symbol, addend));
    }
    return relocations;
  }

  /** The error for a file whose structure is broken. */
  public static InputError corrupt(String reason) {
    return new InputError("truncated or corrupt ELF file: " + reason);
  }

  private void readSections() {
    long table = field(40, 8);
    int count = (int) field(60, 2);
    if (table == 0) {
      throw new InputError("ELF files without a section table are not supported");
    }
    if (field(58, 2) != ElfFormat.SECTION_HEADER_SIZE) {
      throw corrupt("its section headers have the wrong size");
    }
    if (!Bytes.fits(
        table, (long) Math.max(1, count) * ElfFormat.SECTION_HEADER_SIZE, data.length)) {
      throw corrupt("the section table goes past the end of the file");
    }
    if (count == 0) {
      throw new InputError("ELF files with extended section numbers are not supported");
    }
    int namesIndex = (int) field(62, 2);
    if (namesIndex >= count) {
      throw corrupt("the table of section names does not exist");
    }
    ElfSection names = readSection(namesIndex, null);
    long contentBytes = 0;
    long nameBytes = 0;
    for (int index = 0; index < count; index++) {
      ElfSection section = readSection(index, namesIndex == 0 ? null : names);
      contentBytes += section.hasBytes() ? section.size() : 0;
      if (contentBytes > data.length) {
        throw corrupt("its sections overlap");
      }
      nameBytes = countName(nameBytes, section.name());
      sections.add(section);
    }
  }

  private long countName(long bytesSoFar, String name) {
    if (bytesSoFar > MAX_NAME_GROWTH * data.length) {
      throw corrupt("its names are far longer than the file");
    }
    return bytesSoFar + name.length();
  }

  private ElfSection readSection(int index, @Nullable ElfSection names) {
    int at = (int) field(40, 8) + index * ElfFormat.SECTION_HEADER_SIZE;
    ElfSection section =
        new ElfSection(
            index,
            names == null ? "" : string(names, field(at, 4)),
            (int) field(at + 4, 4),
            field(at + 8, 8),
            field(at + 16, 8),
            field(at + 24, 8),
            field(at + 32, 8),
            (int) field(at + 40, 4),
            (int) field(at + 44, 4),
            field(at + 48, 8),
            field(at + 56, 8));
    if (section.hasBytes() && !Bytes.fits(section.offset(), section.size(), data.length)) {
      throw corrupt("section " + index + " goes past the end of the file");
    }
    if (!Bytes.fits(section.address(), section.size(), Long.MAX_VALUE)) {
      throw corrupt("section " + index + " goes past the end of memory");
    }
    if (section.alignment() < 0 || Long.bitCount(section.alignment()) > 1) {
      throw corrupt("the alignment of section " + index + " is not a power of two");
    }
    return section;
  }

  private static int endOfEntries(ElfSection table, int entrySize) {
    if (table.size() % entrySize != 0) {
      throw corrupt(table.name() + " ends within an entry");
    }
    return (int) (table.offset() + table.size());
  }

  private String string(ElfSection table, long offset) {
    if (table.type() == ElfFormat.SHT_STRTAB) {
      for (long end = offset; end < table.size(); end++) {
        if (data[(int) (table.offset() + end)] == 0) {
          int start = (int) (table.offset() + offset);
          return new String(data, start, (int) (end - offset), StandardCharsets.UTF_8);
        }
      }
    }
    throw corrupt("a name lies outside its string table");
  }

  private long field(int offset, int width) {
    return Bytes.get(data, offset, width);
  }
}
