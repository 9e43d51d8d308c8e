package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Reader;
import dev.wavesmith.disasm.scalar.Step;
import dev.wavesmith.disasm.scalar.Term;
import dev.wavesmith.disasm.scalar.Value;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes each step from one place to another as an expression in labels, so that it follows an
 * edit. A step that no expression can say gets an assertion.
 */
final class Distances {
  /**
   * The bytes that hold a term.
   *
   * @param offset that of its instruction, or for data its position
   */
  private record Field(Area area, int offset, int position, int size, boolean isData) {
    long value() {
      return size == Long.BYTES
          ? Bytes.get(area.bytes, position, size)
          : Bytes.word(area.bytes, position);
    }

    @Nullable Reference reference() {
      return area.referenceAt(position);
    }
  }

  private final Program program;
  private final Code code;
  private final Rehearsal rehearsal;
  private final Reader reader;
  private final Addresses addresses;
  private final Assertions assertions;

  /** The steps, each with the terms that are added to its high half. */
  private final Map<Step, List<Term>> steps = new LinkedHashMap<>();

  /** How many different steps each instruction or word has a part in. */
  private final Map<Location, Integer> uses = new HashMap<>();

  Distances(
      Program program,
      Code code,
      Rehearsal rehearsal,
      Reader reader,
      Addresses addresses,
      Assertions assertions) {
    this.program = program;
    this.code = code;
    this.rehearsal = rehearsal;
    this.reader = reader;
    this.addresses = addresses;
    this.assertions = assertions;
    for (Step step : addresses.steps()) {
      if (isSum(step) && steps.putIfAbsent(alone(step), new ArrayList<>()) == null) {
        step.terms().stream().map(Term::holder).distinct().forEach(this::countUse);
      }
    }
    addresses
        .upperHalves()
        .forEach((term, low) -> steps.getOrDefault(alone(low), new ArrayList<>()).add(term));
  }

  private void countUse(Location holder) {
    uses.merge(holder, 1, Integer::sum);
  }

  /** Branches and pointers are written where they are found, with no need to know their use. */
  private boolean isSum(Step step) {
    Term term = step.terms().get(0);
    Area area = program.area(term.holder().section());
    Reference reference = area == null ? null : area.referenceAt(term.holder().offset());
    return step.from() != null
        && area != null
        && (reference == null || reference.type() != RelocationType.REL16)
        && !(term.role() == Branches.OPERAND
            && area.operandAt((int) term.holder().offset()) != null);
  }

  /** A step without those that led to it, which do not bear on its text. */
  private static Step alone(Step step) {
    Address from = step.from();
    return from == null
        ? step
        : new Step(new Address(from.location(), from.isCounter(), null), step.to(), step.terms());
  }

  void symbolize() {
    for (Map.Entry<Step, List<Term>> entry : steps.entrySet()) {
      Step step = entry.getKey();
      if (!express(step, entry.getValue())) {
        boolean isRelocated =
            step.terms().stream()
                .anyMatch(term -> !(reader.valueOf(term) instanceof Value.Constant));
        assertions.keep(step, isRelocated);
      }
    }
    for (Addresses.Loss loss : addresses.losses()) {
      assertions.keepAll(loss);
    }
  }

  /** One term becomes an expression, and the others stay numbers. */
  private boolean express(Step step, List<Term> uppers) {
    for (int i = step.terms().size() - 1; i >= 0; i--) {
      Term term = step.terms().get(i);
      Field field = fieldOf(term);
      Long rest = sumOfOthers(step, i);
      if (field == null || rest == null || Math.abs(term.scale()) != 1 || !isFree(term)) {
        continue;
      }
      boolean hasUpper = uppers.stream().anyMatch(upper -> fieldOf(upper) != null);
      if (write(field, text(step, field, term.scale(), rest, hasUpper ? Part.LOW : Part.WHOLE))) {
        for (Term upper : uppers) {
          expressUpperHalf(step, upper, term.scale(), rest);
        }
        return true;
      }
    }
    return false;
  }

  private boolean isFree(Term term) {
    return uses.getOrDefault(term.holder(), 0) == 1 && !addresses.isShared(term);
  }

  private void expressUpperHalf(Step step, Term upper, int scale, long rest) {
    Field field = uses.containsKey(upper.holder()) ? null : fieldOf(upper);
    if (field == null
        || addresses.isShared(upper)
        || !write(field, text(step, field, scale, rest, Part.HIGH))) {
      assertions.keepDirection(step);
    }
  }

  private @Nullable Long sumOfOthers(Step step, int index) {
    long sum = 0;
    for (int i = 0; i < step.terms().size(); i++) {
      if (i != index) {
        if (!(reader.valueOf(step.terms().get(i)) instanceof Value.Constant constant)) {
          return null;
        }
        sum += constant.number();
      }
    }
    return sum;
  }

