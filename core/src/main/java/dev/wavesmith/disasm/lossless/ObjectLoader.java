package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.ObjectModule;
import dev.wavesmith.mc.ObjectSection;
import dev.wavesmith.mc.ObjectSymbol;
import dev.wavesmith.mc.Relocation;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.object.elf.ObjectFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a program of a relocatable object. */
final class ObjectLoader {
  private final ObjectModule module;
  private final List<ElfSymbol> symbols;
  private final Program program;
  private final List<Area> areas = new ArrayList<>();
  private final @Nullable Name[] names;

  private ObjectLoader(ElfFile file) {
    module = ObjectFile.read("", file.data()).module();
    symbols = file.symbols(ElfFormat.SHT_SYMTAB);
    program = new Program(file);
    names = new Name[module.symbols().size()];
  }

  static Program load(ElfFile file) {
    ObjectLoader loader = new ObjectLoader(file);
    loader.addAreas(file);
    // Where names clash, it is the local symbol that gives way.
    loader.addNames(false);
    loader.addNames(true);
    loader.addReferences();
    loader.addSectionArguments();
    return loader.program;
  }

  private void addAreas(ElfFile file) {
    int index = 0;
    for (ObjectSection section : module.sections()) {
      // The module has the sections of the file in their order, but for the tables.
      do {
        index++;
      } while (file.section(index).type() != section.type());
      Area area =
          new Area(
              index,
              section.name(),
              section.type(),
              section.flags(),
              section.alignment(),
              section.entrySize(),
              0,
              section.size(),
              section.bytes());
      areas.add(area);
      if (section.type() == Elf.SHT_LLVM_ADDRSIG) {
        // It is only a hint to the linker, and it holds indices that do not survive.
        program.omittedSections.add(section.name());
      } else {
        program.add(area);
      }
    }
  }

  private void addNames(boolean local) {
    for (int index = 0; index < names.length; index++) {
      ObjectSymbol symbol = module.symbols().get(index);
      if ((symbol.binding() == Elf.STB_LOCAL) == local
          && symbol.type() != Elf.STT_SECTION
          && symbol.type() != Elf.STT_FILE
          && !symbol.name().isEmpty()) {
        Area area = symbol.section() < 0 ? null : areas.get(symbol.section());
        Name name = program.add(symbols.get(index + 1), area, symbol.value());
        names[index] = name;
        if (!local) {
          program.declarations.add(name);
        }
      }
    }
  }

  private void addReferences() {
    for (int index = 0; index < areas.size(); index++) {
      for (Relocation relocation : module.sections().get(index).relocations()) {
        Name name = relocation.symbol() < 0 ? null : names[relocation.symbol()];
        Area area = null;
        long addend = relocation.addend();
        if (name == null && relocation.symbol() >= 0) {
          ObjectSymbol symbol = module.symbols().get(relocation.symbol());
          area = symbol.section() < 0 ? null : areas.get(symbol.section());
          addend += symbol.value();
        }
        areas
            .get(index)
            .refer(relocation.offset(), new Reference(relocation.type(), name, area, addend));
      }
    }
  }

  private void addSectionArguments() {
    Set<String> seen = new HashSet<>();
    for (int index = 0; index < areas.size(); index++) {
      ObjectSection section = module.sections().get(index);
      String arguments = "";
      if ((section.flags() & Elf.SHF_LINK_ORDER) != 0) {
        int linked = section.linkedSection();
        arguments += "," + (linked < 0 ? "0" : program.label(areas.get(linked), 0));
      }
      if (section.group() >= 0) {
        Name signature = names[section.group()];
        arguments += "," + (signature == null ? Name.quoted(section.name()) : signature.text());
        arguments += section.comdat() ? ",comdat" : "";
      }
      boolean repeated = !seen.add(section.name() + arguments);
      areas.get(index).extraArguments = repeated ? arguments + ",unique," + index : arguments;
    }
  }
}
