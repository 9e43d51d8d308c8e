package dev.wavesmith.codegen.late.delay;

import dev.wavesmith.isa.operand.AluDelay;
import dev.wavesmith.isa.operand.BitField;

/**
 * The ALU work that a register may still be waiting for. After a join it can be of several kinds.
 * Ages count the instructions of a kind since the write, itself included.
 */
record Delay(
    int valuCycles,
    int valuAge,
    int transCycles,
    int transAge,
    int transAgeInValus,
    int saluCycles) {
  /** The kinds of work that {@code s_delay_alu} can name. */
  enum Unit {
    VALU,
    TRANS,
    SALU,
    OTHER
  }

  // One more than a hint can say.
  private static final int OLD_VALU = 5;
  private static final int OLD_TRANS = 4;
  private static final int LONG_SALU = 4;

  private static final int FIRST_TRANS_CODE = 4;
  private static final int FIRST_SALU_CODE = 8;

  static final Delay NONE = new Delay(0, OLD_VALU, 0, OLD_TRANS, OLD_VALU, 0);

  static Delay of(Unit unit, int cycles) {
    return switch (unit) {
      case VALU -> new Delay(cycles, 0, 0, OLD_TRANS, OLD_VALU, 0);
      case TRANS -> new Delay(0, OLD_VALU, cycles, 0, 0, 0);
      case SALU -> new Delay(0, OLD_VALU, 0, OLD_TRANS, OLD_VALU, Math.min(cycles, LONG_SALU));
      case OTHER -> NONE;
    };
  }

  boolean isOver() {
    return valuCycles == 0 && transCycles == 0 && saluCycles == 0;
  }

  /** The worse of both in every respect. */
  Delay with(Delay other) {
    return new Delay(
        Math.max(valuCycles, other.valuCycles),
        Math.min(valuAge, other.valuAge),
        Math.max(transCycles, other.transCycles),
        Math.min(transAge, other.transAge),
        Math.min(transAgeInValus, other.transAgeInValus),
        Math.max(saluCycles, other.saluCycles));
  }

  /** What is left once an instruction has issued. */
  Delay after(Unit issued, int cycles) {
    int valus = issued == Unit.VALU ? 1 : 0;
    int newTransAge = transAge + (issued == Unit.TRANS ? 1 : 0);
    boolean valuRuns = valuAge + valus < OLD_VALU && valuCycles > cycles;
    boolean transRuns = newTransAge < OLD_TRANS && transCycles > cycles;
    return new Delay(
        valuRuns ? valuCycles - cycles : 0,
        valuRuns ? valuAge + valus : OLD_VALU,
        transRuns ? transCycles - cycles : 0,
        transRuns ? newTransAge : OLD_TRANS,
        transRuns ? transAgeInValus + valus : OLD_VALU,
        Math.max(0, saluCycles - cycles));
  }

  /** The operand of the hint that waits for this, or 0. It has room for two dependences. */
  int hint() {
    int hint = transAge < OLD_TRANS ? FIRST_TRANS_CODE + transAge : 0;
    // A VALU from before the transcendental is done when that is.
    if (valuAge < OLD_VALU && valuAge <= transAgeInValus) {
      hint = add(hint, valuAge);
    }
    return saluCycles > 0 ? add(hint, FIRST_SALU_CODE + saluCycles) : hint;
  }

  private static int add(int hint, int code) {
    if (hint == 0) {
      return code;
    }
    BitField second = AluDelay.SECOND.field();
    return second.get(hint) == 0 ? hint | second.place(code) : hint;
  }

  boolean isSameAs(Delay other) {
    return valuCycles == other.valuCycles
        && valuAge == other.valuAge
        && transCycles == other.transCycles
        && transAge == other.transAge
        && transAgeInValus == other.transAgeInValus
        && saluCycles == other.saluCycles;
  }
}
