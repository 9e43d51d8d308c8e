package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A row of the instruction tables in all the families that have it, oldest first. One MIR opcode
 * serves every GPU, so its operands follow from the row in one family, usually the oldest: that is
 * {@code operation}.
 */
record InstructionRow(Operation operation, List<Operation> operations) {
  private static final Pattern LOWER_CASE_TAIL =
      Pattern.compile("(_(pseudo|opsel|inreg|gfx\\d+|w32|w64))+$");

  static List<InstructionRow> readAll(Path directory) throws IOException {
    Map<String, List<Operation>> byName = new LinkedHashMap<>();
    for (Operation operation : Operation.readAll(directory)) {
      byName.computeIfAbsent(operation.name(), name -> new ArrayList<>()).add(operation);
    }
    return byName.values().stream().map(all -> new InstructionRow(all.get(0), all)).toList();
  }

  boolean named(String regex) {
    return operation.name().matches(regex);
  }

  /** The row in those families where it passes a test. */
  List<Operation> where(Predicate<Operation> test) {
    return operations.stream().filter(test).toList();
  }

  boolean any(Predicate<Operation> test) {
    return operations.stream().anyMatch(test);
  }

  InstructionRow newest() {
    return new InstructionRow(operations.get(operations.size() - 1), operations);
  }

  boolean existsIn(Family... families) {
    return any(other -> List.of(families).contains(other.family()));
  }

  boolean isAtLeast(Family family) {
    return operation.family().isAtLeast(family);
  }

  String format() {
    return operation.format();
  }

  List<OperandSpec> results() {
    return operation.results();
  }

  List<OperandSpec> sources() {
    return operation.sources();
  }

  boolean has(String note) {
    return operation.has(note) || operation.is(note);
  }

  /** A new opcode for the row, with the usual notes of its kind and then the row's own effects. */
  MirOpcode opcode(String usualNotes) {
    String name = operation.name();
    Matcher tail = LOWER_CASE_TAIL.matcher(name);
    int end = tail.find() ? tail.start() : name.length();
    String stem = name.substring(0, end).toUpperCase(Locale.ROOT) + name.substring(end);
    MirOpcode opcode = new MirOpcode(operation.row(), stem, "").notes(usualNotes);
    if (operation.is("one-scalar")) {
      opcode.notes("one-scalar");
    }
    for (String effect : operation.list("effects")) {
      String note = effect.replace(':', '=');
      opcode.notes(note.startsWith("sched=") ? note : note.replace('+', ','));
    }
    return opcode;
  }
}
