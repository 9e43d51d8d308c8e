package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfRelocation;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.source.InputError;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a program of a linked file, by undoing the linker's work. Its tables are left out, but they
 * fix the order of the declarations: that of {@code .dynstr}, with the hidden symbols that have GOT
 * entries in between.
 */
final class ImageLoader {
  private static final Set<Integer> TABLE_TYPES =
      Set.of(
          ElfFormat.SHT_NULL,
          ElfFormat.SHT_SYMTAB,
          ElfFormat.SHT_STRTAB,
          ElfFormat.SHT_RELA,
          ElfFormat.SHT_REL,
          ElfFormat.SHT_HASH,
          ElfFormat.SHT_DYNAMIC,
          ElfFormat.SHT_DYNSYM,
          ElfFormat.SHT_GNU_HASH);

  private static final String GOT = ".got";
  private static final String RELRO_PADDING = ".relro_padding";
  private static final Set<String> MADE_AGAIN = Set.of(GOT, RELRO_PADDING, Program.GOT_KEEPER);
  private static final int POINTER_SIZE = 8;

  private final ElfFile file;
  private final Program program;
  private final Map<Integer, Area> areas = new HashMap<>();
  private final Map<Integer, Name> dynamicNames = new HashMap<>();
  private final List<Name> exported = new ArrayList<>();
  private final Map<Name, Integer> exportOrder = new HashMap<>();

  /** What each entry of the GOT holds, by its address. */
  private final TreeMap<Long, Reference> got = new TreeMap<>();

  private ImageLoader(ElfFile file) {
    this.file = file;
    this.program = new Program(file);
  }

  static Program load(ElfFile file) {
    ImageLoader loader = new ImageLoader(file);
    loader.addAreas();
    loader.addExportedNames();
    loader.addLocalNames();
    loader.addPointers();
    loader.orderDeclarations();
    return loader.program;
  }

  private void addAreas() {
    program.lacksRelroPadding = file.sectionNamed(RELRO_PADDING) == null;
    Set<Integer> withExports = new HashSet<>();
    for (ElfSymbol symbol : file.symbols(ElfFormat.SHT_DYNSYM)) {
      withExports.add(symbol.section());
    }
    for (ElfSection section : file.sections()) {
      String name = section.name();
      boolean needed = section.isLoaded() || withExports.contains(section.index());
      if (TABLE_TYPES.contains(section.type()) || MADE_AGAIN.contains(name)) {
        continue;
      }
      if (!needed && name.startsWith(".debug")) {
        // The addresses in it are plain numbers now, which an edit would make wrong.
        program.omittedSections.add(name);
        program.losesDebugInformation = true;
      } else if (needed || section.size() > 0) {
        // The pieces are merged already, and must stay where they are.
        long flags = section.flags() & (Elf.SHF_ALLOC | Elf.SHF_WRITE | Elf.SHF_EXECINSTR);
        Area area =
            new Area(
                section.index(),
                name,
                section.type(),
                flags,
                section.alignment(),
                0,
                section.address(),
                section.size(),
                file.bytes(section));
        areas.put(section.index(), area);
        program.add(area);
      }
    }
  }

  private void addExportedNames() {
    List<ElfSymbol> symbols = file.symbols(ElfFormat.SHT_DYNSYM);
    for (int index = 1; index < symbols.size(); index++) {
      Name name = add(symbols.get(index));
      if (name != null) {
        dynamicNames.put(index, name);
        exported.add(name);
      }
    }
    ElfSection table = file.sectionOfType(ElfFormat.SHT_DYNSYM);
    byte[] strings = table == null ? new byte[0] : file.bytes(file.section(table.link()));
    Map<String, Integer> positions = new HashMap<>();
    for (String string : new String(strings, StandardCharsets.UTF_8).split("\0", -1)) {
      positions.putIfAbsent(string, positions.size());
    }
    exported.sort(Comparator.comparingInt(name -> positions.getOrDefault(name.name, 0)));
    for (Name name : exported) {
      exportOrder.put(name, exportOrder.size());
    }
  }

  private void addLocalNames() {
    for (ElfSymbol symbol : file.symbols(ElfFormat.SHT_SYMTAB)) {
      boolean known = symbol.binding() != Elf.STB_LOCAL && program.named(symbol.name()) != null;
      Name name = known || symbol.section() == ElfFormat.SHN_UNDEF ? null : add(symbol);
      if (name != null) {
        name.binding = Elf.STB_LOCAL;
      }
    }
  }

