package dev.wavesmith.object.elf;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.ObjectModule;
import dev.wavesmith.mc.ObjectSection;
import dev.wavesmith.mc.ObjectSymbol;
import dev.wavesmith.mc.Relocation;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns a relocatable file back into the module that it was written from. */
final class ObjectReader {
  private final ElfFile file;
  private final List<ElfSymbol> symbols;

  /** For each section of the file, its index in the module, or -1 for a table. */
  private final int[] indices;

  private final int[] signatures;
  private final boolean[] comdat;
  private final List<List<Relocation>> relocations = new ArrayList<>();
  private boolean explicitAddends = true;

  private ObjectReader(ElfFile file) {
    this.file = file;
    symbols = file.symbols(ElfFormat.SHT_SYMTAB);
    indices = new int[file.sections().size()];
    signatures = new int[indices.length];
    comdat = new boolean[indices.length];
    Arrays.fill(signatures, -1);
    int next = 0;
    for (ElfSection section : file.sections()) {
      indices[section.index()] = section.index() == 0 || isTable(section) ? -1 : next++;
      relocations.add(new ArrayList<>());
    }
  }

  static ObjectModule read(ElfFile file) {
    if (!file.isRelocatable()) {
      throw new InputError("not a relocatable object: it is linked already");
    }
    return new ObjectReader(file).module();
  }

  private static boolean isTable(ElfSection section) {
    return switch (section.type()) {
      case ElfFormat.SHT_NULL,
          ElfFormat.SHT_SYMTAB,
          ElfFormat.SHT_RELA,
          ElfFormat.SHT_REL,
          ElfFormat.SHT_GROUP ->
          true;
      // An excluded table holds strings for the linker, and not the file's own names.
      case ElfFormat.SHT_STRTAB -> (section.flags() & Elf.SHF_EXCLUDE) == 0;
      default -> false;
    };
  }

  private ObjectModule module() {
    for (ElfSection section : file.sections()) {
      if (section.type() == ElfFormat.SHT_GROUP) {
        readGroup(section);
      } else {
        readRelocations(section);
      }
    }
    List<ObjectSection> sections = new ArrayList<>();
    for (ElfSection section : file.sections()) {
      if (indices[section.index()] >= 0) {
        sections.add(convert(section));
      }
    }
    List<ObjectSymbol> converted = new ArrayList<>();
    for (int index = 1; index < symbols.size(); index++) {
      converted.add(convert(symbols.get(index)));
    }
    return new ObjectModule(sections, converted, explicitAddends);
  }

  private void readGroup(ElfSection group) {
    byte[] words = file.bytes(group);
    if (words.length < 4 || group.info() < 1 || group.info() >= symbols.size()) {
      throw ElfFile.corrupt("a section group has no flags or no signature");
    }
    for (int at = 4; at + 4 <= words.length; at += 4) {
      int member = file.section(Bytes.word(words, at)).index();
      signatures[member] = group.info() - 1;
      comdat[member] = (Bytes.word(words, 0) & ElfFormat.GRP_COMDAT) != 0;
    }
  }

  private void readRelocations(ElfSection table) {
    for (ElfRelocation entry : file.relocations(table)) {
      ElfSection section = file.section(table.info());
      RelocationType type = RelocationType.withNumber(entry.type());
      if (type == null) {
        throw new InputError("unknown relocation type " + entry.type() + " in " + table.name());
      }
      if (!section.hasBytes()
          || !Bytes.fits(entry.offset(), type.size(), section.size())
          || entry.symbol() >= Math.max(1, symbols.size())) {
        throw ElfFile.corrupt("a relocation in " + table.name() + " is out of bounds");
      }
      long addend = entry.addend();
      if (table.type() == ElfFormat.SHT_REL) {
        explicitAddends = false;
        int spare = Long.SIZE - Byte.SIZE * type.size();
        int at = (int) (section.offset() + entry.offset());
        addend = Bytes.get(file.data(), at, type.size()) << spare >> spare;
      }
      relocations
          .get(section.index())
          .add(new Relocation(entry.offset(), type, entry.symbol() - 1, addend));
    }
  }

  private ObjectSection convert(ElfSection section) {
    if ((section.flags() & ElfFormat.SHF_COMPRESSED) != 0) {
      throw new InputError("the compressed section " + section.name() + " is not supported");
    }
    int index = section.index();
    boolean linked = (section.flags() & Elf.SHF_LINK_ORDER) != 0;
    return new ObjectSection(
        section.name(),
        section.type(),
        section.flags(),
        Math.max(1, section.alignment()),
        section.entrySize(),
        file.bytes(section),
        section.size(),
        relocations.get(index),
        signatures[index],
        comdat[index],
        linked ? indices[file.section(section.link()).index()] : -1);
  }

  private ObjectSymbol convert(ElfSymbol symbol) {
    int section =
        switch (symbol.section()) {
          case ElfFormat.SHN_UNDEF -> ObjectSymbol.UNDEFINED;
          case ElfFormat.SHN_ABS -> ObjectSymbol.ABSOLUTE;
          case ElfFormat.SHN_COMMON -> ObjectSymbol.COMMON;
          case ElfFormat.SHN_AMDGPU_LDS -> ObjectSymbol.LDS;
          default -> contentsIndex(symbol);
        };
    return new ObjectSymbol(
        symbol.name(),
        section,
        symbol.value(),
        symbol.size(),
        symbol.binding(),
        symbol.type(),
        symbol.visibility());
  }

  private int contentsIndex(ElfSymbol symbol) {
    ElfSection section = file.section(symbol.section());
    if (section.type() == ElfFormat.SHT_GROUP) {
      // A group's signature that is defined nowhere else is placed in the group itself.
      return ObjectSymbol.UNDEFINED;
    }
    if (indices[section.index()] < 0) {
      throw ElfFile.corrupt("the symbol '" + symbol.name() + "' is defined in a table");
    }
    return indices[section.index()];
  }
}