  /** Null unless an expression can stand for the term, and give the same bytes. */
  private @Nullable Field fieldOf(Term term) {
    Area area = program.area(term.holder().section());
    int offset = (int) term.holder().offset();
    if (area == null) {
      return null;
    } else if (term.role() == Role.NONE) {
      Reference reference = area.referenceAt(offset);
      int size = reference == null ? Integer.BYTES : reference.type().size();
      boolean isFree = area.isFree(offset, size) || "".equals(area.blocks.get((long) offset));
      return isFree ? new Field(area, offset, offset, size, true) : null;
    } else if (!area.instructions.get(offset) || !rehearsal.comesBack(area, offset)) {
      return null;
    }
    int size = code.decode(area, offset) - code.instruction.form().size();
    List<Slot> slots = code.literalSlots();
    if (slots.size() != 1 || slots.get(0).role != term.role()) {
      return null;
    }
    boolean becomesWide = slots.get(0).type.bits == 64 && code.target.has(Feature.LITERALS_64_BIT);
    return size == (becomesWide ? Long.BYTES : Integer.BYTES)
        ? new Field(area, offset, offset + code.instruction.form().size(), size, false)
        : null;
  }

  private static boolean write(Field field, @Nullable String text) {
    if (text == null) {
      return false;
    } else if (field.isData) {
      String directive = field.size == Long.BYTES ? "\t.quad " : "\t.long ";
      field.area.setBlock(field.offset, field.size, directive + text + "\n");
    } else {
      field.area.setOperand(field.offset, text);
    }
    field.area.references.remove((long) field.position);
    return true;
  }

  /** How much of a 64-bit distance a field holds. */
  private enum Part {
    WHOLE,
    LOW,
    HIGH
  }

  /** The expression that makes a step add up, given the sum of its other terms. */
  private @Nullable String text(Step step, Field field, int scale, long rest, Part part) {
    Address from = Objects.requireNonNull(step.from());
    Area home = program.area(from.location().section());
    Reference reference = field.reference();
    if (home == null) {
      return null;
    } else if (reference == null && step.to().section() == home.section) {
      long value = scale * (step.to().offset() - from.location().offset() - rest);
      if (field.value() != (part == Part.HIGH ? value >> Integer.SIZE : value)) {
        return null;
      }
      String start = program.origin(home, from);
      String end = program.place(home, step.to().offset());
      String distance =
          scale > 0 ? end + "-" + Program.grouped(start) : start + "-" + Program.grouped(end);
      distance = Program.plus(distance, -scale * rest);
      return part == Part.WHOLE
          ? distance
          : "(" + distance + (part == Part.HIGH ? ")>>32" : ")&0xffffffff");
    } else if (home != field.area || scale < 0) {
      return null; // A relocation can only count from its own section.
    }
    Reference target =
        reference != null
            ? reference.plus(from.location().offset() - field.position + rest)
            : recovered(step, field, rest, part);
    String specifier =
        target == null ? null : field.isData ? "" : Operands.specifierOf(target.type());
    if (target == null || specifier == null || !target.type().isPcRelative()) {
      return null;
    }
    String start = Program.grouped(program.origin(home, from));
    String end = Program.plus(program.expression(target, specifier), -rest);
    // A relocation measures from the literal; the term in brackets moves that to the origin.
    return field.isData
        ? end + "-" + start
        : end + "+(.+" + (field.position - field.offset) + "-" + start + ")";
  }

  /** The relocation that the linker filled a field in by. */
  private @Nullable Reference recovered(Step step, Field field, long rest, Part part) {
    if (!program.linked || step.to().section() < 0) {
      return null;
    }
    long address = program.addressOf(step.to());
    long value = address - program.addressOf(Objects.requireNonNull(step.from()).location()) - rest;
    if (field.value() != (part == Part.HIGH ? value >> Integer.SIZE : value)) {
      return null;
    }
    boolean isWide = field.size == Long.BYTES;
    boolean isHigh = part == Part.HIGH;
    Name entry = program.gotEntries.get(address);
    Area home = program.area(step.to().section());
    if (entry != null && !field.isData) {
      program.unusedGotEntries.remove(entry);
      RelocationType half = isHigh ? RelocationType.GOTPCREL32_HI : RelocationType.GOTPCREL32_LO;
      return new Reference(isWide ? RelocationType.GOTPCREL : half, entry, null, 0);
    }
    RelocationType half = isHigh ? RelocationType.REL32_HI : RelocationType.REL32_LO;
    return home == null
        ? null
        : new Reference(isWide ? RelocationType.REL64 : half, null, home, step.to().offset());
  }
}
