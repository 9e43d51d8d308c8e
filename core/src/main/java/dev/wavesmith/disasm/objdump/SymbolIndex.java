package dev.wavesmith.disasm.objdump;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The symbols of each section in address order, for naming the places in a listing. */
final class SymbolIndex {
  /** A named address. */
  static final class Mark implements Comparable<Mark> {
    final long address;
    final String name;
    final byte[] text;
    final int type;

    Mark(long address, String name, int type) {
      this.address = address;
      this.name = name;
      this.text = name.getBytes(StandardCharsets.UTF_8);
      this.type = type;
    }

    @Override
    public int compareTo(Mark other) {
      int order = Long.compareUnsigned(address, other.address);
      order = order != 0 ? order : name.compareTo(other.name);
      return order != 0 ? order : Integer.compare(type, other.type);
    }
  }

  private final ElfFile file;
  private final List<List<Mark>> bySection = new ArrayList<>();
  private final List<Mark> absolute = new ArrayList<>();

  SymbolIndex(ElfFile file) {
    this.file = file;
    for (int index = 0; index < file.sections().size(); index++) {
      bySection.add(new ArrayList<>());
    }
    if (!add(file.symbols(ElfFormat.SHT_SYMTAB))) {
      add(file.symbols(ElfFormat.SHT_DYNSYM));
    }
    for (List<Mark> marks : bySection) {
      Collections.sort(marks);
    }
    Collections.sort(absolute);
  }

  /** Returns whether any of the symbols is in a section. */
  private boolean add(List<ElfSymbol> symbols) {
    boolean placed = false;
    for (ElfSymbol symbol : symbols) {
      if (symbol.name().isEmpty() || symbol.type() == Elf.STT_SECTION) {
        continue;
      }
      if (symbol.isInSection()) {
        long base = file.isRelocatable() ? file.section(symbol.section()).address() : 0;
        bySection
            .get(symbol.section())
            .add(new Mark(base + symbol.value(), symbol.name(), symbol.type()));
        placed = true;
      } else if (symbol.type() != Elf.STT_FILE) {
        absolute.add(new Mark(symbol.value(), symbol.name(), symbol.type()));
      }
    }
    return placed;
  }

  /** The marks of a section; the section's own name stands in if none is at its start. */
  List<Mark> open(ElfSection section) {
    List<Mark> marks = bySection.get(section.index());
    int after = firstAfter(marks, section.address());
    if (after == 0 || marks.get(after - 1).address != section.address()) {
      int type = section.isCode() ? Elf.STT_FUNC : Elf.STT_OBJECT;
      marks.add(after, new Mark(section.address(), section.name(), type));
    }
    return marks;
  }

  /** The first plain label at exactly this address. */
  @Nullable Mark labelAt(ElfSection section, long address) {
    List<Mark> marks = bySection.get(section.index());
    Mark found = null;
    for (int index = firstAfter(marks, address) - 1;
        index >= 0 && marks.get(index).address == address;
        index--) {
      found = marks.get(index).type == Elf.STT_NOTYPE ? marks.get(index) : found;
    }
    return found;
  }

  /** The mark by which to describe the destination of a branch in {@code from}. */
  @Nullable Mark nearest(ElfSection from, long address) {
    ElfSection home = from;
    if (!file.isRelocatable() && Long.compareUnsigned(address - from.address(), from.size()) >= 0) {
      home = file.section(0);
      for (ElfSection section : file.sections()) {
        boolean before = Long.compareUnsigned(section.address(), address) <= 0;
        home = before && section.address() > home.address() ? section : home;
      }
    }
    Mark mark = last(bySection.get(home.index()), address);
    return mark != null ? mark : last(absolute, address);
  }

  private static @Nullable Mark last(List<Mark> marks, long address) {
    int after = firstAfter(marks, address);
    return after == 0 ? null : marks.get(after - 1);
  }

  private static int firstAfter(List<Mark> marks, long address) {
    int low = 0;
    int high = marks.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Long.compareUnsigned(marks.get(middle).address, address) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
