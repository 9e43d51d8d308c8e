package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The hazard rules that hold in one function. A generic target has those of all its members.
 *
 * <pre>{@code
 * Hazards.forChecking(function).scan(findings::add);                // reports
 * Hazards.forCompiling(function, dialect).scan(Finding::applyFix);  // repairs
 * }</pre>
 *
 * The receiver of a finding may apply its fix at once. The scan then sees the fix, so that no wait
 * is paid twice; it must not change the function in any other way.
 */
public final class Hazards {
  private final MachineFunction function;
  private final boolean thorough;
  private final boolean checking;
  private final List<Hazard> rules = new ArrayList<>();

  private Hazards(MachineFunction function, boolean thorough, boolean checking) {
    this.function = function;
    this.thorough = thorough;
    this.checking = checking;
    Target target = function.target();
    List<Target> members = thorough ? target.members() : List.of();
    for (Hazard hazard : candidates(target)) {
      boolean applies = hazard.isOn(target);
      for (Target member : members) {
        applies |= hazard.isOn(member);
      }
      if (applies && (thorough || hazard.standing().isFollowedByLlvm())) {
        rules.add(hazard);
      }
    }
  }

  /**
   * The rules of {@code post-RA-hazard-rec}, which leaves {@link ScalarReadHazard} to a later pass.
   */
  public static Hazards forCompiling(MachineFunction function, Dialect dialect) {
    Hazards hazards = new Hazards(function, dialect.has(Dialect.Switch.CURE_MISSED_HAZARDS), false);
    if (hazards.thorough && Chips.GCN.includes(function.target())) {
      hazards.rules.addAll(BoundaryHazard.ALL);
    } else if (hazards.thorough) {
      RdnaBoundaryHazards.ALL.stream()
          .filter(rule -> rule.isOn(function.target()))
          .forEach(hazards.rules::add);
    }
    return hazards;
  }

  /** Every rule, for finished code: a guard that is there already counts. */
  public static Hazards forChecking(MachineFunction function) {
    return new Hazards(function, true, true);
  }

  /** A timeline for scheduling this function. */
  public static Timeline timeline(MachineFunction function) {
    List<Hazard> stalling = new ArrayList<>();
    for (Hazard hazard : new Hazards(function, false, false).rules) {
      if (hazard.stallsScheduler()) {
        stalling.add(hazard);
      }
    }
    return new Timeline(new Search(function, false, false, true), stalling);
  }

  /** Whether a read of an SGPR can miss a SALU write that no wait for {@code sa_sdst} follows. */
  public static boolean delaysSgprWrites(Target target) {
    return Chips.GFX11_WAVE64.includes(target) || Chips.RDNA4.includes(target);
  }

  /** How many wait states an instruction gives. */
  public static int waitStates(MachineInstruction instruction) {
    return Clock.WAIT_STATES.ticks(instruction);
  }

  /** The rules of all GPUs. */
  public static List<Hazard> all() {
    List<Hazard> all = new ArrayList<>(SoftClauseHazard.ALL);
    all.addAll(GcnHazards.ALL);
    all.addAll(ForwardingHazards.ALL);
    all.addAll(AccumulatorHazards.ALL);
    all.addAll(MfmaHazards.ALL);
    all.addAll(RdnaHazards.ALL);
    all.addAll(ClauseHazards.ALL);
    all.addAll(ControlHazards.ALL);
    all.addAll(CoexecutionHazards.ALL);
    all.addAll(Gfx1250Hazards.ALL);
    all.addAll(DualIssueHazards.ALL);
    all.add(ScalarReadHazard.RULE);
    return all;
  }

  /** Loads only the groups that the target can have. Their order is the order of the cures. */
  private static List<Hazard> candidates(Target target) {
    List<Hazard> hazards = new ArrayList<>(SoftClauseHazard.ALL);
    if (Chips.GCN.includes(target)) {
      hazards.addAll(GcnHazards.ALL);
    } else {
      hazards.addAll(RdnaHazards.ALL);
      hazards.addAll(ControlHazards.ALL);
    }
    if (Chips.FROM_CDNA3.includes(target)) {
      hazards.addAll(ForwardingHazards.ALL);
    }
    if (Chips.CDNA1.includes(target)) {
      hazards.addAll(AccumulatorHazards.ALL);
    }
    if (Chips.FROM_CDNA2.includes(target)) {
      hazards.addAll(MfmaHazards.ALL);
    }
    if (Chips.GFX1250.includes(target)) {
      hazards.addAll(CoexecutionHazards.ALL);
      hazards.addAll(Gfx1250Hazards.ALL);
    }
    if (Chips.FROM_GFX11.includes(target)) {
      hazards.addAll(DualIssueHazards.ALL);
    }
    return hazards;
  }

  /** Also asks for this share of an MFMA's passes before the next, which helps other waves in. */
  public void padMfma(int percent) {
    if (percent > 0 && function.info().occupancy >= 2) {
      rules.add(Padding.betweenMfma(percent));
    }
  }

  /** Also asks for this many wait states before every instruction, to rule hazards out. */
  public void padEverything(int waitStates) {
    if (waitStates > 0) {
      rules.add(new Padding(waitStates));
    }
  }

  /** Hands each finding to the receiver. */
  public void scan(Consumer<Finding> receiver) {
    // A cure may land inside a clause. A checker judges the clause as written, a compiler as cured.
    if (checking) {
      scanClauses(receiver);
    }
    new Scan(new Search(function, thorough, checking, false), rules, receiver).run();
    if (checking) {
      ScalarReadHazard.check(function, receiver);
    } else {
      scanClauses(receiver);
    }
  }

  private void scanClauses(Consumer<Finding> receiver) {
    if (thorough && function.contents().mayHave(Op.S_CLAUSE)) {
      ClauseHazards.scan(new Search(function, true, checking, false), receiver);
    }
  }
}
