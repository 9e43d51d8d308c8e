package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One MIR opcode while a rule or a row builds it. Operands and notes are in the notation that
 * mir/README.txt gives; several may be passed in one string, apart by commas or spaces.
 */
public final class MirOpcode {
  public final Row row;
  public final String operation;
  String suffix;
  public final List<String> defs = new ArrayList<>();
  public final List<String> uses = new ArrayList<>();
  public final List<String> writes = new ArrayList<>();
  public final List<String> reads = new ArrayList<>();
  final Set<String> traits = new TreeSet<>();
  int size;
  public String schedulingClass = "none";

  public MirOpcode(Row row, String operation, String suffix) {
    this.row = row;
    this.operation = operation;
    this.suffix = suffix;
  }

  public String name() {
    return operation + suffix;
  }

  /** A copy, with more at the end of its name. */
  public MirOpcode variant(String more) {
    return copy(operation, suffix + more);
  }

  /** A copy with another operation and no suffix. */
  public MirOpcode renamed(String otherOperation) {
    return copy(otherOperation, "");
  }

  private MirOpcode copy(String newOperation, String newSuffix) {
    MirOpcode copy = new MirOpcode(row, newOperation, newSuffix);
    copy.defs.addAll(defs);
    copy.uses.addAll(uses);
    copy.writes.addAll(writes);
    copy.reads.addAll(reads);
    copy.traits.addAll(traits);
    copy.size = size;
    copy.schedulingClass = schedulingClass;
    return copy;
  }

  public MirOpcode def(String operands) {
    defs.addAll(split(operands, ','));
    return this;
  }

  public MirOpcode use(String operands) {
    uses.addAll(split(operands, ','));
    return this;
  }

  public MirOpcode useIf(boolean condition, String operands) {
    return condition ? use(operands) : this;
  }

  public MirOpcode notes(String notes) {
    split(notes, ' ').forEach(this::note);
    return this;
  }

  public MirOpcode notesIf(boolean condition, String notes) {
    return condition ? notes(notes) : this;
  }

  public boolean has(String trait) {
    return traits.contains(trait);
  }

  private void note(String note) {
    int equals = note.indexOf('=');
    String value = note.substring(equals + 1);
    switch (equals < 0 ? "" : note.substring(0, equals)) {
      case "" -> {
        if (note.startsWith("-")) {
          traits.remove(note.substring(1));
        } else {
          traits.add(note);
        }
      }
      case "writes" -> replace(writes, value);
      case "reads" -> replace(reads, value);
      case "size" -> size = row.integer(value);
      case "sched" -> schedulingClass = value;
      default -> throw row.error("unknown note '" + note + "'");
    }
  }

  private static void replace(List<String> registers, String value) {
    registers.clear();
    registers.addAll(split(value, ','));
  }

  private static List<String> split(String text, char separator) {
    return text.isEmpty() || text.equals("-")
        ? List.of()
        : List.of(text.split(String.valueOf(separator)));
  }

  /** The results, and then the sources. */
  public List<String> operands() {
    return Stream.concat(defs.stream(), uses.stream()).toList();
  }
}
