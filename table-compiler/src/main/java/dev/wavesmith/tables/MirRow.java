package dev.wavesmith.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An instruction row as the MIR rules see it. One MIR opcode serves every GPU, so the rules look at
 * the row in one family, usually the oldest that has it, and ask which other families have it.
 */
record MirRow(Row row, String rowFormat, int family) {
  private static final List<String> FAMILIES =
      List.of("gfx6 gfx7 gfx8 gfx9 gfx90a gfx940 gfx10 gfx11 gfx12 gfx1250".split(" "));
  private static final int FIRST_OPCODE = 3;
  private static final Pattern SCOPED = Pattern.compile("(gfx\\w+)(\\+|-(gfx\\w+))?:(.*)");
  private static final Pattern LOWER_CASE_TAIL =
      Pattern.compile("(_(pseudo|opsel|inreg|gfx\\d+|w32|w64))+$");

  /** An operand of a row: {@code [role=]file[+lds][!m0][:type][/modifiers]}. */
  record Spec(String role, String file, String type, String modifiers, String text) {
    private static final Pattern SPEC =
        Pattern.compile("(?:(\\w+)=|)([\\w*]+)[^:]*(?::(\\w+))?(?:/(.))?");

    static Spec parse(String text, Row row) {
      // Of several widths, keep the last and widest.
      Matcher parts = SPEC.matcher(text.replaceAll("\\d+\\|", ""));
      if (!parts.matches()) {
        throw row.error("cannot read the operand '" + text + "'");
      }
      return new Spec(part(parts, 1), parts.group(2), part(parts, 3), part(parts, 4), text);
    }

    private static String part(Matcher parts, int group) {
      return parts.group(group) == null ? "" : parts.group(group);
    }

    /** The width of the whole operand, or 0 if it has no type. */
    int bits() {
      if (type.isEmpty()) {
        return 0;
      }
      String[] numbers = type.replaceFirst("^\\D+", "").split("x", -1);
      int count = numbers.length > 1 ? Integer.parseInt(numbers[1]) : isPacked() ? 2 : 1;
      return count * Integer.parseInt(numbers[0]);
    }

    /** The width of the registers that hold it, without 16-bit registers. */
    int registerBits() {
      return Math.max(32, bits());
    }

    boolean isPacked() {
      return type.contains("_");
    }

    boolean isFloat() {
      return type.matches("(.*_)?b?f\\d.*");
    }

    boolean isMask() {
      return file.equals("mask");
    }

    /** The ValueType of a constant here. */
    String constant() {
      return type.replaceAll("x\\d+", "");
    }
  }

  static List<MirRow> readAll(Path directory) throws IOException {
    List<MirRow> rows = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.sorted().toList()) {
        String format = "";
        for (Row row : Row.readAll(file)) {
          if (row.get(0).equals("format")) {
            format = row.get(1);
          } else {
            rows.add(new MirRow(row, format, 0).views().get(0));
          }
        }
      }
    }
    return rows;
  }

  String name() {
    return row.get(0);
  }

  boolean named(String regex) {
    return name().matches(regex);
  }

  /** The row in each family that has it, oldest first. */
  List<MirRow> views() {
    return IntStream.range(0, FAMILIES.size())
        .filter(index -> !row.get(FIRST_OPCODE + index).equals("-"))
        .mapToObj(index -> new MirRow(row, rowFormat, index))
        .toList();
  }

  MirRow newest() {
    List<MirRow> views = views();
    return views.get(views.size() - 1);
  }

  /** The row in one family, whether or not that has it. */
  MirRow in(String otherFamily) {
    return new MirRow(row, rowFormat, FAMILIES.indexOf(otherFamily));
  }

  boolean existsIn(String... families) {
    return Stream.of(families)
        .anyMatch(name -> !row.get(FIRST_OPCODE + FAMILIES.indexOf(name)).equals("-"));
  }

  boolean isAtLeast(String otherFamily) {
    return family >= FAMILIES.indexOf(otherFamily);
  }

  String format() {
    return value("format", rowFormat);
  }

  List<Spec> results() {
    return specs(value("results", row.get(1)));
  }

  List<Spec> sources() {
    return specs(value("sources", row.get(2)));
  }

  boolean has(String note) {
    return notes().contains(note)
        || notes().contains(note + "=ignored")
        || List.of(value("is", "").split(",")).contains(note);
  }

  String value(String key, String otherwise) {
    String value = otherwise;
    for (String note : notes()) {
      if (note.startsWith(key + "=")) {
        value = note.substring(key.length() + 1);
      }
    }
    return value;
  }

  /** A new opcode for the row, with the usual notes of its kind and then the row's own effects. */
  MirOpcode opcode(String usualNotes) {
    Matcher tail = LOWER_CASE_TAIL.matcher(name());
    int end = tail.find() ? tail.start() : name().length();
    String operation = name().substring(0, end).toUpperCase(Locale.ROOT) + name().substring(end);
    MirOpcode opcode = new MirOpcode(row, operation, "").notes(usualNotes);
    for (String effect : value("effects", "").split(",", -1)) {
      String note = effect.replace(':', '=');
      opcode.notes(note.startsWith("sched=") ? note : note.replace('+', ','));
    }
    return opcode;
  }

  private List<Spec> specs(String text) {
    return text.equals("-")
        ? List.of()
        : Stream.of(text.split(",")).map(spec -> Spec.parse(spec, row)).toList();
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (String note : row.from(FIRST_OPCODE + FAMILIES.size())) {
      Matcher scoped = note.startsWith("gfx") ? SCOPED.matcher(note) : null;
      if (scoped == null || !scoped.matches()) {
        notes.add(note);
        continue;
      }
      int first = FAMILIES.indexOf(scoped.group(1));
      int last = scoped.group(3) != null ? FAMILIES.indexOf(scoped.group(3)) : first;
      if (family >= first && (family <= last || "+".equals(scoped.group(2)))) {
        notes.add(scoped.group(4));
      }
    }
    return notes;
  }
}
