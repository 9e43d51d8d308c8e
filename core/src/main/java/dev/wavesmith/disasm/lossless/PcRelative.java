package dev.wavesmith.disasm.lossless;

import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows the result of one {@code s_getpc_b64} to the constants that are added to it, and turns
 * those into expressions. They measure from a label after that instruction, so they stay right
 * whatever is put between the steps.
 */
final class PcRelative {
  /** How many instructions may come between the steps. */
  private static final int WINDOW = 64;

  /** The literal of the instruction at {@code offset}. */
  private record Literal(int offset, int position, int size, long value) {}

  /** A register that holds a literal plus a constant, as a distance computed ahead does. */
  private record Distance(Literal literal, long bias) {}

  private final Program program;
  private final Code code;
  private final Area area;
  private final Instruction instruction;
  private final int pc;
  private final int pair;
  private final Map<Integer, Distance> distances = new HashMap<>();
  private int at;

  private PcRelative(Program program, Code code, Area area, int pc, int pair) {
    this.program = program;
    this.code = code;
    this.area = area;
    this.instruction = code.instruction;
    this.pc = pc;
    this.pair = pair;
    this.at = pc;
  }

  /** Handles the {@code s_getpc_b64} that was just decoded; false if its use is not understood. */
  static boolean follow(Program program, Code code, Area area, int offset) {
    int pair = code.instruction.register(destination(code.instruction));
    return new PcRelative(program, code, area, area.endOfItem(offset), pair).follow();
  }

  private boolean follow() {
    int low = half(0);
    for (int step = 0; step < WINDOW && area.instructions.get(at); step++) {
      code.decode(area, at);
      String operation = instruction.form().operation();
      if (operation.equals("s_add_u64") && reads(pair)) {
        Literal literal = literal();
        return literal != null
            && literal.size() == Long.BYTES
            && express(List.of(literal), literal.value());
      }
      if ((operation.equals("s_add_u32") || operation.equals("s_sub_u32")) && reads(low)) {
        return followLowHalf(operation.equals("s_sub_u32"));
      }
      if (Register.overlap(instruction.register(destination(instruction)), low)) {
        return false;
      }
      noteDistance(operation);
      at = area.endOfItem(at);
    }
    return false;
  }

  private void noteDistance(String operation) {
    int written = instruction.register(destination(instruction));
    Literal literal = literal();
    if (literal != null && operation.equals("s_mov_b32")) {
      distances.put(written, new Distance(literal, 0));
    } else if (literal != null
        && (operation.equals("s_add_i32") || operation.equals("s_add_u32"))
        && code.literalSlots().size() == 1
        && instruction.kind(otherThanLiteral()) == Instruction.CONSTANT) {
      distances.put(written, new Distance(literal, (int) instruction.get(otherThanLiteral())));
    } else if (!(operation.equals("s_abs_i32") && reads(written))) {
      distances.remove(written);
    }
  }

  private boolean followLowHalf(boolean subtracts) {
    Literal low = literal();
    if (low == null) {
      Role other = instruction.register(Role.SRC0) == half(0) ? Role.SRC1 : Role.SRC0;
      Distance distance = distances.get(instruction.register(other));
      return distance != null && expressDistance(distance, subtracts);
    }
    for (int step = 0; step < WINDOW && area.instructions.get(area.endOfItem(at)); step++) {
      at = area.endOfItem(at);
      code.decode(area, at);
      if (instruction.form().operation().equals(subtracts ? "s_subb_u32" : "s_addc_u32")) {
        return reads(half(1)) && followHighHalf(low, subtracts);
      }
    }
    return false;
  }

  private boolean followHighHalf(Literal low, boolean subtracts) {
    Role other = instruction.register(Role.SRC0) == half(1) ? Role.SRC1 : Role.SRC0;
    if (instruction.kind(other) == Instruction.REGISTER) {
      return false;
    }
    long value = instruction.get(other) << Integer.SIZE | low.value();
    if (subtracts) {
      return value == low.value() && expressDistance(new Distance(low, 0), true);
    }
    List<Literal> literals = new ArrayList<>(List.of(low));
    Literal high = literal();
    if (high != null) {
      literals.add(high);
    }
    return express(literals, value);
  }

