package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Family;
import dev.wavesmith.tables.FormBuilder;
import dev.wavesmith.tables.FormTable;
import dev.wavesmith.tables.OperandSpec;
import dev.wavesmith.tables.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An instruction row as the MIR rules see it. One MIR opcode serves every GPU, so the rules look at
 * the row in one family, usually the oldest that has it, and at its forms in all families.
 */
record MirRow(Operation operation, List<FormBuilder> forms) {
  private static final Pattern LOWER_CASE_TAIL =
      Pattern.compile("(_(pseudo|opsel|inreg|gfx\\d+|w32|w64))+$");

  /** Each row of the tables, in its oldest family. */
  static List<MirRow> all(FormTable table) {
    Map<String, List<FormBuilder>> byRow = new LinkedHashMap<>();
    for (FormBuilder form : table.all()) {
      byRow.computeIfAbsent(form.operation.name(), name -> new ArrayList<>()).add(form);
    }
    return byRow.values().stream().map(forms -> new MirRow(forms.get(0).operation, forms)).toList();
  }

  boolean named(String regex) {
    return operation.name().matches(regex);
  }

  /** The row in each family that has it, oldest first. */
  List<MirRow> views() {
    return forms.stream()
        .map(form -> form.operation)
        .distinct()
        .map(view -> new MirRow(view, forms))
        .toList();
  }

  MirRow newest() {
    return new MirRow(forms.get(forms.size() - 1).operation, forms);
  }

  boolean existsIn(Family... families) {
    return forms.stream().anyMatch(form -> List.of(families).contains(form.operation.family()));
  }

  boolean isAtLeast(Family family) {
    return operation.family().isAtLeast(family);
  }

  /** The first form with a tag of this pattern, from this view's family on. */
  Optional<FormBuilder> form(String tagRegex) {
    return forms.stream()
        .filter(form -> form.operation.family().isAtLeast(operation.family()))
        .filter(form -> form.tag.matches(tagRegex))
        .findFirst();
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
