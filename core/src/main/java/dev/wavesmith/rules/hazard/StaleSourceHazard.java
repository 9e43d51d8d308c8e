package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern of instructions after which a VALU reads an old VGPR, unless it waits for va_vdst. */
abstract class StaleSourceHazard extends Hazard {
  static final Operands VGPR_SOURCES = Operands.SOURCES.in(Operands.Bank.VGPR);

  StaleSourceHazard(Heading heading, Kind first) {
    super(heading, first, Kind.VALU, DependencyWait.VA_VDST);
  }

  /** One step of the {@link Pattern} that ends in {@code second}. It starts in state 0. */
  abstract int step(int state, MachineInstruction earlier, MachineInstruction second);

  /**
   * Rules a far match out by questions about one register each. There are few such questions, so
   * their answers are soon known, while nearly every VALU has sources of its own.
   */
  abstract boolean mayMatch(MachineInstruction second, Search search);

  @Override
  final Clock clock() {
    return Clock.VALU_INSTRUCTIONS;
  }

  @Override
  final void find(MachineInstruction second, Search search) {
    MachineInstruction first =
        search.match(
            (state, earlier) -> step(state, earlier, second),
            0,
            second,
            () -> mayMatch(second, search) ? question(second) : null);
    if (first != null) {
      search.report(Finding.of(this, first, second, sourceWrittenBy(first, second)));
    }
  }

  private Object question(MachineInstruction second) {
    List<Object> question = new ArrayList<>(List.of(this));
    for (int i = 0; i < second.operandCount(); i++) {
      PhysicalRegister source = VGPR_SOURCES.pick(second, i);
      if (source != null) {
        question.add(source);
      }
    }
    return question;
  }

  /** How many VGPR sources an instruction of this kind has written within the rule's reach. */
  final int freshSources(Kind writer, MachineInstruction second, Search search) {
    int fresh = 0;
    for (int i = 0; i < second.operandCount(); i++) {
      PhysicalRegister source = VGPR_SOURCES.pick(second, i);
      fresh += source != null && isFresh(source, writer, second, search) ? 1 : 0;
    }
    return fresh;
  }

  final boolean isFresh(
      PhysicalRegister register, Kind writer, MachineInstruction second, Search search) {
    Pattern write =
        (valus, earlier) -> {
          if (writer.has(earlier) && earlier.writes(register)) {
            return Pattern.FOUND;
          }
          int next = valus + Clock.VALU_INSTRUCTIONS.ticks(earlier);
          return next >= reach(true) ? Pattern.SAFE : next;
        };
    return search.paths.findFar(write.counting(), 0, second, List.of(this, writer, register))
        != null;
  }

  /** A VGPR source of the reader that the writer writes, or null. */
  static @Nullable PhysicalRegister sourceWrittenBy(
      MachineInstruction writer, MachineInstruction reader) {
    for (int i = 0; i < reader.operandCount(); i++) {
      PhysicalRegister source = VGPR_SOURCES.pick(reader, i);
      if (source != null && writer.writes(source)) {
        return source;
      }
    }
    return null;
  }
}