  /** A distance in one 32-bit literal, within the area. It is subtracted as its magnitude. */
  private boolean expressDistance(Distance distance, boolean subtracts) {
    Literal literal = distance.literal();
    int value = (int) (literal.value() + distance.bias());
    boolean reversed = subtracts && value > 0;
    long target = pc + (reversed ? -(long) value : value);
    if (target < 0
        || target > area.size
        || area.references.containsKey((long) literal.position())) {
      return false;
    }
    String from = program.label(area, reversed ? target : pc);
    String to = program.label(area, reversed ? pc : target);
    area.operands.put(
        (long) literal.offset(), Program.plus(to + "-" + grouped(from), -distance.bias()));
    return true;
  }

  /** A 64-bit distance in one literal, or with its halves in two. */
  private boolean express(List<Literal> literals, long value) {
    for (Literal literal : literals) {
      boolean high = literal.offset() != literals.get(0).offset();
      Reference reference = area.referenceAt(literal.position());
      String text =
          reference != null
              ? relocated(literal, reference.plus((long) pc - literal.position()))
              : resolved(literal, high, pc + value);
      if (text == null) {
        return false;
      }
      area.references.remove((long) literal.position());
      area.operands.put((long) literal.offset(), text);
    }
    return true;
  }

  private @Nullable String resolved(Literal literal, boolean high, long offset) {
    boolean wide = literal.size() == Long.BYTES;
    if (offset >= 0 && offset < area.size + (program.linked ? 0 : 1)) {
      String distance = program.label(area, offset) + "-" + program.label(area, pc);
      return wide ? distance : "(" + distance + (high ? ")>>32" : ")&0xffffffff");
    }
    long address = area.address + offset;
    Name entry = program.gotEntries.get(address);
    Area home = program.linked ? program.areaAt(address) : null;
    if (entry != null) {
      program.unusedGotEntries.remove(entry);
      RelocationType half = high ? RelocationType.GOTPCREL32_HI : RelocationType.GOTPCREL32_LO;
      return relocated(
          literal, new Reference(wide ? RelocationType.GOTPCREL : half, entry, null, 0));
    }
    RelocationType half = high ? RelocationType.REL32_HI : RelocationType.REL32_LO;
    return home == null
        ? null
        : relocated(
            literal,
            new Reference(wide ? RelocationType.REL64 : half, null, home, address - home.address));
  }

  /** A relocation measures from the literal; the term in brackets moves that to the label. */
  private @Nullable String relocated(Literal literal, Reference target) {
    String specifier = Operands.specifierOf(target.type());
    if (specifier == null || !target.type().isPcRelative()) {
      return null;
    }
    int inInstruction = literal.position() - literal.offset();
    return program.expression(target, specifier)
        + "+(.+"
        + inInstruction
        + "-"
        + program.label(area, pc)
        + ")";
  }

  private @Nullable Literal literal() {
    int position = at + instruction.form().size();
    int size = area.endOfItem(at) - position;
    return size <= 0
        ? null
        : new Literal(at, position, size, Bytes.get(area.bytes, position, size));
  }

  private Role otherThanLiteral() {
    Slot literal = code.literalSlots().get(0);
    return literal.role == Role.SRC0 ? Role.SRC1 : Role.SRC0;
  }

  private boolean reads(int register) {
    return instruction.register(Role.SRC0) == register
        || instruction.register(Role.SRC1) == register;
  }

  private int half(int index) {
    return Register.of(Register.file(pair), Register.index(pair) + index, 1);
  }

  private static Role destination(Instruction instruction) {
    return instruction.form().has(Role.SDST) ? Role.SDST : Role.VDST;
  }

  private static String grouped(String expression) {
    return expression.contains("+") ? "(" + expression + ")" : expression;
  }
}
