package dev.wavesmith.lift;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about all the code that a routine can reach: its own, and what it calls, jumps
 * or runs into, however deeply. Each answer about other code is kept, so asking for every routine
 * of a program takes linear time.
 */
public final class Reach {
  /**
   * The greatest value that a measure has for any instruction.
   *
   * @param place the first instruction with that value; null if no value is above zero
   */
  public record Peak(long value, @Nullable Place place) {
    public static final Peak NONE = new Peak(0, null);

    /** The higher of the two, and this one in a tie. */
    public Peak or(Peak other) {
      return other.value > value ? other : this;
    }
  }

  /** What is asked about each piece of code. Equal questions share their answers. */
  interface Question {
    Peak ofOwnCode(Lifted lifted);

    default boolean follows(Link link) {
      return true;
    }
  }

  private record Measured(ToLongFunction<MachineInstruction> measure) implements Question {
    @Override
    public Peak ofOwnCode(Lifted lifted) {
      long most = 0;
      MachineInstruction by = null;
      for (MachineBlock block : lifted.function().blocks()) {
        for (MachineInstruction at = block.first(); at != null; at = at.next()) {
          long value = measure.applyAsLong(at);
          if (value > most && lifted.offset(at) >= 0 && !lifted.isGuessed(at)) {
            most = value;
            by = at;
          }
        }
      }
      return by == null ? Peak.NONE : new Peak(most, lifted.place(by));
    }
  }

  private Reach() {}

  /**
   * The peak of a measure. Code that no known path reaches is left out.
   *
   * @param measure a constant, since the answers are kept under it
   */
  public static Peak peak(Lifted lifted, ToLongFunction<MachineInstruction> measure) {
    return ask(lifted, new Measured(measure));
  }

  /** The peak of a measure in the code beyond the routine's own. */
  public static Peak beyond(Lifted lifted, ToLongFunction<MachineInstruction> measure) {
    return lifted.program().callGraph().beyond(lifted, new Measured(measure));
  }

  static Peak ask(Lifted lifted, Question question) {
    Peak own = question.ofOwnCode(lifted);
    return lifted.links.isEmpty()
        ? own
        : own.or(lifted.program().callGraph().beyond(lifted, question));
  }
}
