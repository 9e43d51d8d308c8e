package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A hazard stated as data: a first instruction, a second that shares a register with it, and the
 * distance or the instruction that makes the pair safe. On each path only the nearest first
 * instruction counts, unless the rule says otherwise.
 */
final class PairHazard extends Hazard {
  private final Operands firstOperands;
  private final Operands secondOperands;
  final @Nullable Predicate<MachineInstruction> secondCondition;
  final @Nullable Predicate<Encounter> condition;
  final @Nullable Predicate<MachineInstruction> end;
  final @Nullable ToIntFunction<MachineInstruction> mark;
  final boolean looksPastMatches;
  final boolean llvmJudgesLastSeen;
  private final @Nullable Predicate<Encounter> caution;
  private final @Nullable Predicate<Encounter> dispute;
  private final @Nullable ToIntFunction<Encounter> gap;
  private final Clock clock;
  private final int reach;
  private final int reachInLlvm;
  private final boolean stallsScheduler;

  private PairHazard(Builder builder, Cure cure) {
    super(
        new Heading(
            builder.name, builder.chips, builder.standing, builder.sources, builder.description),
        builder.firstKind,
        builder.secondKind,
        cure);
    firstOperands = builder.firstOperands;
    secondOperands = builder.secondOperands;
    secondCondition = builder.secondCondition;
    condition = builder.condition;
    end = builder.end;
    mark = builder.mark;
    looksPastMatches = builder.looksPastMatches;
    llvmJudgesLastSeen = builder.llvmJudgesLastSeen;
    caution = builder.caution;
    dispute = builder.dispute;
    gap = builder.gap;
    clock = builder.clock;
    reach = builder.reach;
    reachInLlvm = Math.min(builder.reach, builder.reachInLlvm);
    stallsScheduler = builder.stalls == null ? cure == PlainCure.NOPS : builder.stalls;
  }

  static Builder named(String name, String description) {
    return new Builder(name, description);
  }

  @Override
  Clock clock() {
    return clock;
  }

  @Override
  int reach(boolean thorough) {
    return thorough ? reach : reachInLlvm;
  }

  @Override
  Operands firstOperands() {
    return firstOperands;
  }

  @Override
  Operands secondOperands() {
    return secondOperands;
  }

  @Override
  boolean stallsScheduler() {
    return stallsScheduler;
  }

  /** How many ticks the pair lacks; zero or less if it is safe. */
  int shortfall(Encounter pair) {
    if (clock == Clock.NONE) {
      return 1;
    }
    return (gap == null ? reach : gap.applyAsInt(pair)) - pair.distance;
  }

  @Override
  void find(MachineInstruction second, Search search) {
    if (secondCondition != null && !secondCondition.test(second)) {
      return;
    }
    if (!secondOperands.picksOperands()) {
      find(second, -1, secondOperands.implied(), search);
      return;
    }
    for (int i = 0; i < second.operandCount(); i++) {
      PhysicalRegister register = secondOperands.pick(second, i);
      if (register != null) {
        find(second, i, register, search);
      }
    }
  }

  private void find(
      MachineInstruction second, int operand, @Nullable PhysicalRegister register, Search search) {
    Encounter pair = search.lookback.nearest(this, second, operand, register);
    int missing = pair == null ? 0 : shortfall(pair);
    if (pair != null && missing > 0) {
      search.report(new Finding(this, standingOf(pair), pair.first, second, register, missing));
    }
  }

  private Standing standingOf(Encounter pair) {
    // LLVM assumes the worst of inline assembly, and takes a load into LDS for a VALU.
    boolean guessed =
        pair.first.isInlineAssembly()
            || pair.second.isInlineAssembly()
            || (MemoryAccess.isLdsDma(pair.second) && !secondKind.isAboutMemory());
    if (guessed || (caution != null && caution.test(pair))) {
      return Standing.CAUTIOUS;
    }
    return dispute != null && dispute.test(pair) ? Standing.DISPUTED : standing();
  }

