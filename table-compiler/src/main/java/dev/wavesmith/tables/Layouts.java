package dev.wavesmith.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The bit layouts of the formats, from the tables in {@code layouts/}. */
final class Layouts {
  /**
   * Where one bit of a role's code goes.
   *
   * @param optional whether the decoder ignores the bit in a form that lacks the role
   */
  record Bit(String role, int from, int to, boolean inverted, boolean optional) {}

  /** One format in one family. Bits in {@code fixed} always have the value in {@code ones}. */
  record Layout(int size, List<Bit> bits, BitSet fixed, BitSet ones, BitSet ignored) {
    boolean places(String role, int from) {
      return bits.stream().anyMatch(bit -> bit.role.equals(role) && bit.from == from);
    }
  }

  private static final Pattern FIELD = Pattern.compile("(~?)([a-z]\\w*)(?:\\[([\\d:]+)])?(\\??)");

  private final Map<String, Layout> layouts = new HashMap<>();

  static Layouts read(Path directory) throws IOException {
    Layouts table = new Layouts();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.sorted().toList()) {
        for (Row row : Row.readAll(file)) {
          for (Family family : Family.range(row.get(2), row)) {
            if (table.layouts.put(row.get(1) + family, table.read(row, family)) != null) {
              throw row.error(row.get(1) + " already has a layout for " + family.columnName());
            }
          }
        }
      }
    }
    return table;
  }

  Layout get(String name, Family family, Row blame) {
    Layout layout = layouts.get(name + family);
    if (layout == null) {
      throw blame.error(name + " has no layout for " + family.columnName());
    }
    return layout;
  }

  private Layout read(Row row, Family family) {
    Layout layout =
        new Layout(row.integer(3), new ArrayList<>(), new BitSet(), new BitSet(), new BitSet());
    for (String item : row.from(4)) {
      String[] sides = item.split("=", 2);
      if (sides.length != 2) {
        throw row.error("expected '=' in '" + item + "'");
      } else if (sides[0].equals("like")) {
        String[] nameAndOffset = (sides[1] + "@0").split("@", -1);
        include(get(nameAndOffset[0], family, row), row.integer(nameAndOffset[1]), layout);
      } else if (sides[0].equals("without")) {
        layout.bits.removeIf(bit -> List.of(sides[1].split(",", -1)).contains(bit.role));
      } else if (sides[0].equals("ignored")) {
        positions(sides[1], row).forEach(layout.ignored::set);
      } else if (Character.isDigit(item.charAt(0))) {
        int value = row.integer(sides[1]);
        for (int position : positions(sides[0], row)) {
          layout.fixed.set(position);
          layout.ones.set(position, (value & 1) != 0);
          value >>= 1;
        }
      } else {
        addField(sides[0], positions(sides[1], row), layout, row);
      }
    }
    return layout;
  }

  private static void include(Layout part, int offset, Layout layout) {
    for (Bit bit : part.bits) {
      layout.bits.add(new Bit(bit.role, bit.from, bit.to + offset, bit.inverted, bit.optional));
    }
    part.fixed.stream().forEach(position -> layout.fixed.set(position + offset));
    part.ones.stream().forEach(position -> layout.ones.set(position + offset));
    part.ignored.stream().forEach(position -> layout.ignored.set(position + offset));
  }

  private static void addField(String left, List<Integer> to, Layout layout, Row row) {
    Matcher field = FIELD.matcher(left);
    if (!field.matches()) {
      throw row.error("cannot read the field '" + left + "'");
    }
    String slice = field.group(3) != null ? field.group(3) : to.size() - 1 + ":0";
    List<Integer> from = positions(slice, row);
    if (from.size() != to.size()) {
      throw row.error("the two sides of '" + left + "' differ in width");
    }
    for (int i = 0; i < to.size(); i++) {
      layout.bits.add(
          new Bit(
              field.group(2),
              from.get(i),
              to.get(i),
              !field.group(1).isEmpty(),
              !field.group(4).isEmpty()));
    }
  }

  /** The bits of a list such as {@code 53,18:16}, lowest first. */
  static List<Integer> positions(String text, Row row) {
    List<Integer> positions = new ArrayList<>();
    for (String range : text.split(",", -1)) {
      String[] ends = range.split(":", -1);
      for (int bit = row.integer(ends[0]); bit >= row.integer(ends[ends.length - 1]); bit--) {
        positions.add(0, bit);
      }
    }
    return positions;
  }
}
