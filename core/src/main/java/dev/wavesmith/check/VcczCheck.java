package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.wait.NeedFinder;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the branches on a VCCZ that may not match VCC. Only a write of the whole of VCC renews the
 * flag, so no wait is enough.
 */
final class VcczCheck {
  static final Rule RULE =
      new Rule(
          "stale-vccz",
          Severity.WARNING,
          "A branch reads VCCZ after a write to half of VCC up to GFX9, or a scalar load up to"
              + " GFX7.",
          List.of(Reference.LLVM_22));

  private static final String CURE = "s_mov_b64 vcc, vcc";

  /** What may have spoilt the flag, and a scalar load that may be in flight. */
  private record State(@Nullable MachineInstruction spoiler, @Nullable MachineInstruction load) {
    static final State CLEAN = new State(null, null);

    State join(State other) {
      return new State(spoiler != null ? spoiler : other.spoiler, load != null ? load : other.load);
    }
  }

  private final Lifted lifted;
  private final Target target;
  private final Map<MachineInstruction, MachineInstruction> spoilt = new LinkedHashMap<>();

  VcczCheck(Lifted lifted) {
    this.lifted = lifted;
    target = lifted.routine().target();
  }

  List<Finding> run() {
    List<Finding> findings = new ArrayList<>();
    if (NeedFinder.mayBranchOnStaleVccz(lifted.function())) {
      followAllPaths();
      for (Map.Entry<MachineInstruction, MachineInstruction> each : spoilt.entrySet()) {
        findings.add(describe(each.getKey(), each.getValue()));
      }
    }
    return findings;
  }

  private void followAllPaths() {
    FixedPoint<MachineBlock, State> flow = FixedPoint.inRounds(Order.ofAll(lifted.function()));
    flow.setAll(() -> State.CLEAN);
    flow.solve(this::through, State::join);
  }

  private State through(MachineBlock block, State atEntry) {
    State state = atEntry;
    for (MachineInstruction instruction : block) {
      state = after(instruction, state);
    }
    return state;
  }

  private State after(MachineInstruction instruction, State state) {
    if (NeedFinder.branchesOnVccz(instruction)) {
      if (state.spoiler != null) {
        spoilt.putIfAbsent(instruction, state.spoiler);
      }
      return new State(null, state.load);
    } else if (instruction.has(Trait.CALL)) {
      return State.CLEAN;
    } else if (instruction.has(Trait.SMEM) && target.has(Feature.SCALAR_LOAD_VCCZ_BUG)) {
      return new State(instruction, instruction);
    } else if (state.load != null && endsScalarLoads(instruction)) {
      return new State(state.spoiler, null);
    }
    boolean writesLow = instruction.writes(PhysicalRegister.VCC_LO);
    boolean writesHigh = instruction.writes(PhysicalRegister.VCC_HI);
    return writesLow || writesHigh
        ? new State(writesLow && writesHigh ? state.load : instruction, state.load)
        : state;
  }

  private boolean endsScalarLoads(MachineInstruction instruction) {
    WaitForm form = WaitForm.of(instruction);
    Wait wait = new Wait();
    if (form != null) {
      form.decode(instruction, target, wait);
    }
    return wait.get(Counter.SCALAR.on(target)) == 0;
  }

  private Finding describe(MachineInstruction branch, MachineInstruction spoiler) {
    return new Finding(
            RULE,
            RULE.severity(),
            Objects.requireNonNull(lifted.place(branch)),
            "vccz may not match vcc",
            List.of(),
            "insert " + CURE + " before it",
            List.of(new Edit.Before(CURE)))
        .withRelated(
            lifted.place(spoiler),
            spoiler.has(Trait.SMEM) && target.has(Feature.SCALAR_LOAD_VCCZ_BUG)
                ? "this may corrupt it as it finishes"
                : "a write to half of vcc does not update it");
  }
}
