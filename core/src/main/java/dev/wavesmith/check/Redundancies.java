package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lists the waits and no-ops of one routine that could go or be less.
 *
 * <p>{@link RedundantWaits} and then {@link RedundantNops} propose. Each time, all proposals are
 * tried on a copy of the code, and every rule is asked about it, whatever its standing. Proposals
 * that stand in a new conflict are withdrawn, until the copy has none. More waiting makes no
 * conflict, so any part of what is left is safe too.
 */
final class Redundancies {
  /** After this many trials with new conflicts, all proposals are withdrawn. */
  private static final int MAX_TRIALS = 6;

  /**
   * What a rule has against a pair of instructions, given by their offsets.
   *
   * @param first negative if there is none
   * @param lack how much is missing, in any words
   */
  private record Conflict(String rule, int first, int second, String lack) {}

  private final Routine routine;
  private final Lifter lifter;
  private final boolean isCallable;
  private final Lifted original;
  private final Map<Integer, MachineInstruction> byOffset = new HashMap<>();
  private final Set<Conflict> known;
  private final Fixtures fixtures;
  private final Map<Integer, Saving> savings = new TreeMap<>();

  private Redundancies(Lifted original, Lifter lifter) {
    this.original = original;
    this.lifter = lifter;
    routine = original.routine();
    isCallable = original.group().isCallable();
    for (MachineBlock block : original.function().blocks()) {
      block.forEach(at -> byOffset.put(original.offset(at), at));
    }
    known = conflictsIn(original);
    fixtures = new Fixtures(original);
  }

  /** {@code isCalled} says whether the program has a call of the routine. */
  static List<Finding> in(Routine routine, boolean isCalled, Lifter lifter) {
    Lifted lifted = lifter.lift(routine);
    if (!lifted.isFullyKnown()) {
      return List.of();
    }
    // A function that never returns has callers too, and its first wait is for their loads.
    boolean mayBeCalled =
        routine.kind() == Routine.Kind.FUNCTION && (isCalled || waitsFirst(lifted));
    return new Redundancies(mayBeCalled ? lifter.liftAsCallable(routine) : lifted, lifter).run();
  }

  private static boolean waitsFirst(Lifted lifted) {
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at : block) {
        if (WaitForm.of(at) != null || !(at.has(Trait.SOPP) || at.has(Trait.SOPK))) {
          return WaitForm.of(at) != null;
        }
      }
    }
    return false;
  }

  private List<Finding> run() {
    if (!assumesWaits()) {
      adopt(new RedundantWaits(copy(), fixtures).run());
    }
    adopt(new RedundantNops(copy(), fixtures).run());
    return savings.values().stream().map(this::describe).toList();
  }

  /** After a fault that a doubt has made a warning, checking goes on as if the wait were there. */
  private boolean assumesWaits() {
    return new WaitCheck(original, false)
        .run().stream().anyMatch(finding -> finding.rule().severity() == Severity.ERROR);
  }

  private void adopt(List<Saving> proposals) {
    Set<Integer> onTrial = new HashSet<>();
    for (Saving saving : proposals) {
      onTrial.add(saving.offset());
      savings.put(saving.offset(), saving);
    }
    for (int trial = 1; !onTrial.isEmpty(); trial++) {
      Set<Conflict> conflicts = conflictsIn(copy());
      conflicts.removeAll(known);
      if (conflicts.isEmpty()) {
        return;
      }
      Set<Integer> blamed = new HashSet<>();
      conflicts.forEach(conflict -> blame(conflict, blamed));
      blamed.retainAll(onTrial);
      Set<Integer> withdrawn =
          blamed.isEmpty() || trial == MAX_TRIALS ? Set.copyOf(onTrial) : blamed;
      savings.keySet().removeAll(withdrawn);
      onTrial.removeAll(withdrawn);
    }
  }

  /** Adds the offsets of what stands shortly before the second instruction, and after the first. */
  private void blame(Conflict conflict, Set<Integer> into) {
    MachineInstruction second = byOffset.get(conflict.second);
    MachineInstruction first = conflict.first < 0 ? null : byOffset.get(conflict.first);
    List<MachineInstruction> between = new ArrayList<>();
    if (second != null) {
      between.addAll(Walks.BACKWARDS.from(List.of(second), Walks.HAZARD_REACH, at -> at == first));
    }
    if (first != null || second != null) {
      // A rule about one instruction may ask for something after it.
      MachineInstruction start = first != null ? first : Objects.requireNonNull(second);
      between.addAll(Walks.FORWARDS.from(List.of(start), Walks.HAZARD_REACH, at -> at == second));
    }
    between.forEach(at -> into.add(original.offset(at)));
  }

  /** The code with all savings so far. */
  private Lifted copy() {
    Lifted copy = isCallable ? lifter.liftAsCallable(routine) : lifter.lift(routine);
    for (MachineBlock block : copy.function().blocks()) {
      for (MachineInstruction at : block) {
        Saving saving = savings.get(copy.offset(at));
        if (saving != null) {
          saving.apply(at);
        }
      }
    }
    return copy;
  }

  /** No cure of a hazard is applied, so none hides another and the code stays as it is. */
  private static Set<Conflict> conflictsIn(Lifted lifted) {
    Set<Conflict> conflicts = new HashSet<>();
    List<Finding> findings = new WaitCheck(lifted, false).run();
    findings.addAll(new VcczCheck(lifted).run());
    for (Finding finding : findings) {
      int first = finding.related().isEmpty() ? -1 : finding.related().get(0).place().offset();
      conflicts.add(
          new Conflict(finding.rule().name(), first, finding.place().offset(), finding.message()));
    }
    Hazards.forChecking(lifted.function())
        .scan(
            worst -> {
              conflicts.add(conflictOf(worst, lifted));
              worst.others().forEach(other -> conflicts.add(conflictOf(other, lifted)));
            });
    return conflicts;
  }

  private static Conflict conflictOf(dev.wavesmith.rules.hazard.Finding hazard, Lifted lifted) {
    MachineInstruction first = hazard.first();
    return new Conflict(
        hazard.hazard().name(),
        first == null ? -1 : lifted.offset(first),
        lifted.offset(hazard.second()),
        hazard.standing() + " " + hazard.advice());
  }

  private Finding describe(Saving saving) {
    MachineInstruction instruction = Objects.requireNonNull(byOffset.get(saving.offset()));
    Place place = Objects.requireNonNull(original.place(instruction));
    if (saving instanceof Saving.ShorterNop nop) {
      return ProgramRule.REDUNDANT_NOP
          .at(place, "this s_nop is longer than any hazard needs")
          .withAdvice("s_nop " + (nop.waitStates() - 1) + " is enough");
    } else if (saving instanceof Saving.WeakerWait wait) {
      return ProgramRule.REDUNDANT_WAIT
          .at(place, "this wait is stronger than any register needs")
          .withAdvice(wait.statement() + " is enough");
    }
    Finding finding =
        instruction.is(Op.S_NOP)
            ? ProgramRule.REDUNDANT_NOP.at(place, "no hazard needs this s_nop")
            : ProgramRule.REDUNDANT_WAIT.at(place, "no register needs this wait");
    return finding.withAdvice("remove it");
  }
}
