package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.MatrixTiming.Unit;
import org.jspecify.annotations.Nullable;

/**
 * The time that passes between the two instructions of a pair, where that is more than the count of
 * wait states because an instruction has to wait. It only softens findings: cures go by the count.
 */
final class Stalls {
  /** The least that explains the kernels that AMD ships. No manual gives a number. */
  private static final int BARRIER = 4;

  /** A gap with more branches than this many steps can walk is taken to be unfilled. */
  private static final int MOST_STEPS = 512;

  /**
   * So many wait states after the first, {@code unit} is busy until the issue slot {@code free}.
   */
  private record Moment(int waitStates, Unit unit, int free) {}

  private final MachineInstruction second;
  private final Target target;
  private final int needed;
  private final boolean estimates;
  private int stepsLeft = MOST_STEPS;

  private Stalls(Encounter pair, int needed, boolean estimates) {
    this.second = pair.second;
    this.target = pair.target;
    this.needed = needed;
    this.estimates = estimates;
  }

  /**
   * Whether the whole gap is sure to pass on every path, since an MFMA cannot start until the one
   * before it on its unit has had all its passes.
   */
  static boolean surelyFill(Encounter pair) {
    return pair.thorough
        && Chips.FROM_CDNA2.includes(pair.target)
        && new Stalls(pair, pair.gap, false).fillAfter(pair.first);
  }

  /**
   * Whether the work between the two likely takes so many wait states on every path. This also
   * counts the delays that no manual states. It leaves no-ops out: they are there only for the
   * hazard, so they are held to the manual's number.
   */
  static boolean likelyFill(Encounter pair, int waitStates) {
    return pair.thorough
        && Chips.FROM_CDNA3.includes(pair.target)
        && new Stalls(pair, waitStates, true).fillAfter(pair.first);
  }

  private boolean fillAfter(MachineInstruction first) {
    Moment start = new Moment(0, Unit.of(first, target), MatrixTiming.passes(first, target));
    return fillFrom(first.block(), first.next(), start);
  }

  private boolean fillFrom(MachineBlock block, @Nullable MachineInstruction from, Moment start) {
    Moment now = start;
    for (MachineInstruction at = from; at != null; at = at.next()) {
      if (now.waitStates >= needed) {
        return true;
      } else if (at == second) {
        return waitsForUnit(at, now) && now.free - 1 >= needed;
      } else if (--stepsLeft < 0) {
        return false;
      }
      now = after(at, now);
    }
    for (MachineBlock next : block.successors()) {
      if (--stepsLeft < 0 || !fillFrom(next, next.first(), now)) {
        return false;
      }
    }
    return true;
  }

  private Moment after(MachineInstruction instruction, Moment now) {
    int slot = now.waitStates + ticks(instruction);
    if (Kind.MFMA.has(instruction)) {
      slot = waitsForUnit(instruction, now) ? Math.max(slot, now.free) : slot;
      return new Moment(
          slot, Unit.of(instruction, target), slot + MatrixTiming.passes(instruction, target));
    } else if (estimates && now.unit == Unit.XDL && Kind.NEVER_BESIDE_MFMA.has(instruction)) {
      slot = Math.max(slot, now.free + MatrixTiming.FIRST_PASS_READABLE - 1);
    }
    return new Moment(slot, now.unit, now.free);
  }

  private int ticks(MachineInstruction instruction) {
    if (estimates && Kind.NO_OP.has(instruction)) {
      return 0;
    }
    return estimates && Kind.BARRIER.has(instruction)
        ? BARRIER
        : Clock.WAIT_STATES.ticks(instruction);
  }

  private boolean waitsForUnit(MachineInstruction instruction, Moment now) {
    return now.unit != Unit.OTHER && Unit.of(instruction, target) == now.unit;
  }
}
