package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A hazard stated as data: a first instruction, a second that shares a register with it, and the
 * distance or the instruction that makes the pair safe.
 */
final class PairHazard extends Hazard {
  private static final List<OperandName> SOURCE_NAMES =
      List.of(OperandName.SRC0, OperandName.SRC1, OperandName.SRC2);

  private final Operands firstOperands;
  private final Operands secondOperands;
  private final @Nullable Predicate<MachineInstruction> secondCondition;
  private final @Nullable Predicate<Encounter> condition;
  private final @Nullable Predicate<MachineInstruction> end;
  private final @Nullable ToIntFunction<MachineInstruction> mark;
  final boolean looksPastMatches;
  final boolean llvmJudgesLastSeen;
  private final @Nullable Predicate<Encounter> caution;
  private final @Nullable Predicate<Encounter> dispute;
  private final @Nullable Predicate<Encounter> missed;
  private final @Nullable Predicate<Encounter> reported;
  private final @Nullable ToIntFunction<Encounter> gap;
  private final @Nullable ToIntFunction<Encounter> llvmGap;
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
    missed = builder.missed;
    reported = builder.reported;
    gap = builder.gap;
    llvmGap = builder.llvmGap;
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

  /**
   * Takes an earlier instruction as the pair's first, if it is of that kind, and tests the pair.
   */
  boolean conflicts(Encounter pair, MachineInstruction earlier) {
    if (!firstKind.has(earlier) || earlier.is(Op.BUNDLE)) {
      return false;
    }
    pair.first = earlier;
    if (mark != null) {
      pair.mark = Math.max(pair.mark, mark.applyAsInt(earlier));
    }
    return (pair.register == null || firstOperands.overlap(earlier, pair.register) != null)
        && holds(condition, pair, true)
        && (pair.thorough || !(holds(missed, pair, false) || holds(reported, pair, false)));
  }

  private static boolean holds(
      @Nullable Predicate<Encounter> test, Encounter pair, boolean absent) {
    return test == null ? absent : test.test(pair);
  }

  boolean hasMarks() {
    return mark != null;
  }

  boolean isEndedBy(MachineInstruction between) {
    return end != null && end.test(between);
  }

  /**
   * Whether a search may stop at this pair. Where pairs differ, an earlier first instruction may
   * need more or be firmer, unless this one has written the whole register since.
   */
  boolean hidesEarlier(Encounter pair) {
    if (looksPastMatches) {
      return false;
    }
    boolean pairsDiffer = gap != null || (caution != null && firstOperands.picksOnlyWrites());
    if (!pair.thorough || !pairsDiffer || mark != null || pair.register == null) {
      return true;
    }
    PhysicalRegister own = firstOperands.overlap(pair.first, pair.register);
    return firstOperands.picksOnlyWrites() && own != null && own.contains(pair.register);
  }

  /**
   * All that the rule can tell apart in the pair's second instruction. A gap may depend on the
   * opcode and the modifiers, and a condition on the other registers too.
   */
  Object whatMattersOf(Encounter pair) {
    boolean hasConditions = condition != null || missed != null || reported != null;
    List<@Nullable Object> parts = new ArrayList<>();
    parts.add(pair.register);
    if (gap != null || hasConditions) {
      parts.add(pair.second.opcode());
      parts.add(pair.operand);
      for (int i = 0; i < pair.second.operandCount(); i++) {
        Operand operand = pair.second.operand(i);
        if (operand.isImmediate() && !SOURCE_NAMES.contains(Operands.nameAt(pair.second, i))) {
          parts.add(operand.immediate());
        } else {
          parts.add(hasConditions ? operand.physical() : null);
        }
      }
    }
    return parts;
  }

  /** How many ticks the pair lacks; zero or less if it is safe. */
  int shortfall(Encounter pair) {
    if (clock == Clock.NONE) {
      return 1;
    }
    return (pair.thorough ? longestGap(pair) : gapInLlvm(pair)) - pair.distance;
  }

  private int gapInLlvm(Encounter pair) {
    return llvmGap != null ? llvmGap.applyAsInt(pair) : gap != null ? gap.applyAsInt(pair) : reach;
  }

  /** Code for a generic target runs on each of its members, so it needs the longest gap of all. */
  private int longestGap(Encounter pair) {
    if (gap == null) {
      return reach;
    }
    Target own = pair.target;
    int longest = pair.members.isEmpty() || isOn(own) ? gap.applyAsInt(pair) : 0;
    for (int i = 0; i < pair.members.size(); i++) {
      pair.target = pair.members.get(i);
      longest = isOn(pair.target) ? Math.max(longest, gap.applyAsInt(pair)) : longest;
    }
    pair.target = own;
    return longest;
  }

  @Override
  void find(MachineInstruction second, Search search) {
    if (secondCondition != null && !secondCondition.test(second)) {
      return;
    }
    if (!secondOperands.picksOperands()) {
      search.lookback.find(this, second, -1, secondOperands.implied(), search.found);
      return;
    }
    for (int i = 0; i < second.operandCount(); i++) {
      PhysicalRegister register = secondOperands.pick(second, i);
      if (register != null) {
        search.lookback.find(this, second, i, register, search.found);
      }
    }
  }

  /** The finding for a pair that has a shortfall. */
  Finding finding(Encounter pair) {
    int missing = shortfall(pair);
    pair.gap = pair.distance + missing;
    return new Finding(this, standingOf(pair), pair.first, pair.second, pair.register, missing);
  }

  private Standing standingOf(Encounter pair) {
    // LLVM assumes the worst of inline assembly, and takes a load into LDS for a VALU.
    boolean guessed =
        pair.first.isInlineAssembly()
            || pair.second.isInlineAssembly()
            || (MemoryAccess.isLdsDma(pair.second) && !secondKind.isAboutMemory());
    boolean isTime = clock == Clock.WAIT_STATES;
    if (guessed || holds(caution, pair, false) || (isTime && Stalls.surelyFill(pair))) {
      return Standing.CAUTIOUS;
    } else if (holds(reported, pair, false)) {
      return Standing.REPORTED;
    } else if (holds(dispute, pair, false) || (isTime && Stalls.likelyFill(pair, pair.gap))) {
      return Standing.DISPUTED;
    }
    boolean satisfiesLlvm =
        !isOn(pair.target) || holds(missed, pair, false) || gapInLlvm(pair) <= pair.distance;
    return satisfiesLlvm && standing() == Standing.NEEDED ? Standing.MISSED_BY_LLVM : standing();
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
    private @Nullable Predicate<Encounter> missed;
    private @Nullable Predicate<Encounter> reported;
    private @Nullable ToIntFunction<Encounter> gap;
    private @Nullable ToIntFunction<Encounter> llvmGap;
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

    /** Singles out the cases that the hardware needs and LLVM 22 passes over. */
    Builder missedWhen(Predicate<Encounter> missed) {
      this.missed = missed;
      return this;
    }

    /** Singles out the cases of {@link Standing#REPORTED}, which LLVM 22 passes over. */
    Builder reportedWhen(Predicate<Encounter> reported) {
      this.reported = reported;
      return this;
    }

    /** The distance that LLVM 22 keeps, where that is not always enough. */
    Builder llvmWaits(ToIntFunction<Encounter> llvmGap) {
      this.llvmGap = llvmGap;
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
