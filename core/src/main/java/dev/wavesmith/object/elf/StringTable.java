package dev.wavesmith.object.elf;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds an ELF string table, in which each string is stored once. */
public final class StringTable {
  private final ByteSink bytes = new ByteSink().u8(0);
  private final Map<String, Integer> offsets = new HashMap<>();

  public StringTable() {
    offsets.put("", 0);
  }

  /** A table in llvm-mc's order, in which a string that ends another shares its bytes. */
  static StringTable sharingSuffixes(Collection<String> strings) {
    List<Backwards> sorted = new ArrayList<>();
    for (String string : strings) {
      sorted.add(new Backwards(string));
    }
    Collections.sort(sorted);
    StringTable table = new StringTable();
    String previous = "";
    for (Backwards each : sorted) {
      if (previous.endsWith(each.string)) {
        table.offsets.putIfAbsent(each.string, table.bytes.size() - 1 - each.reversed.length);
      } else {
        table.offsetOf(each.string);
        previous = each.string;
      }
    }
    return table;
  }

  /** The offset of a string, which is appended if it is new. */
  public int offsetOf(String string) {
    Integer known = offsets.get(string);
    if (known != null) {
      return known;
    }
    int offset = bytes.size();
    offsets.put(string, offset);
    bytes.string(string);
    return offset;
  }

  public byte[] toBytes() {
    return bytes.toBytes();
  }

  /** Sorts strings by their reversed bytes, largest first. */
  private static final class Backwards implements Comparable<Backwards> {
    private final String string;
    private final byte[] reversed;

    Backwards(String string) {
      byte[] forwards = string.getBytes(StandardCharsets.UTF_8);
      this.string = string;
      this.reversed = new byte[forwards.length];
      for (int index = 0; index < forwards.length; index++) {
        reversed[index] = forwards[forwards.length - 1 - index];
      }
    }

    @Override
    public int compareTo(Backwards other) {
      return Arrays.compareUnsigned(other.reversed, reversed);
    }
  }
}