  private @Nullable Name add(ElfSymbol symbol) {
    Area area = areas.get(symbol.section());
    if (symbol.name().isEmpty()
        || symbol.type() == Elf.STT_SECTION
        || symbol.type() == Elf.STT_FILE
        || (symbol.isInSection() && area == null)) {
      return null;
    }
    return program.add(symbol, area, symbol.value() - (area == null ? 0 : area.address));
  }

  private void addPointers() {
    ElfSection table = file.sectionNamed(GOT);
    byte[] entries = table == null ? new byte[0] : file.bytes(table);
    for (int at = 0; table != null && at + POINTER_SIZE <= entries.length; at += POINTER_SIZE) {
      long constant = Bytes.get(entries, at, POINTER_SIZE);
      got.put(table.address() + at, new Reference(RelocationType.ABS64, null, null, constant));
    }
    for (ElfSection section : file.sections()) {
      for (ElfRelocation relocation :
          section.isLoaded() ? file.relocations(section) : List.<ElfRelocation>of()) {
        Reference pointer = pointer(relocation);
        Area area = program.areaAt(relocation.offset());
        if (got.containsKey(relocation.offset())) {
          got.put(relocation.offset(), pointer);
        } else if (area != null
            && Bytes.fits(relocation.offset() - area.address, POINTER_SIZE, area.bytes.length)) {
          area.refer(relocation.offset() - area.address, pointer);
        } else {
          throw ElfFile.corrupt("a dynamic relocation lies outside the data");
        }
      }
    }
  }

  private Reference pointer(ElfRelocation relocation) {
    Name name = dynamicNames.get(relocation.symbol());
    Area area = program.areaAt(relocation.addend());
    if (relocation.type() == RelocationType.ABS64.number() && name != null) {
      return new Reference(RelocationType.ABS64, name, null, relocation.addend());
    }
    if (relocation.type() == RelocationType.RELATIVE64.number() && area != null) {
      return new Reference(RelocationType.ABS64, null, area, relocation.addend() - area.address);
    }
    throw new InputError("dynamic relocations of type " + relocation.type() + " are not supported");
  }

  private void orderDeclarations() {
    Map<Long, Integer> bounds = new HashMap<>();
    int bound = exported.size();
    for (Map.Entry<Long, Reference> entry : got.descendingMap().entrySet()) {
      bounds.put(entry.getKey(), bound);
      bound = exportOrder.getOrDefault(entry.getValue().name(), bound);
    }
    int next = 0;
    for (Map.Entry<Long, Reference> entry : got.entrySet()) {
      Name name = entry.getValue().name();
      if (name == null) {
        name = ownerOfEntry(entry.getValue(), next, bounds.getOrDefault(entry.getKey(), 0));
      }
      while (next <= exportOrder.getOrDefault(name, -1)) {
        program.declarations.add(exported.get(next++));
      }
      program.declarations.add(name);
      program.gotEntries.put(entry.getKey(), name);
      program.unusedGotEntries.add(name);
    }
    program.declarations.addAll(exported);
  }

  /**
   * The symbol for a GOT entry that the linker resolved: a protected one whose place among the
   * exported ones is in the given range, or a hidden one, or else a hidden one made up for it.
   */
  private Name ownerOfEntry(Reference value, int from, int to) {
    Area area = value.area();
    Area.Spot spot = area == null ? null : area.spots.get(value.addend());
    for (Name name : spot == null ? List.<Name>of() : spot.names) {
      int order = exportOrder.getOrDefault(name, -1);
      if (order >= from && order < to && !name.isPreemptible()) {
        return name;
      }
      if (name.binding == Elf.STB_LOCAL && name.symbol.visibility() == Elf.STV_HIDDEN) {
        name.binding = Elf.STB_GLOBAL;
        return name;
      }
    }
    int section = area == null ? ElfFormat.SHN_ABS : 1;
    ElfSymbol madeUp =
        new ElfSymbol("got_target", section, value.addend(), 0, Elf.STB_GLOBAL, 0, Elf.STV_HIDDEN);
    return program.add(madeUp, area, value.addend());
  }
}
