package dev.wavesmith.tables;

import static dev.wavesmith.tables.EnumWriter.constantName;
import static dev.wavesmith.tables.EnumWriter.quote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The features of features.txt with what each implies, and those that come with a generation. */
final class FeatureTable {
  private record Generations(int first, int last) {}

  private static final Pattern GENERATIONS = Pattern.compile("(\\d+)(?:(\\+)|-(\\d+))?");

  private final Map<String, Generations> fixed = new HashMap<>();
  private final List<String> names = new ArrayList<>();
  private int firstFixed;
  private final Map<String, List<String>> implications = new HashMap<>();

  static FeatureTable read(Path file, Path fixedFile) throws IOException {
    FeatureTable table = new FeatureTable();
    for (Row row : Row.readAll(file)) {
      switch (row.get(0)) {
        case "features" -> row.from(1).forEach(name -> table.declare(name, row));
        case "implies" -> {
          row.from(1).forEach(name -> table.require(name, row));
          table.implications.put(row.get(1), row.from(2));
        }
        default -> throw row.error("expected 'features' or 'implies'");
      }
    }
    table.firstFixed = table.names.size();
    for (Row row : Row.readAll(fixedFile)) {
      table.declare(row.get(0), row);
      if (!row.from(1).equals(List.of("-"))) {
        table.fixed.put(row.get(0), generations(row));
      }
    }
    return table;
  }

  private static Generations generations(Row row) {
    Matcher range = GENERATIONS.matcher(row.get(1));
    if (row.size() > 2 || !range.matches()) {
      throw row.error("expected a name and its generations, such as 9, 6-9 or 9+");
    }
    int first = row.integer(range.group(1));
    if (range.group(2) != null) {
      return new Generations(first, Integer.MAX_VALUE);
    }
    return new Generations(first, range.group(3) == null ? first : row.integer(range.group(3)));
  }

  /** Adds the fixed features that every GPU of a generation has. */
  void addFixed(int generation, Set<String> features) {
    fixed.forEach(
        (name, range) -> {
          if (generation >= range.first && generation <= range.last) {
            features.add(name);
          }
        });
  }

  private void declare(String name, Row row) {
    if (contains(name)) {
      throw row.error("feature '" + name + "' is declared twice");
    }
    names.add(name);
  }

  boolean contains(String name) {
    return names.contains(name);
  }

  /** Returns the name, or blames the row if there is no such feature. */
  String require(String name, Row row) {
    if (!contains(name)) {
      throw row.error("unknown feature '" + name + "'");
    }
    return name;
  }

  /** The feature's ordinal in the generated enum, which is also its bit in a mask. */
  int ordinal(String name) {
    return names.indexOf(name);
  }

  /** The features as the words of a mask, laid out as {@code Target.featureWord} gives them. */
  long[] mask(Collection<String> features) {
    long[] words = new long[(names.size() + 63) / 64];
    for (String feature : features) {
      words[ordinal(feature) / 64] |= 1L << ordinal(feature);
    }
    return words;
  }

  /** Adds a feature and all that it implies. */
  void addWithImplied(String name, Set<String> features) {
    features.add(name);
    for (String implied : implications.getOrDefault(name, List.of())) {
      addWithImplied(implied, features);
    }
  }

  void write(Generated out) throws IOException {
    EnumWriter source =
        new EnumWriter("dev.wavesmith.isa.Feature", "Something that a target has or lacks.")
            .field("String", "llvmName", "Its name in the tables and for -mattr.")
            .field("String", "impliedNames", "All that it implies, each between two spaces.");
    for (String name : names) {
      Set<String> implied = new TreeSet<>();
      addWithImplied(name, implied);
      implied.remove(name);
      String list = implied.isEmpty() ? "" : " " + String.join(" ", implied) + " ";
      source.constant(constantName(name), quote(name), quote(list));
    }
    source.write(
        out,
        """

        /** The number of longs in a mask. A feature's bit is its ordinal. */
        public static final int WORDS = %d;

        /** Whether it comes with the GPU, so that -mattr cannot change it. */
        public boolean isFixed() {
          return ordinal() >= %d;
        }
        """
            .formatted(mask(List.of()).length, firstFixed));
  }
}
