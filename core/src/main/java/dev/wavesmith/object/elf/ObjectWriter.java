package dev.wavesmith.object.elf;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.ObjectModule;
import dev.wavesmith.mc.ObjectSection;
import dev.wavesmith.mc.ObjectSymbol;
import dev.wavesmith.mc.Relocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a relocatable file in llvm-mc's layout. The section table is the string table, then each
 * section between its group and its relocations, then the symbols. The file holds contents, groups,
 * symbols, relocations, strings and the section table, in that order.
 */
final class ObjectWriter {
  private static final int STRING_TABLE = 1;

  private final ObjectModule module;
  private final List<ObjectSection> sections;
  private final int[] indices;

  /** For each signature symbol, the index of its group and then those of the members. */
  private final Map<Integer, List<Integer>> groups = new LinkedHashMap<>();

  private final int symbolTable;
  private final ElfSection[] headers;
  private final StringTable strings;
  private final ByteSink out;

  private ObjectWriter(ObjectModule module) {
    this.module = module;
    sections = module.sections();
    indices = new int[sections.size()];
    symbolTable = numberSections();
    headers = new ElfSection[symbolTable + 1];
    List<String> names = names();
    strings = StringTable.sharingSuffixes(names);
    // An estimate, on the large side so that the bytes are not copied to grow.
    long size = 4096;
    for (ObjectSection section : sections) {
      size += section.alignment() + section.bytes().length;
      size += (long) ElfFormat.RELA_SIZE * section.relocations().size();
    }
    for (String name : names) {
      size += ElfFormat.SECTION_HEADER_SIZE + name.length();
    }
    out = new ByteSink((int) Math.min(size, Integer.MAX_VALUE / 2));
  }

  static byte[] write(ElfIdentity identity, ObjectModule module) {
    return new ObjectWriter(module).write(identity);
  }

  private int numberSections() {
    int next = STRING_TABLE + 1;
    for (int index = 0; index < indices.length; index++) {
      ObjectSection section = sections.get(index);
      List<Integer> group = groups.get(section.group());
      if (group == null) {
        group = new ArrayList<>();
        if (section.group() >= 0) {
          groups.put(section.group(), group);
          group.add(next++);
        }
      }
      indices[index] = next;
      group.add(next++);
      if (!section.relocations().isEmpty()) {
        group.add(next++);
      }
    }
    return next;
  }

  private List<String> names() {
    List<String> names = new ArrayList<>(List.of(".strtab", ".symtab"));
    if (!groups.isEmpty()) {
      names.add(".group");
    }
    for (ObjectSection section : sections) {
      names.add(section.name());
      if (!section.relocations().isEmpty()) {
        names.add(relocationsName(section));
      }
    }
    for (ObjectSymbol symbol : module.symbols()) {
      names.add(symbol.name());
    }
    return names;
  }

  private byte[] write(ElfIdentity identity) {
    int count = headers.length;
    ElfFormat.writeHeader(out, identity, ElfFormat.ET_REL, 0, 0, count, STRING_TABLE);
    writeContents(false);
    writeGroups();
    writeSymbols();
    for (int index = 0; index < indices.length; index++) {
      writeRelocations(sections.get(index), indices[index]);
    }
    writeContents(true);
    int start = out.size();
    out.bytes(strings.toBytes());
    addTable(STRING_TABLE, ".strtab", ElfFormat.SHT_STRTAB, 0, start, 0, 0, 1, 0);
    out.align(8).set(40, 8, out.size());
    out.padTo((long) out.size() + ElfFormat.SECTION_HEADER_SIZE);
    for (int index = 1; index < count; index++) {
      headers[index].writeTo(out, strings.offsetOf(headers[index].name()));
    }
    return out.toBytes();
  }

