package dev.wavesmith.fix;

import dev.wavesmith.fix.text.Site;
import dev.wavesmith.fix.text.Splice;
import dev.wavesmith.fix.text.Statement;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Meets what it can of a repair by changing the waits and no-ops that stand just before it. */
final class Tightening {
  private final Stage stage;
  private final Layout layout;
  private final Target target;
  private final Set<Site> changed = new HashSet<>();

  Tightening(Stage stage) {
    this.stage = stage;
    layout = stage.layout();
    target = layout.target;
  }

  void apply(Repair repair) {
    Map<Site, Item> common = neighbours(repair.placements.get(0).head());
    for (Placement placement : repair.placements) {
      common.keySet().retainAll(neighbours(placement.head()).keySet());
    }
    for (Item neighbour : common.values()) {
      if (!changed.contains(neighbour.site) && tighten(neighbour, repair)) {
        changed.add(neighbour.site);
        repair.tightened += neighbour.isAdded ? 0 : 1;
      }
    }
  }

  /** The nearest first. One at the end of a macro serves other callers too, and is left alone. */
  private Map<Site, Item> neighbours(Item head) {
    Map<Site, Item> found = new LinkedHashMap<>();
    for (Item item = head; item.previous != null && !stage.distances().isEntered(item); ) {
      item = item.previous;
      if (!item.is("s_nop") && formOf(item) == null) {
        break;
      }
      String operation = item.operation();
      List<Item> copies = layout.copiesOf(item.site);
      if (stage.mayEdit(item.site)
          && copies.size() <= layout.copiesOf(head.site).size()
          && copies.stream().allMatch(copy -> copy.is(operation))) {
        found.putIfAbsent(item.site, item);
      }
    }
    return found;
  }

  private static @Nullable WaitForm formOf(Item item) {
    if (item.operation().startsWith("s_wait")) {
      for (WaitForm form : WaitForm.values()) {
        if (form.opcode().name().equalsIgnoreCase(item.operation())) {
          return form;
        }
      }
    }
    return null;
  }

  private boolean tighten(Item item, Repair repair) {
    Statement statement = stage.texts.statement(item.site);
    long old = layout.immediate(item);
    WaitForm form = formOf(item);
    if (form == null) {
      return lengthen(statement, old, repair);
    } else if (form == WaitForm.DEPENDENCY && repair.drained != 0) {
      return drain(statement, old, repair);
    }
    return form != WaitForm.IDLE && !addsRegister(item) && lower(statement, form, old, repair);
  }

  private boolean addsRegister(Item wait) {
    Instruction instruction = Objects.requireNonNull(layout.decode(wait.code, wait.offset));
    int register = instruction.register(Role.SDST);
    return register != Register.NONE && register != Register.NULL;
  }

  private static boolean lengthen(Statement nop, long old, Repair repair) {
    int gain = (int) Math.min(repair.waitStates, repair.longestNop - 1 - old);
    Splice splice = gain > 0 ? nop.setNumber(old + gain) : null;
    if (splice != null) {
      repair.splices.add(splice);
      repair.waitStates -= gain;
    }
    return splice != null;
  }

  private boolean drain(Statement wait, long old, Repair repair) {
    Map<String, Integer> fields = new LinkedHashMap<>();
    for (DependencyCounter counter : DependencyCounter.ALL) {
      if (counter.isOn(target) && (counter.field().mask() & repair.drained & old) != 0) {
        fields.put(counter.text(), 0);
      }
    }
    boolean isDone = set(wait, old & ~repair.drained, fields, repair);
    repair.drained = isDone ? 0 : repair.drained;
    return isDone;
  }

  private boolean lower(Statement statement, WaitForm form, long old, Repair repair) {
    Wait merged = new Wait();
    form.decode(old, target, merged);
    Map<String, Integer> fields = new LinkedHashMap<>();
    for (Counter counter : form.counters()) {
      if (repair.wait.get(counter) < merged.get(counter)) {
        fields.put(counter.text(target), repair.wait.get(counter));
      }
    }
    // Only these two forms name their counters; the others take a number.
    boolean mayName = form == WaitForm.PACKED || form == WaitForm.DEPENDENCY;
    long value = form.encode(old, merged.add(repair.wait), target);
    boolean isDone =
        (mayName || statement.setNumber(value) != null) && set(statement, value, fields, repair);
    if (isDone) {
      form.removeFrom(repair.wait);
    }
    return isDone;
  }

  /** Writes the whole value where the statement has a number, and else each field. */
  private static boolean set(
      Statement statement, long value, Map<String, Integer> fields, Repair repair) {
    if (fields.isEmpty()) {
      return false;
    }
    Splice whole = statement.setNumber(value);
    List<Splice> splices = new ArrayList<>();
    if (whole != null) {
      splices.add(whole);
    } else {
      for (Map.Entry<String, Integer> field : fields.entrySet()) {
        Splice splice = statement.setField(field.getKey(), field.getValue());
        if (splice == null) {
          return false;
        }
        splices.add(splice);
      }
    }
    return repair.splices.addAll(splices);
  }
}
