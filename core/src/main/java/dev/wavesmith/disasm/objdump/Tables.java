package dev.wavesmith.disasm.objdump;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfRelocation;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.source.TextBuffer;
import java.util.List;

/** Prints a file's sections, symbols, relocations and raw contents. */
public final class Tables {
  private static final String RELOCATION_HEADING =
      "OFFSET           TYPE                     VALUE\n";
  private static final List<String> VISIBILITIES =
      List.of("", " .internal", " .hidden", " .protected");
  private static final int SHORTEST_NAME_COLUMN = 13;
  private static final int BYTES_PER_LINE = 16;

  private final ElfFile file;
  private final Selection selection;
  private final TextBuffer out;

  public Tables(ElfFile file, Selection selection, TextBuffer out) {
    this.file = file;
    this.selection = selection;
    this.out = out;
  }

  public void sectionHeaders() {
    int width = SHORTEST_NAME_COLUMN;
    for (ElfSection section : file.sections()) {
      width = Math.max(width, selection.includes(section) ? section.name().length() : 0);
    }
    out.append("\nSections:\nIdx ");
    padded("Name", width).append(" Size     VMA              Type\n");
    for (ElfSection section : file.sections()) {
      if (selection.includes(section)) {
        String index = Integer.toString(section.index());
        out.repeat(' ', Math.max(0, 3 - index.length())).append(index).append(' ');
        padded(section.name(), width).append(' ').hex(section.size(), 8).append(' ');
        out.hex(section.address(), 16).append(' ').append(kindOf(section)).append('\n');
      }
    }
  }

  private static String kindOf(ElfSection section) {
    boolean writable = (section.flags() & Elf.SHF_WRITE) != 0;
    String kind = section.isCode() ? ", TEXT" : "";
    if (section.type() == Elf.SHT_NOBITS && (section.isLoaded() || writable)) {
      kind += ", BSS";
    } else if (section.isLoaded() && !section.isCode()) {
      kind += ", DATA";
    }
    kind += section.name().startsWith(".debug") ? ", DEBUG" : "";
    return kind.isEmpty() ? kind : kind.substring(2);
  }

  public void symbols(boolean dynamic) {
    out.append(dynamic ? "\nDYNAMIC SYMBOL TABLE:\n" : "\nSYMBOL TABLE:\n");
    List<ElfSymbol> symbols = file.symbols(dynamic ? ElfFormat.SHT_DYNSYM : ElfFormat.SHT_SYMTAB);
    for (int index = 1; index < symbols.size(); index++) {
      symbol(symbols.get(index), dynamic);
    }
  }

  private void symbol(ElfSymbol symbol, boolean dynamic) {
    boolean common = symbol.section() == ElfFormat.SHN_COMMON;
    boolean weak = symbol.binding() == Elf.STB_WEAK;
    boolean absolute = symbol.section() == ElfFormat.SHN_ABS;
    long address = common ? symbol.size() : symbol.value();
    if (!isInRange(address)) {
      return;
    }
    char scope = symbol.binding() == Elf.STB_LOCAL ? 'l' : 'g';
    scope = (symbol.isInSection() || absolute) && !weak ? scope : ' ';
    int type = symbol.type();
    out.hex(address, 16).append(' ').append(symbol.binding() == Elf.STB_GNU_UNIQUE ? 'u' : scope);
    out.append(weak ? 'w' : ' ').append("  ").append(type == Elf.STT_AMDGPU_HSA_KERNEL ? 'i' : ' ');
    out.append(dynamic ? 'D' : type == Elf.STT_SECTION || type == Elf.STT_FILE ? 'd' : ' ');
    out.append(type <= Elf.STT_FILE ? " OF f".charAt(type) : ' ').append(' ');
    if (symbol.isInSection()) {
      out.append(file.section(symbol.section()).name());
    } else {
      out.append(absolute ? "*ABS*" : common ? "*COM*" : "*UND*");
    }
    out.append('\t').hex(common ? symbol.value() : symbol.size(), 16);
    out.append(VISIBILITIES.get(symbol.visibility())).append(' ');
    out.append(nameOf(file, symbol)).append('\n');
  }

