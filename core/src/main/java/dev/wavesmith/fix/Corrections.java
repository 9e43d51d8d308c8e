package dev.wavesmith.fix;

import static dev.wavesmith.object.descriptor.KernelDescriptor.PRELOAD_PROLOGUE;

import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.disasm.scalar.Image;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Step;
import dev.wavesmith.disasm.scalar.Term;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.fix.text.Splice;
import dev.wavesmith.fix.text.Statement;
import dev.wavesmith.isa.Role;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfSymbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What must be added to operands so that all distances survive an edit. Where that cannot be done,
 * it objects to the insertions at fault.
 */
final class Corrections {
  /** An operand as it is written, by its place among those of its statement. */
  private record Operand(Site site, int position, boolean isOffset) {}

  private final Stage stage;
  private final Layout layout;
  private final Objections objections;
  private final Map<Operand, Long> amounts = new LinkedHashMap<>();

  Corrections(Stage stage, Objections objections) {
    this.stage = stage;
    this.objections = objections;
    layout = stage.layout();
  }

  int count() {
    return amounts.size();
  }

  List<Splice> splices() {
    List<Splice> splices = new ArrayList<>();
    amounts.forEach(
        (operand, amount) -> splices.add(Objects.requireNonNull(splice(operand, amount))));
    return splices;
  }

  private @Nullable Splice splice(Operand operand, long amount) {
    Statement statement = stage.texts.statement(operand.site);
    return operand.isOffset && statement.hasField("offset")
        ? statement.addToField("offset", amount)
        : statement.addToOperand(operand.position, amount);
  }

  /** An address that was lost may lead anywhere in its section. */
  void objectToAllWhereLost() {
    for (Addresses.Loss loss : stage.distances().addresses.losses()) {
      Code code = layout.code(loss.section());
      String reason = " computes an address in the code, which an insertion could move";
      if (code != null) {
        objections.forbid(code, 0, code.section().size(), where(loss.instruction()) + reason);
      }
    }
  }

  /** Adds to the operands of the distances that are off, and says whether there were any. */
  boolean measure(Movement movement) throws Refusal {
    Map<Operand, List<Distance>> users = new LinkedHashMap<>();
    for (Distance distance : stage.distances().all) {
      Operand operand = operandOf(distance.corrected());
      if (operand != null) {
        users.computeIfAbsent(operand, unused -> new ArrayList<>(1)).add(distance);
      }
    }
    Set<Item> justCorrected = new HashSet<>();
    for (Map.Entry<Operand, List<Distance>> entry : users.entrySet()) {
      Set<Long> needed = new HashSet<>();
      List<Distance> off = new ArrayList<>();
      for (Distance distance : entry.getValue()) {
        if (!buildsOn(distance.step(), justCorrected)) {
          long amount = movement.shortfall(distance) / distance.corrected().scale();
          needed.add(amount);
          if (amount != 0) {
            off.add(distance);
          }
        }
      }
      if (!off.isEmpty()) {
        String problem = problemOf(entry.getKey(), entry.getValue(), needed.size() == 1);
        if (problem != null) {
          off.forEach(distance -> object(distance, problem));
        }
        amounts.merge(entry.getKey(), needed.iterator().next(), Long::sum);
        justCorrected.addAll(layout.copiesOf(entry.getKey().site));
      }
    }
    if (justCorrected.isEmpty()) {
      checkData(movement);
      checkRelocations(movement);
      checkSymbols(movement);
      checkPreloadEntries(movement);
    }
    return !justCorrected.isEmpty();
  }

  /** A step that builds on another is measured once that is right. */
  private boolean buildsOn(@Nullable Step step, Set<Item> holders) {
    if (step == null || holders.isEmpty()) {
      return false;
    }
    Address from = step.from();
    return step.terms().stream().anyMatch(term -> holders.contains(layout.at(term.holder())))
        || (from != null && buildsOn(from.step(), holders));
  }

  private @Nullable Operand operandOf(Term term) {
    Item holder = layout.at(term.holder());
    if (holder == null || holder.form == null || term.isData()) {
      return null;
    }
    int position = 0;
    while (position < holder.form.slotCount() && holder.form.slot(position).role != term.role()) {
      position++;
    }
    return new Operand(holder.site, position, term.role() == Role.OFFSET);
  }

