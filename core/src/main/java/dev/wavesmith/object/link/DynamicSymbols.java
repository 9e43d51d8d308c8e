package dev.wavesmith.object.link;

import dev.wavesmith.object.elf.ByteSink;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.StringTable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The symbols that the loader sees, with their names and the two hash tables that find them. */
final class DynamicSymbols {
  private static final int BLOOM_SHIFT = 26;
  private static final int BLOOM_BITS_PER_SYMBOL = 12;

  /** A symbol and its GNU hash; the bucket of an undefined one is -1. */
  private record Entry(LinkSymbol symbol, int hash, int bucket) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return Integer.compare(bucket, other.bucket);
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final StringTable names = new StringTable();
  private final int defined;
  private final int buckets;

  DynamicSymbols(List<LinkSymbol> globals) {
    int count = 0;
    for (LinkSymbol symbol : globals) {
      count += symbol.isExported() && symbol.isDefined() ? 1 : 0;
    }
    defined = count;
    buckets = Math.max(1, count / 4);
    for (LinkSymbol symbol : globals) {
      if (symbol.isExported()) {
        names.offsetOf(symbol.name);
        int hash = gnuHash(symbol.name);
        int bucket = symbol.isDefined() ? Integer.remainderUnsigned(hash, buckets) : -1;
        entries.add(new Entry(symbol, hash, bucket));
      }
    }
    Collections.sort(entries);
    for (int index = 0; index < entries.size(); index++) {
      entries.get(index).symbol().dynamicIndex = index + 1;
    }
  }

  long tableSize() {
    return (entries.size() + 1L) * ElfFormat.SYMBOL_SIZE;
  }

  /** The symbol table, which needs the final addresses. */
  byte[] table() {
    ByteSink out = new ByteSink().padTo(ElfFormat.SYMBOL_SIZE);
    for (Entry entry : entries) {
      entry.symbol().toElf().writeTo(out, names.offsetOf(entry.symbol().name));
    }
    return out.toBytes();
  }

  byte[] names() {
    return names.toBytes();
  }

  byte[] gnuHashTable() {
    int first = entries.size() - defined;
    int words = Math.max(1, 2 * Integer.highestOneBit(defined * BLOOM_BITS_PER_SYMBOL / Long.SIZE));
    long[] bloom = new long[words];
    int[] heads = new int[buckets];
    for (int index = entries.size() - 1; index >= first; index--) {
      int hash = entries.get(index).hash();
      bloom[(hash >>> 6) & (words - 1)] |= 1L << hash | 1L << (hash >>> BLOOM_SHIFT);
      heads[entries.get(index).bucket()] = index + 1;
    }
    ByteSink out = new ByteSink().u32(buckets).u32(first + 1L).u32(words).u32(BLOOM_SHIFT);
    for (long word : bloom) {
      out.u64(word);
    }
    for (int head : heads) {
      out.u32(head);
    }
    for (int index = first; index < entries.size(); index++) {
      Entry entry = entries.get(index);
      boolean last =
          index + 1 == entries.size() || entries.get(index + 1).bucket() != entry.bucket();
      out.u32((entry.hash() & ~1) | (last ? 1 : 0));
    }
    return out.toBytes();
  }

  byte[] classicHashTable() {
    int count = entries.size() + 1;
    int[] headsAndChains = new int[2 * count];
    for (int index = 1; index < count; index++) {
      int bucket = classicHash(entries.get(index - 1).symbol().name) % count;
      headsAndChains[count + index] = headsAndChains[bucket];
      headsAndChains[bucket] = index;
    }
    ByteSink out = new ByteSink().u32(count).u32(count);
    for (int word : headsAndChains) {
      out.u32(word);
    }
    return out.toBytes();
  }

  private static int gnuHash(String name) {
    int hash = 5381;
    for (byte each : name.getBytes(StandardCharsets.UTF_8)) {
      hash = 33 * hash + (each & 0xff);
    }
    return hash;
  }

  private static int classicHash(String name) {
    int hash = 0;
    for (byte each : name.getBytes(StandardCharsets.UTF_8)) {
      hash = (hash << 4) + (each & 0xff);
      hash ^= (hash >>> 24) & 0xf0;
    }
    return hash & 0x0fffffff;
  }
}
