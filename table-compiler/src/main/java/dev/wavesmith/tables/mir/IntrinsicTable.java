package dev.wavesmith.tables.mir;

import static java.util.stream.Collectors.joining;

import dev.wavesmith.tables.Generated;
import dev.wavesmith.tables.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Compiles {@code intrinsics.txt}. An intrinsic's id is its place among the sorted names. The data
 * are the count, a record for each id, and the names. A record has the end of the name, the traits,
 * and the two opcodes as places in {@code IntrinsicOpcodes.IDS}.
 */
public final class IntrinsicTable {
  private static final String PACKAGE = "dev.wavesmith.isa.opcode.";
  private static final int RECORD_BYTES = 8;
  private static final int NO_OPCODE = -1;

  private static final class Facts {
    int traits;
    int caller;
    int familyLength;
    int replacement = NO_OPCODE;
  }

  private final Map<String, Facts> intrinsics = new TreeMap<>();
  private final List<String> traits = new ArrayList<>();
  private final List<String> opcodes = new ArrayList<>(List.of("G_INTRINSIC"));

  private IntrinsicTable() {}

  public static IntrinsicTable read(Path file) throws IOException {
    IntrinsicTable table = new IntrinsicTable();
    for (Row row : Row.readAll(file)) {
      switch (row.get(0)) {
        case "=called-by" -> table.addCaller(row);
        case "=trait" -> table.addTrait(row);
        case "=becomes" -> table.addReplacement(row);
        default -> table.addNames(row);
      }
    }
    return table;
  }

  private void addNames(Row row) {
    if (row.get(0).startsWith("=")) {
      throw row.error("expected =called-by, =trait or =becomes");
    }
    List<String> stems = List.of("");
    List<String> names = new ArrayList<>();
    for (String word : row.cells()) {
      if (word.equals(".")) {
        stems = names;
        names = new ArrayList<>();
      } else {
        for (String stem : stems) {
          names.add(stem.isEmpty() ? word : stem + "." + word);
        }
      }
    }
    for (String name : names) {
      if (intrinsics.put(name, new Facts()) != null) {
        throw row.error(name + " is listed twice");
      }
    }
  }

  private void addCaller(Row row) {
    for (String family : row.from(2)) {
      for (Facts facts : matching(row, family, Pattern.quote(family) + "(\\..*)?")) {
        if (facts.familyLength == family.length()) {
          throw row.error("the family " + family + " is listed twice");
        } else if (facts.familyLength < family.length()) {
          facts.familyLength = family.length();
          facts.caller = opcode(row.get(1));
        }
      }
    }
  }

  private void addTrait(Row row) {
    if (traits.size() == Integer.SIZE) {
      throw row.error("there is room for only " + Integer.SIZE + " traits");
    }
    int bit = 1 << traits.size();
    traits.add(row.get(1));
    for (String pattern : row.from(2)) {
      boolean takesOut = pattern.startsWith("!");
      for (Facts facts : matching(row, pattern.substring(takesOut ? 1 : 0))) {
        facts.traits = takesOut ? facts.traits & ~bit : facts.traits | bit;
      }
    }
  }

  private void addReplacement(Row row) {
    for (String pattern : row.from(2)) {
      for (Facts facts : matching(row, pattern)) {
        if (facts.replacement != NO_OPCODE) {
          throw row.error(pattern + " becomes " + opcodes.get(facts.replacement) + " already");
        }
        facts.replacement = opcode(row.get(1));
      }
    }
  }

  private List<Facts> matching(Row row, String pattern) {
    return matching(row, pattern, pattern.replace(".", "\\.").replace("*", ".*"));
  }

  private List<Facts> matching(Row row, String written, String expression) {
    List<String> names =
        intrinsics.keySet().stream()
            .filter(Pattern.compile(expression).asMatchPredicate())
            .toList();
    if (names.isEmpty()) {
      throw row.error(written + " matches no intrinsic above");
    }
    return names.stream().map(intrinsics::get).toList();
  }

  private int opcode(String name) {
    if (!opcodes.contains(name)) {
      opcodes.add(name);
    }
    return opcodes.indexOf(name);
  }

  public void write(Generated out) throws IOException {
    byte[] names = String.join("", intrinsics.keySet()).getBytes(StandardCharsets.US_ASCII);
    int end = Character.BYTES + RECORD_BYTES * intrinsics.size();
    if (end + names.length > Character.MAX_VALUE) {
      throw new IllegalStateException("the ends of the intrinsics' names need more than 16 bits");
    }
    ByteBuffer data = ByteBuffer.allocate(end + names.length).putChar((char) intrinsics.size());
    StringBuilder ids = new StringBuilder();
    int id = 0;
    for (Map.Entry<String, Facts> entry : intrinsics.entrySet()) {
      Facts facts = entry.getValue();
      end += entry.getKey().length();
      data.putChar((char) end).putInt(facts.traits);
      data.put((byte) facts.caller).put((byte) facts.replacement);
      String constant = entry.getKey().toUpperCase(Locale.ROOT).replace('.', '_');
      ids.append("  public static final int %s = %d;\n".formatted(constant, id++));
    }
    out.data(PACKAGE + "IntrinsicData", data.put(names).array());
    out.java(
        PACKAGE + "Amdgcn",
        """
        /** The ids of the {@code llvm.amdgcn} intrinsics. {@link Intrinsic} has their facts. */
        public final class Amdgcn {
        %s
          private Amdgcn() {}
        }
        """
            .formatted(ids));
    out.java(
        PACKAGE + "IntrinsicTrait",
        """
        /** What may hold of an {@link Intrinsic}. {@code intrinsics.txt} explains each. */
        public enum IntrinsicTrait {
          %s
        }
        """
            .formatted(String.join(",\n  ", traits)));
    out.java(
        PACKAGE + "IntrinsicOpcodes",
        """
        final class IntrinsicOpcodes {
          static final int[] IDS = {%s};
        }
        """
            .formatted(opcodes.stream().map(name -> "Op." + name).collect(joining(", "))));
  }
}
