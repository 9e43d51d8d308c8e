package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Sizes;

/**
 * The lines of a rule set. An {@code index} names one of the instruction's types: 0 for T0. Any
 * line can be restricted with {@link Rule#when}, {@link Rule#unless} and {@link Rule#on}.
 */
public final class Rules {
  private Rules() {}

  /** Legal where T0 is one of these types; with none, always. */
  public static Rule legal(LowLevelType... types) {
    Rule always = Rule.acting(Step.LEGAL, null);
    return types.length == 0 ? always : always.on(types);
  }

  public static Rule legal(Condition condition) {
    return legal().when(condition);
  }

  public static Rule unsupported() {
    return Rule.acting(Step.UNSUPPORTED, null);
  }

  public static Rule lower(Action action) {
    return Rule.acting(Step.LOWER, action);
  }

  /** Like {@link #lower}, but an instruction that the action leaves alone is legal. */
  public static Rule custom(Action action) {
    return Rule.acting(Step.CUSTOM, action);
  }

  public static Rule widen(int index, Mutation to) {
    return Rule.retyping(Step.WIDEN, index, to);
  }

  public static Rule narrow(int index, Mutation to) {
    return Rule.retyping(Step.NARROW, index, to);
  }

  public static Rule fewerElements(int index, Mutation to) {
    return Rule.retyping(Step.FEWER_ELEMENTS, index, to);
  }

  public static Rule moreElements(int index, Mutation to) {
    return Rule.retyping(Step.MORE_ELEMENTS, index, to);
  }

  public static Rule bitcast(int index, Mutation to) {
    return Rule.retyping(Step.BITCAST, index, to);
  }

  /** Widens a scalar that is narrower than {@code least}. */
  public static Rule widenNarrowerTo(int index, LowLevelType least) {
    return widen(index, q -> least).when(Conditions.scalarNarrowerThan(index, least.bits()));
  }

  /** Narrows a scalar that is wider than {@code most}. */
  public static Rule narrowWiderTo(int index, LowLevelType most) {
    return narrow(index, q -> most).when(Conditions.scalarWiderThan(index, most.bits()));
  }

  public static Rule clampScalar(int index, LowLevelType least, LowLevelType most) {
    return widenNarrowerTo(index, least).orElse(narrowWiderTo(index, most));
  }

  /** Widens a scalar, or the elements of a vector, narrower than {@code least}. */
  public static Rule widenElementsTo(int index, LowLevelType least) {
    return widen(index, q -> q.type(index).withElement(least))
        .when(q -> q.type(index).elementBits() < least.bits());
  }

  /**
   * Widens a scalar whose size is no power of two to the next one, and then to {@code leastBits}.
   */
  public static Rule widenToPowerOfTwo(int index, int leastBits) {
    return widen(
            index,
            q -> LowLevelType.scalar(Math.max(leastBits, Types.ceilPowerOfTwo(q.bits(index)))))
        .when(q -> q.type(index).isScalar() && !Types.isPowerOfTwo(q.bits(index)));
  }

  public static Rule widenToPowerOfTwo(int index) {
    return widenToPowerOfTwo(index, 1);
  }

  public static Rule widenToMultipleOf(int index, int bits) {
    return widen(index, q -> LowLevelType.scalar(Sizes.roundUp(q.bits(index), bits)))
        .when(q -> q.type(index).isScalar() && q.bits(index) % bits != 0);
  }

  /** Splits a vector into its elements. */
  public static Rule scalarize(int index) {
    return fewerElements(index, q -> q.type(index).element()).when(Conditions.isVector(index));
  }

  /** Splits a vector that has the elements of {@code most}, but more of them. */
  public static Rule splitLongerTo(int index, LowLevelType most) {
    return fewerElements(index, q -> most)
        .when(
            q ->
                q.type(index).count() > most.count()
                    && q.type(index).element().equals(most.element()));
  }

  /** Pads a vector that has the elements of {@code least}, but fewer of them. */
  public static Rule padShorterTo(int index, LowLevelType least) {
    return moreElements(index, q -> least)
        .when(
            Conditions.isVectorOf(index, least.element())
                .and(q -> q.type(index).count() < least.count()));
  }

  /** Pads a vector that has the elements of {@code part} to a multiple of it, and splits that. */
  public static Rule splitEvenlyInto(int index, LowLevelType part) {
    return moreElements(
            index, q -> part.withCount(Sizes.roundUp(q.type(index).count(), part.count())))
        .when(
            Conditions.isVectorOf(index, part.element())
                .and(q -> q.type(index).count() % part.count() != 0))
        .orElse(splitLongerTo(index, part));
  }

  /** Gives a {@linkplain Conditions#isSmallOddVector small odd vector} one more element. */
  public static Rule padSmallOddVector(int index) {
    return moreElements(index, q -> q.type(index).withCount(q.type(index).count() + 1))
        .when(Conditions.isSmallOddVector(index));
  }

  /**
   * Pads a vector of small elements to a whole number of dwords. It has no condition of its own.
   */
  public static Rule padToDwords(int index) {
    return moreElements(
        index,
        q -> {
          LowLevelType type = q.type(index);
          return type.withCount(Sizes.divideUp(Sizes.roundUp(type.bits(), 32), type.elementBits()));
        });
  }

  /** Pads a vector of registers for whose size there is no tuple, up to the next that has one. */
  public static Rule padToTuple(int index) {
    return moreElements(
            index,
            q -> {
              LowLevelType type = q.type(index);
              while (type.bits() < Types.MAX_REGISTER_BITS && !Types.hasTupleOf(type.bits())) {
                type = type.withCount(type.count() + 1);
              }
              return type;
            })
        .when(Conditions.isRegisterType(index).and(q -> !Types.hasTupleOf(q.bits(index))));
  }

  /** Splits a vector into parts of about 64 bits. It has no condition of its own. */
  public static Rule splitTo64Bits(int index) {
    return fewerElements(
        index,
        q ->
            q.type(index)
                .withCount(
                    Math.max(1, (q.type(index).count() + 1) / Sizes.divideUp(q.bits(index), 64))));
  }
}