  /** Collects a rule; {@link #fixWith} ends it. */
  static final class Builder {
    private final String name;
    private final String description;
    private Chips chips = Chips.ALL;
    private Standing standing = Standing.NEEDED;
    private List<Reference> sources = List.of();
    private Kind firstKind = Kind.ANY;
    private Kind secondKind = Kind.ANY;
    private Operands firstOperands = Operands.NONE;
    private Operands secondOperands = Operands.NONE;
    private @Nullable Predicate<MachineInstruction> secondCondition;
    private @Nullable Predicate<Encounter> condition;
    private @Nullable Predicate<Encounter> caution;
    private @Nullable Predicate<Encounter> dispute;
    private @Nullable Predicate<MachineInstruction> end;
    private @Nullable ToIntFunction<MachineInstruction> mark;
    private @Nullable ToIntFunction<Encounter> gap;
    private @Nullable Boolean stalls;
    private Clock clock = Clock.NONE;
    private int reach = Integer.MAX_VALUE;
    private int reachInLlvm = Integer.MAX_VALUE;
    private boolean looksPastMatches;
    private boolean llvmJudgesLastSeen;

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    Builder on(Chips chips) {
      this.chips = chips;
      return this;
    }

    /** Names where the rule is stated, the weightiest source first. */
    Builder from(Reference... sources) {
      this.sources = List.of(sources);
      return this;
    }

    Builder standing(Standing standing) {
      this.standing = standing;
      return this;
    }

    /** Singles out the cases that LLVM adds to the rule, and that the hardware may not need. */
    Builder cautiousWhen(Predicate<Encounter> caution) {
      this.caution = caution;
      return this;
    }

    /** Singles out the cases of {@link Standing#DISPUTED}. */
    Builder disputedWhen(Predicate<Encounter> dispute) {
      this.dispute = dispute;
      return this;
    }

    Builder first(Kind kind, Operands operands) {
      firstKind = kind;
      firstOperands = operands;
      return this;
    }

    Builder then(Kind kind, Operands operands) {
      secondKind = kind;
      secondOperands = operands;
      return this;
    }

    /** Narrows the second kind by what the operands hold. */
    Builder that(Predicate<MachineInstruction> secondCondition) {
      this.secondCondition = secondCondition;
      return this;
    }

    /** Passes over the first instructions for which this does not hold. */
    Builder when(Predicate<Encounter> condition) {
      this.condition = condition;
      return this;
    }

    /** Gives {@link Encounter#mark} its meaning. */
    Builder marking(ToIntFunction<MachineInstruction> mark) {
      this.mark = mark;
      return this;
    }

    Builder safeAfter(int ticks, Clock clock) {
      this.reach = ticks;
      this.clock = clock;
      return this;
    }

    /** A distance that depends on the pair, and is at most {@code longest}. */
    Builder safeAfter(ToIntFunction<Encounter> gap, int longest, Clock clock) {
      this.gap = gap;
      return safeAfter(longest, clock);
    }

    /** LLVM 22 gives up at this distance, short of the longest gap. */
    Builder llvmLooksBack(int ticks) {
      reachInLlvm = ticks;
      return this;
    }

    /** LLVM 22 takes the gap from the last instruction of the first kind on any path it tried. */
    Builder llvmJudgesLastSeen() {
      llvmJudgesLastSeen = true;
      return this;
    }

    /** An instruction that makes the pair safe if it stands between them. */
    Builder endedBy(Predicate<MachineInstruction> end) {
      this.end = end;
      return this;
    }

    /** An earlier first instruction may need more than the nearest. */
    Builder lookingPastMatches() {
      looksPastMatches = true;
      return this;
    }

    Builder stallsScheduler(boolean stalls) {
      this.stalls = stalls;
      return this;
    }

    Hazard fixWith(Cure cure) {
      return new PairHazard(this, cure);
    }

    /** The usual ending: a number of wait states, which {@code s_nop} makes up. */
    Hazard needsWaitStates(int count) {
      return safeAfter(count, Clock.WAIT_STATES).fixWith(PlainCure.NOPS);
    }

    Hazard needsWaitStates(ToIntFunction<Encounter> gap, int longest) {
      return safeAfter(gap, longest, Clock.WAIT_STATES).fixWith(PlainCure.NOPS);
    }
  }
}
