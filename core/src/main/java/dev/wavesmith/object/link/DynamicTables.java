package dev.wavesmith.object.link;

import static dev.wavesmith.mc.Elf.SHF_ALLOC;
import static dev.wavesmith.mc.Elf.SHF_WRITE;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.ByteSink;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfRelocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The tables that the linker makes for the loader. Their sizes are known before their contents. */
final class DynamicTables {
  private static final int DT_NULL = 0;
  private static final int DT_HASH = 4;
  private static final int DT_STRTAB = 5;
  private static final int DT_SYMTAB = 6;
  private static final int DT_RELA = 7;
  private static final int DT_RELASZ = 8;
  private static final int DT_RELAENT = 9;
  private static final int DT_STRSZ = 10;
  private static final int DT_SYMENT = 11;
  private static final int DT_INIT_ARRAY = 25;
  private static final int DT_FINI_ARRAY = 26;
  private static final int DT_INIT_ARRAYSZ = 27;
  private static final int DT_FINI_ARRAYSZ = 28;
  private static final int DT_PREINIT_ARRAY = 32;
  private static final int DT_PREINIT_ARRAYSZ = 33;
  private static final int DT_GNU_HASH = 0x6ffffef5;
  private static final int DT_RELACOUNT = 0x6ffffff9;

  private static final int POINTER_SIZE = 8;

  /** An address that the loader must write. */
  private record Pointer(Chunk chunk, long offset, LinkSymbol symbol, long addend) {}

  private final Chunk dynsym =
      new Chunk(".dynsym", ElfFormat.SHT_DYNSYM, SHF_ALLOC, 8, ElfFormat.SYMBOL_SIZE);
  private final Chunk gnuHash = new Chunk(".gnu.hash", ElfFormat.SHT_GNU_HASH, SHF_ALLOC, 8, 0);
  private final Chunk hash = new Chunk(".hash", ElfFormat.SHT_HASH, SHF_ALLOC, 4, 4);
  private final Chunk dynstr = new Chunk(".dynstr", ElfFormat.SHT_STRTAB, SHF_ALLOC, 1, 0);
  private final Chunk rela =
      new Chunk(".rela.dyn", ElfFormat.SHT_RELA, SHF_ALLOC, 8, ElfFormat.RELA_SIZE);
  private final Chunk dynamic =
      new Chunk(".dynamic", ElfFormat.SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE, 8, 16);
  private final Chunk got = new Chunk(".got", Elf.SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, 8, 0);

  private final List<Pointer> pointers = new ArrayList<>();
  private final List<LinkSymbol> gotEntries = new ArrayList<>();
  private int relativePointers;
  private DynamicSymbols symbols = new DynamicSymbols(List.of());

  Chunk dynamicSection() {
    return dynamic;
  }

  /** Has the loader write a symbol's address, plus the addend, into a chunk. */
  void addPointer(Chunk chunk, long offset, LinkSymbol symbol, long addend) {
    pointers.add(new Pointer(chunk, offset, symbol, addend));
    relativePointers += symbol.isPreemptible() ? 0 : 1;
  }

  void addGotEntry(LinkSymbol symbol) {
    symbol.gotOffset = got.size;
    got.size += POINTER_SIZE;
    gotEntries.add(symbol);
    if (symbol.isPreemptible() || !symbol.isAbsolute()) {
      addPointer(got, symbol.gotOffset, symbol, 0);
    }
  }

  long gotAddress(LinkSymbol symbol) {
    return got.address() + symbol.gotOffset;
  }

  /** Adds the tables that are needed, at their final sizes. */
  void addTo(SectionCollector sections, List<LinkSymbol> globals) {
    symbols = new DynamicSymbols(globals);
    dynsym.size = symbols.tableSize();
    gnuHash.setBytes(symbols.gnuHashTable());
    hash.setBytes(symbols.classicHashTable());
    dynstr.setBytes(symbols.names());
    rela.size = (long) pointers.size() * ElfFormat.RELA_SIZE;
    for (Chunk table : List.of(dynsym, gnuHash, hash, dynstr, rela, dynamic, got)) {
      if (table.size > 0 || table.type == ElfFormat.SHT_DYNAMIC) {
        sections.add(table);
      }
    }
    dynamic.setBytes(dynamicEntries(sections));
  }

  /** Writes the contents that depend on addresses. */
  void fill(SectionCollector sections) {
    dynsym.setBytes(symbols.table());
    dynamic.setBytes(dynamicEntries(sections));
    dynsym.output().link = dynstr.output().index;
    dynsym.output().info = 1;
    dynamic.output().link = dynstr.output().index;
    gnuHash.output().link = dynsym.output().index;
    hash.output().link = dynsym.output().index;
    if (!pointers.isEmpty()) {
      rela.output().link = dynsym.output().index;
      rela.setBytes(relocations());
    }
    got.setBytes(new byte[(int) got.size]);
    for (LinkSymbol symbol : gotEntries) {
      if (!symbol.isPreemptible() && symbol.isAbsolute()) {
        Bytes.put(got.bytes, (int) symbol.gotOffset, POINTER_SIZE, symbol.address(0));
      }
    }
  }

  private byte[] relocations() {
    List<ElfRelocation> entries = new ArrayList<>();
    for (Pointer pointer : pointers) {
      LinkSymbol symbol = pointer.symbol();
      long place = pointer.chunk().addressOf(pointer.offset());
      entries.add(
          symbol.isPreemptible()
              ? new ElfRelocation(
                  place, RelocationType.ABS64.number(), symbol.dynamicIndex, pointer.addend())
              : new ElfRelocation(
                  place, RelocationType.RELATIVE64.number(), 0, symbol.address(pointer.addend())));
    }
    entries.sort(
        Comparator.comparingInt(ElfRelocation::symbol).thenComparingLong(ElfRelocation::offset));
    ByteSink out = new ByteSink();
    for (ElfRelocation entry : entries) {
      entry.writeTo(out, true);
    }
    return out.toBytes();
  }

  private byte[] dynamicEntries(SectionCollector sections) {
    ByteSink out = new ByteSink();
    if (!pointers.isEmpty()) {
      out.u64(DT_RELA).u64(rela.address()).u64(DT_RELASZ).u64(rela.size);
      out.u64(DT_RELAENT).u64(ElfFormat.RELA_SIZE);
    }
    if (relativePointers > 0) {
      out.u64(DT_RELACOUNT).u64(relativePointers);
    }
    out.u64(DT_SYMTAB).u64(dynsym.address()).u64(DT_SYMENT).u64(ElfFormat.SYMBOL_SIZE);
    out.u64(DT_STRTAB).u64(dynstr.address()).u64(DT_STRSZ).u64(dynstr.size);
    out.u64(DT_GNU_HASH).u64(gnuHash.address()).u64(DT_HASH).u64(hash.address());
    array(out, sections, ".preinit_array", DT_PREINIT_ARRAY, DT_PREINIT_ARRAYSZ);
    array(out, sections, ".init_array", DT_INIT_ARRAY, DT_INIT_ARRAYSZ);
    array(out, sections, ".fini_array", DT_FINI_ARRAY, DT_FINI_ARRAYSZ);
    return out.u64(DT_NULL).u64(0).toBytes();
  }

  private static void array(
      ByteSink out, SectionCollector sections, String name, int addressTag, int sizeTag) {
    Chunk first = sections.firstChunkOf(name);
    if (first != null) {
      out.u64(addressTag).u64(first.output().address).u64(sizeTag).u64(first.output().size);
    }
  }
}
