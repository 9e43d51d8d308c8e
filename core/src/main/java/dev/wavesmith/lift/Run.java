package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that were decoded one after the other. Each is a block, or is cut into several. */
final class Run {
  /**
   * One copy of the code: the main one, the one that all calls of functions enter, or a
   * subroutine's for one call.
   *
   * @param depth how many calls of subroutines lead to it
   * @param isCalled whether a call of a function leads to it
   * @param link the registers that hold a subroutine's address to return to
   */
  record Frame(
      int number,
      int depth,
      boolean isCalled,
      @Nullable PhysicalRegister link,
      @Nullable Spot returnsTo) {}

  /** An offset in one copy of a section. Spots are in order by frame, section and offset. */
  record Spot(Frame frame, Code code, int offset) implements Comparable<Spot> {
    Spot(Frame frame, Address address) {
      this(frame, address.code(), address.offset());
    }

    Spot at(int otherOffset) {
      return new Spot(frame, code, otherOffset);
    }

    boolean isInSameCopy(Spot other) {
      return frame.number == other.frame.number && code == other.code;
    }

    @Override
    public int compareTo(Spot other) {
      if (isInSameCopy(other)) {
        return Integer.compare(offset, other.offset);
      }
      return frame.number != other.frame.number
          ? Integer.compare(frame.number, other.frame.number)
          : Integer.compare(code.section().index(), other.code.section().index());
    }
  }

  final Spot start;

  /** The routine in whose range it lies. A run ends where the next routine starts. */
  final Routine host;

  final List<MachineInstruction> instructions = new ArrayList<>();

  /** The offset after its last instruction. */
  int end;

  Run(Spot start) {
    this.start = start;
    host = start.code.routineAround(start.offset);
    end = start.offset;
  }

  MachineInstruction last() {
    return instructions.get(instructions.size() - 1);
  }

  /** The instruction that starts at an offset, if one does. */
  @Nullable MachineInstruction at(int offset, Lifted lifted) {
    for (int low = 0, high = instructions.size() - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      int order = lifted.offset(instructions.get(middle)) - offset;
      if (order == 0) {
        return instructions.get(middle);
      }
      low = order < 0 ? middle + 1 : low;
      high = order > 0 ? middle - 1 : high;
    }
    return null;
  }
}
