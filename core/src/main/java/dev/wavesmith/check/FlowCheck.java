package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Obstacle;
import dev.wavesmith.lift.Place;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Words what the lifter met on its way, and finds no-ops that are shorter than they look. */
final class FlowCheck {
  private final Lifted lifted;
  private final Target target;
  private final List<Finding> findings = new ArrayList<>();
  private @Nullable DeadEnds deadEnds;

  FlowCheck(Lifted lifted) {
    this.lifted = lifted;
    target = lifted.function().target();
  }

  List<Finding> run() {
    for (Obstacle obstacle : lifted.obstacles()) {
      findings.add(
          isDeadEnd(obstacle)
              ? ProgramRule.RUNS_OFF_END
                  .at(placeOf(obstacle), "this path has no end")
                  .milder(Severity.NOTE, "compilers write that for a path that is never taken")
              : describe(obstacle));
    }
    checkNops();
    return findings;
  }

  private void checkNops() {
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        long asked = at.is(Op.S_NOP) ? at.operand(0).immediate() + 1 : 0;
        if (asked > 1 && asked != Hazards.waitStates(at) && !lifted.isGuessed(at)) {
          findings.add(
              ProgramRule.NOP_TOO_LONG
                  .at(
                      Objects.requireNonNull(lifted.place(at)),
                      "this gives "
                          + Hazards.waitStates(at)
                          + " wait states, not "
                          + asked
                          + ": the GPU ignores the high bits of the count")
                  .withAdvice(
                      "use several, each at most s_nop " + (target.gpu().longestNop() - 1)));
        }
      }
    }
  }

  private boolean isDeadEnd(Obstacle obstacle) {
    return switch (obstacle.kind()) {
      case RUNS_OFF, RUNS_INTO_FUNCTION, BRANCH_TO_END -> {
        deadEnds = deadEnds != null ? deadEnds : new DeadEnds(lifted);
        yield deadEnds.mayBeIn(lifted.hostOf(obstacle.instruction()));
      }
      default -> false;
    };
  }

  private Place placeOf(Obstacle obstacle) {
    return Objects.requireNonNull(lifted.place(obstacle.instruction()));
  }

  private Finding describe(Obstacle obstacle) {
    Place place = placeOf(obstacle);
    String end = lifted.function().info().entryFunction ? "s_endpgm" : "a return";
    return switch (obstacle.kind()) {
      case RUNS_OFF ->
          ProgramRule.RUNS_OFF_END
              .at(place, "execution runs off the end of the code")
              .withAdvice("end every path with " + end);
      case RUNS_INTO_FUNCTION ->
          ProgramRule.RUNS_OFF_END
              .at(place, "execution runs off the end into the next function")
              .milder(Severity.WARNING, "that may be meant")
              .withAdvice("end every path with " + end);
      case BRANCH_TO_END ->
          ProgramRule.RUNS_OFF_END
              .at(place, "this branch leads to the end of the function")
              .milder(Severity.WARNING, "compilers write that for a path that is never taken");
      case BRANCH_OUTSIDE -> ProgramRule.BAD_BRANCH.at(place, "this branch leaves its section");
      case BRANCH_INTO_INSTRUCTION ->
          ProgramRule.BAD_BRANCH
              .at(place, "execution goes from here into the middle of an instruction")
              .withAdvice("branch to a label, not by a number");
      case UNKNOWN_JUMP ->
          ProgramRule.UNKNOWN_FLOW.at(
              place, "this jump cannot be followed, so nothing is checked across it");
      case UNKNOWN_CALL ->
          ProgramRule.UNKNOWN_FLOW.at(
              place,
              "the callee is not known, so it is taken to wait for all loads, and its hazards and"
                  + " registers are left out");
      case TOO_MANY_RETURNS ->
          ProgramRule.UNKNOWN_FLOW.at(
              place, "the callee has so many returns that its hazards are not followed back here");
      case RELATIVE_REGISTER ->
          ProgramRule.RELATIVE_REGISTER.at(
              place, "the index is not known, so only the registers that are named are checked");
      case UNKNOWN_INSTRUCTION ->
          ProgramRule.UNKNOWN_INSTRUCTION.at(
              place,
              "this is no known instruction of "
                  + target.gpu().llvmName()
                  + ", so it only counts as a wait state");
    };
  }
}
