package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names for the values of one field. Of a value's names on a target, the first is printed. */
public final class NameTable {
  /** One name. The same name may have other values on other targets. */
  public record Entry(String name, int value, Availability availability) {}

  private final List<Entry> entries = new ArrayList<>();

  NameTable() {}

  /** Names that every target has, for the values from zero up. */
  static NameTable counting(String... names) {
    NameTable table = new NameTable();
    for (String name : names) {
      table.add(name, table.size(), Availability.ALL);
    }
    return table;
  }

  NameTable add(String name, int value, Availability availability) {
    entries.add(new Entry(name, value, availability));
    return this;
  }

  public int size() {
    return entries.size();
  }

  public Entry entry(int index) {
    return entries.get(index);
  }

  public @Nullable String nameOf(long value, Target target) {
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (entry.value == value && entry.availability.includes(target)) {
        return entry.name;
      }
    }
    return null;
  }

  /** Every name that the target has. */
  public List<String> namesOn(Target target) {
    List<String> names = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.availability.includes(target)) {
        names.add(entry.name);
      }
    }
    return names;
  }

  /** Prints the value's name, or its number if it has none. */
  void print(long value, Target target, TextBuffer out) {
    String name = nameOf(value, target);
    if (name == null) {
      out.decimal(value);
    } else {
      out.append(name);
    }
  }
}
