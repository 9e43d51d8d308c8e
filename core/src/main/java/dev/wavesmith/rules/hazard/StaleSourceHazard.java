package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import org.jspecify.annotations.Nullable;

/** A pattern of instructions after which a VALU reads an old VGPR, unless it waits for va_vdst. */
abstract class StaleSourceHazard extends Hazard {
  static final Operands VGPR_SOURCES = Operands.SOURCES.in(Operands.Bank.VGPR);

  StaleSourceHazard(Heading heading, Kind first) {
    super(heading, first, Kind.VALU, DependencyWait.VA_VDST);
  }

  /** One step of the {@link Pattern} that ends in {@code second}. It starts in state 0. */
  abstract int step(int state, MachineInstruction earlier, MachineInstruction second);

  @Override
  final Clock clock() {
    return Clock.VALU_INSTRUCTIONS;
  }

  @Override
  final void find(MachineInstruction second, Search search) {
    MachineInstruction first =
        Pattern.match((state, earlier) -> step(state, earlier, second), 0, second);
    if (first != null) {
      search.report(Finding.of(this, first, second, sourceWrittenBy(first, second)));
    }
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