  public void relocations() {
    List<ElfSymbol> symbols = file.symbols(ElfFormat.SHT_SYMTAB);
    for (ElfSection table : file.sections()) {
      List<ElfRelocation> relocations = table.isLoaded() ? List.of() : file.relocations(table);
      if (!relocations.isEmpty() && selection.includes(table)) {
        out.append("\nRELOCATION RECORDS FOR [").append(file.section(table.info()).name());
        relocationRows(out.append("]:\n" + RELOCATION_HEADING), relocations, symbols);
      }
    }
  }

  public void dynamicRelocations() {
    List<ElfSymbol> symbols = file.symbols(ElfFormat.SHT_DYNSYM);
    String heading = "\nDYNAMIC RELOCATION RECORDS\n" + RELOCATION_HEADING;
    for (ElfSection table : file.sections()) {
      List<ElfRelocation> relocations = table.isLoaded() ? file.relocations(table) : List.of();
      if (!relocations.isEmpty()) {
        relocationRows(out.append(heading), relocations, symbols);
        heading = "";
      }
    }
  }

  private void relocationRows(
      TextBuffer rows, List<ElfRelocation> relocations, List<ElfSymbol> symbols) {
    for (ElfRelocation relocation : relocations) {
      if (isInRange(relocation.offset())) {
        rows.hex(relocation.offset(), 16).append(' ');
        padded(typeOf(relocation), 24).append(' ');
        rows.append(valueOf(file, relocation, symbols)).append('\n');
      }
    }
  }

  static String typeOf(ElfRelocation relocation) {
    RelocationType type = RelocationType.withNumber(relocation.type());
    return type == null ? "Unknown" : type.elfName();
  }

  static String valueOf(ElfFile file, ElfRelocation relocation, List<ElfSymbol> symbols) {
    if (relocation.symbol() >= Math.max(1, symbols.size())) {
      throw ElfFile.corrupt("a relocation refers to the wrong symbol table");
    }
    String name =
        relocation.symbol() == 0 ? "*ABS*" : nameOf(file, symbols.get(relocation.symbol()));
    long addend = relocation.addend();
    return addend == 0
        ? name
        : name + (addend < 0 ? "-0x" : "+0x") + Long.toHexString(Math.abs(addend));
  }

  private static String nameOf(ElfFile file, ElfSymbol symbol) {
    boolean ofSection = symbol.type() == Elf.STT_SECTION && symbol.isInSection();
    return ofSection ? file.section(symbol.section()).name() : symbol.name();
  }

  public void contents() {
    for (ElfSection section : file.sections()) {
      if (section.index() == 0 || section.size() == 0 || !selection.includes(section)) {
        continue;
      }
      out.append("Contents of section ").append(section.name()).append(":\n");
      if (!section.hasBytes()) {
        out.append("<skipping contents of bss section at [").hex(section.address(), 4);
        out.append(", ").hex(section.address() + section.size(), 4).append(")>\n");
      }
      byte[] bytes = file.bytes(section);
      for (int start = 0; start < bytes.length; start += BYTES_PER_LINE) {
        out.append(' ').hex(section.address() + start, 4);
        contentsLine(bytes, start);
      }
    }
  }

  private void contentsLine(byte[] bytes, int start) {
    for (int at = start; at < start + BYTES_PER_LINE; at++) {
      out.append(at % 4 == 0 ? " " : "");
      if (at < bytes.length) {
        out.hex(bytes[at] & 0xff, 2);
      } else {
        out.append("  ");
      }
    }
    out.append("  ");
    for (int at = start; at < Math.min(bytes.length, start + BYTES_PER_LINE); at++) {
      out.append(printable(bytes[at]));
    }
    out.append('\n');
  }

  static char printable(byte value) {
    return value >= ' ' && value <= '~' ? (char) value : '.';
  }

  private boolean isInRange(long address) {
    return Long.compareUnsigned(address, selection.startAddress()) >= 0
        && Long.compareUnsigned(address, selection.stopAddress()) <= 0;
  }

  private TextBuffer padded(String text, int width) {
    return out.append(text).repeat(' ', Math.max(0, width - text.length()));
  }
}
