package dev.wavesmith.check;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.Hazards;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the no-ops that could go or be shorter. All are taken out, and each hazard that then
 * shows claims what it lacks from those that stood between its two instructions.
 */
final class RedundantNops {
  private static final class Nop {
    final int offset;
    final int waitStates;
    int claimed;

    Nop(int offset, int waitStates) {
      this.offset = offset;
      this.waitStates = waitStates;
    }
  }

  private final Lifted lifted;
  private final Fixtures fixtures;
  private final List<Nop> all = new ArrayList<>();
  private final Map<MachineInstruction, List<Nop>> standingBefore = new HashMap<>();

  RedundantNops(Lifted lifted, Fixtures fixtures) {
    this.fixtures = fixtures;
    this.lifted = lifted;
  }

  /** Spoils the function. */
  List<Saving> run() {
    for (MachineBlock block : lifted.function().blocks()) {
      takeOut(block);
    }
    Hazards.forChecking(lifted.function())
        .scan(
            worst -> {
              claim(worst.first(), worst.second(), worst.missingWaitStates());
              worst
                  .others()
                  .forEach(
                      other -> claim(other.first(), other.second(), other.missingWaitStates()));
            });
    List<Saving> savings = new ArrayList<>();
    for (Nop nop : all) {
      if (nop.claimed == 0) {
        savings.add(new Saving.Removal(nop.offset));
      } else if (nop.claimed < nop.waitStates) {
        savings.add(new Saving.ShorterNop(nop.offset, nop.claimed));
      }
    }
    return savings;
  }

  /** Those that end a block stay, as do those next to an instruction that acts on the hardware. */
  private void takeOut(MachineBlock block) {
    List<MachineInstruction> row = new ArrayList<>();
    boolean followsControl = false;
    for (MachineInstruction instruction : block) {
      if (instruction.is(Op.S_NOP)) {
        if (!fixtures.has(lifted.offset(instruction))) {
          row.add(instruction);
        }
        continue;
      }
      boolean isControl = controlsHardware(instruction);
      for (int i = 0; i < row.size() && !followsControl && !isControl; i++) {
        Nop taken = new Nop(lifted.offset(row.get(i)), Hazards.waitStates(row.get(i)));
        all.add(taken);
        standingBefore.computeIfAbsent(instruction, unused -> new ArrayList<>()).add(taken);
        row.get(i).remove();
      }
      row.clear();
      followsControl = isControl;
    }
  }

  /** A message, a trap, a mode or a cache: what such an instruction needs is least well known. */
  private static boolean controlsHardware(MachineInstruction instruction) {
    return MemoryOrder.isFence(instruction)
        && instruction.has(Trait.SALU)
        && !instruction.has(Trait.TERMINATOR)
        && !instruction.opcode().operation().startsWith("S_BARRIER");
  }

  private void claim(@Nullable MachineInstruction first, MachineInstruction second, int missing) {
    List<Nop> between = new ArrayList<>();
    MachineInstruction at = second;
    int steps = 0;
    do {
      between.addAll(standingBefore.getOrDefault(at, List.of()));
      at = at.previous();
    } while (at != null && at != first && ++steps < Walks.HAZARD_REACH);
    if (missing > 0 && (at != first || between.isEmpty())) {
      claimAllBefore(second);
      return;
    }
    int lacking = missing;
    for (Nop nop : between) {
      lacking -= nop.claimed;
    }
    for (Nop nop : between) {
      int more = Math.max(0, Math.min(lacking, nop.waitStates - nop.claimed));
      nop.claimed += more;
      lacking -= more;
    }
  }

  /** For a hazard across blocks it is not known which path is short, so all nearby no-ops stay. */
  private void claimAllBefore(MachineInstruction second) {
    for (MachineInstruction at :
        Walks.BACKWARDS.from(List.of(second), Walks.HAZARD_REACH, unused -> false)) {
      standingBefore.getOrDefault(at, List.of()).forEach(nop -> nop.claimed = nop.waitStates);
    }
  }
}