  /** Why an operand cannot be corrected; null if it can. */
  private @Nullable String problemOf(Operand operand, List<Distance> users, boolean agree) {
    long holders = users.stream().map(each -> each.corrected().holder()).distinct().count();
    if (!agree || holders < layout.copiesOf(operand.site).size()) {
      return "would have to differ between " + (holders > 1 || agree ? "its expansions" : "paths");
    } else if (!stage.mayEdit(operand.site)) {
      return "is in an included file";
    } else if (users.stream()
        .map(Distance::corrected)
        .anyMatch(stage.distances().addresses::isShared)) {
      return "also serves as something else";
    }
    return splice(operand, 0) == null ? "is not written as an operand" : null;
  }

  private void checkData(Movement movement) throws Refusal {
    for (Distance distance : stage.distances().all) {
      if (operandOf(distance.corrected()) == null && movement.shortfall(distance) != 0) {
        object(distance, "is not written as an operand");
      }
    }
  }

  /** A {@code .reloc} may give its place as a number. */
  private void checkRelocations(Movement movement) {
    Map<Location, Image.Link> now = movement.after.image().links();
    layout
        .image()
        .links()
        .forEach(
            (place, link) -> {
              Image.Link moved = now.get(movement.of(place));
              if (layout.at(place) != null && (moved == null || moved.type() != link.type())) {
                blameUpTo(place, "the edit moves " + where(place) + " away from its relocation");
              }
            });
  }

  /** A symbol may be defined as another plus a number, and its size may be a number. */
  private void checkSymbols(Movement movement) {
    Map<String, ElfSymbol> now = new HashMap<>();
    movement.after.symbols().forEach(symbol -> now.put(symbol.name(), symbol));
    for (ElfSymbol symbol : layout.symbols()) {
      Location place = new Location(symbol.section(), symbol.value());
      ElfSymbol moved = now.get(symbol.name());
      Code code = layout.code(symbol.section());
      if (symbol.type() == Elf.STT_SECTION || moved == null || code == null) {
        continue;
      }
      Location end = place.plus(symbol.size());
      if (movement.shortfallOfPointer(place, moved.value()) != 0) {
        blameUpTo(place, "the edit moves the code away from the symbol " + symbol.name());
      } else if (symbol.size() > 0
          && symbol.size() == moved.size()
          && end.offset() <= code.section().size()
          && movement.shortfallOfPointer(end, moved.value() + moved.size()) != 0) {
        String reason = "the .size of " + symbol.name() + " is a number, which the edit outgrows";
        objections.blame(code, place.offset(), end.offset() - 1, reason);
      }
    }
  }

  /** A launch that preloads arguments starts a fixed distance into its kernel. */
  private void checkPreloadEntries(Movement movement) {
    Map<String, Routine> now = new HashMap<>();
    movement.after.program.routines().forEach(routine -> now.put(routine.name(), routine));
    for (Routine routine : layout.program.routines()) {
      Routine moved = now.get(routine.name());
      int body = routine.entry() + PRELOAD_PROLOGUE;
      if (moved != null
          && routine.kernel() != null
          && routine.kernel().descriptor().hasPreloadEntry()
          && body < routine.limit()
          && movement.shortfall(
                  new Location(routine.code().section().index(), body),
                  moved.entry() + PRELOAD_PROLOGUE)
              != 0) {
        String reason = "the edit moves the code at which a launch that preloads arguments starts";
        objections.blame(routine.code(), routine.entry(), body - 1, reason);
      }
    }
  }

  private void object(Distance distance, String problem) {
    Location holder = distance.corrected().holder();
    Location to = distance.step().to();
    String reason = "the edit changes the distance at " + where(holder) + ", which " + problem;
    Address from = distance.step().from();
    Code code = from == null ? null : layout.code(from.location().section());
    if (from == null || code == null) {
      blameUpTo(to, reason);
      return;
    }
    long low = from.location().offset();
    long high = low - 1;
    for (Location place : List.of(holder.plus(1), to)) {
      if (place.section() == code.section().index()) {
        low = Math.min(low, place.offset());
        high = Math.max(high, place.offset());
      }
    }
    objections.blame(code, low, high, reason);
  }

  /** Such a number most likely counts from the start of its function. */
  private void blameUpTo(Location place, String reason) {
    Long entry = layout.image().entries(place.section()).lower(place.offset());
    objections.blame(
        layout.code(place.section()), entry == null ? 0 : entry, place.offset(), reason);
  }

  private String where(Location place) {
    Item item = layout.at(place);
    return item != null
        ? Objections.where(item)
        : layout.program.file().section(place.section()).name()
            + "+0x"
            + Long.toHexString(place.offset());
  }
}