  /** The address-significance table holds symbol indices, so it comes after the symbols. */
  private void writeContents(boolean ofAddressTables) {
    for (int index = 0; index < indices.length; index++) {
      ObjectSection section = sections.get(index);
      if ((section.type() == Elf.SHT_LLVM_ADDRSIG) != ofAddressTables) {
        continue;
      }
      int linked = section.linkedSection() < 0 ? 0 : indices[section.linkedSection()];
      headers[indices[index]] =
          new ElfSection(
              indices[index],
              section.name(),
              section.type(),
              section.flags(),
              0,
              out.align(section.alignment()).size(),
              section.size(),
              ofAddressTables ? symbolTable : linked,
              0,
              section.alignment(),
              section.entrySize());
      if (section.type() != Elf.SHT_NOBITS) {
        out.bytes(section.bytes(), 0, (int) section.size());
      }
    }
  }

  private void writeGroups() {
    for (int index = 0; index < indices.length; index++) {
      ObjectSection section = sections.get(index);
      List<Integer> group = groups.remove(section.group());
      if (group == null) {
        continue;
      }
      int start = out.align(4).size();
      out.u32(section.comdat() ? ElfFormat.GRP_COMDAT : 0);
      for (int member : group.subList(1, group.size())) {
        out.u32(member);
      }
      int signature = section.group() + 1;
      addTable(group.get(0), ".group", ElfFormat.SHT_GROUP, 0, start, symbolTable, signature, 4, 4);
    }
  }

  private void writeSymbols() {
    int start = out.align(8).size();
    out.padTo((long) start + ElfFormat.SYMBOL_SIZE);
    int locals = 1;
    for (ObjectSymbol symbol : module.symbols()) {
      String name = symbol.name();
      new ElfSymbol(
              name,
              sectionOf(symbol),
              symbol.value(),
              symbol.size(),
              symbol.binding(),
              symbol.type(),
              symbol.visibility())
          .writeTo(out, strings.offsetOf(name));
      locals += symbol.binding() == Elf.STB_LOCAL ? 1 : 0;
    }
    int size = ElfFormat.SYMBOL_SIZE;
    addTable(symbolTable, ".symtab", ElfFormat.SHT_SYMTAB, 0, start, STRING_TABLE, locals, 8, size);
  }

  private void writeRelocations(ObjectSection section, int index) {
    if (section.relocations().isEmpty()) {
      return;
    }
    boolean addends = module.explicitAddends();
    int start = out.align(8).size();
    for (Relocation each : section.relocations()) {
      new ElfRelocation(each.offset(), each.type().number(), each.symbol() + 1, each.addend())
          .writeTo(out, addends);
    }
    addTable(
        index + 1,
        relocationsName(section),
        addends ? ElfFormat.SHT_RELA : ElfFormat.SHT_REL,
        section.group() < 0 ? ElfFormat.SHF_INFO_LINK : Elf.SHF_GROUP,
        start,
        symbolTable,
        index,
        8,
        addends ? ElfFormat.RELA_SIZE : ElfFormat.REL_SIZE);
  }

  /** Records the header of a table that was written from {@code start} up to here. */
  private void addTable(
      int index,
      String name,
      int type,
      long flags,
      int start,
      int link,
      int info,
      int alignment,
      int entrySize) {
    int size = out.size() - start;
    headers[index] =
        new ElfSection(index, name, type, flags, 0, start, size, link, info, alignment, entrySize);
  }

  private int sectionOf(ObjectSymbol symbol) {
    return switch (symbol.section()) {
      case ObjectSymbol.UNDEFINED -> ElfFormat.SHN_UNDEF;
      case ObjectSymbol.ABSOLUTE -> ElfFormat.SHN_ABS;
      case ObjectSymbol.COMMON -> ElfFormat.SHN_COMMON;
      case ObjectSymbol.LDS -> ElfFormat.SHN_AMDGPU_LDS;
      default -> indices[symbol.section()];
    };
  }

  private String relocationsName(ObjectSection section) {
    return (module.explicitAddends() ? ".rela" : ".rel") + section.name();
  }
}
