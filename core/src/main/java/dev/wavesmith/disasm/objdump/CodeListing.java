package dev.wavesmith.disasm.objdump;

import dev.wavesmith.disasm.objdump.SymbolIndex.Mark;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfRelocation;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Divides the sections of a file into regions at their symbols, and lists the chosen ones. */
public final class CodeListing {
  private final ElfFile file;
  private final Selection selection;
  private final SymbolIndex symbols;
  private final List<Region> regions = new ArrayList<>();
  private final Set<String> missing;

  /** The sections that may hold relocations to show, by the index of the one they apply to. */
  private final Map<Integer, List<ElfSection>> tablesByTarget = new HashMap<>();

  public CodeListing(ElfFile file, Selection selection) {
    this.file = file;
    this.selection = selection;
    this.symbols = new SymbolIndex(file);
    this.missing = new LinkedHashSet<>(selection.symbols());
    for (ElfSection table : file.sections()) {
      if (selection.relocations() && !table.isLoaded()) {
        tablesByTarget.computeIfAbsent(table.info(), unused -> new ArrayList<>()).add(table);
      }
    }
    for (ElfSection section : file.sections()) {
      boolean wanted =
          !selection.sections().isEmpty()
              || selection.allSections()
              || (section.isCode() && section.hasBytes());
      if (wanted && section.index() > 0 && section.size() > 0 && selection.includes(section)) {
        divide(section);
      }
    }
  }

  /** The symbols that were asked for and not found. */
  public Set<String> missingSymbols() {
    return missing;
  }

  public void print(Target target, int codeObjectVersion, Dialect dialect, OutputStream out)
      throws IOException {
    Batches batches = new Batches(regions, out);
    // Labels are numbered through the whole file, which takes one thread.
    int threads = selection.labelBranches() ? 1 : Runtime.getRuntime().availableProcessors();
    List<RegionPrinter> printers = new ArrayList<>();
    do {
      printers.add(new RegionPrinter(file, selection, symbols, target, codeObjectVersion, dialect));
    } while (printers.size() < Math.min(threads, batches.count()));
    batches.printWith(printers);
  }

  private void divide(ElfSection section) {
    List<Mark> marks = symbols.open(section);
    NavigableMap<Long, String> relocations = relocationLines(section);
    long sectionEnd = section.address() + section.size();
    boolean first = true;
    for (int from = 0, to; from < marks.size(); from = to) {
      long start = marks.get(from).address;
      to = from + 1;
      while (to < marks.size() && marks.get(to).address == start) {
        to++;
      }
      List<Mark> shown = shownOf(marks.subList(from, to));
      long end = to < marks.size() ? unsignedMin(marks.get(to).address, sectionEnd) : sectionEnd;
      end = unsignedMin(end, selection.stopAddress());
      if (shown.isEmpty()
          || start < section.address()
          || start >= end
          || Long.compareUnsigned(end, selection.startAddress()) <= 0) {
        continue;
      }
      long base = section.address();
      regions.add(
          new Region(
              section,
              start - base,
              end - base,
              marks.subList(from, to),
              shown,
              first,
              relocations));
      first = false;
    }
  }

  private List<Mark> shownOf(List<Mark> here) {
    if (selection.symbols().isEmpty()) {
      return selection.allSymbols() ? here : here.subList(here.size() - 1, here.size());
    }
    List<Mark> shown = new ArrayList<>();
    for (Mark mark : here) {
      if (selection.symbols().contains(mark.name)) {
        shown.add(mark);
        missing.remove(mark.name);
      }
    }
    return selection.allSymbols() && !shown.isEmpty() ? here : shown;
  }

  private NavigableMap<Long, String> relocationLines(ElfSection section) {
    NavigableMap<Long, String> lines = new TreeMap<>();
    for (ElfSection table : tablesByTarget.getOrDefault(section.index(), List.of())) {
      List<ElfRelocation> entries = file.relocations(table);
      List<ElfSymbol> all = entries.isEmpty() ? List.of() : file.symbols(ElfFormat.SHT_SYMTAB);
      for (ElfRelocation entry : entries) {
        long offset = entry.offset() - (file.isRelocatable() ? 0 : section.address());
        TextBuffer line = new TextBuffer().append(lines.getOrDefault(offset, "")).append("\t\t");
        if (selection.leadingAddress()) {
          line.hex(section.address() + offset, 16).append(":  ");
        }
        line.append(Tables.typeOf(entry)).append('\t').append(Tables.valueOf(file, entry, all));
        lines.put(offset, line.append('\n').toString());
      }
    }
    return lines;
  }

  private static long unsignedMin(long first, long second) {
    return Long.compareUnsigned(first, second) < 0 ? first : second;
  }
}
