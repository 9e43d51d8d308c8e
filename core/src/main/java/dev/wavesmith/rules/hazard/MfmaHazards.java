package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.rules.hazard.MatrixTiming.Unit;
import dev.wavesmith.rules.hazard.Operands.Bank;
import java.util.List;
import java.util.Objects;

/** The hazards of matrix and dot products from gfx90a on. {@link MfmaTable} has the distances. */
final class MfmaHazards {
  private static final int LLVM_REACH = 19;
  private static final Operands VECTOR_SOURCES = SOURCES.in(Bank.VECTOR);
  private static final Reference[] TABLES = {
    Manuals.CDNA2_MATRIX, Manuals.CDNA3_MATRIX, Manuals.CDNA4_MATRIX, Reference.LLVM_22
  };

  static final List<Hazard> ALL =
      List.of(
          named("exec-before-mfma", "An MFMA needs 4 wait states after a VALU write of EXEC.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.VALU_BUT_MFMA, WRITES)
              .then(Kind.MFMA, Operands.implied(PhysicalRegister.EXEC))
              .cautiousWhen(Encounter::isReplacedBySalu)
              .needsWaitStates(4),
          named(
                  "valu-before-mfma",
                  "An MFMA needs 2 wait states after a VALU write of a register that it reads.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.VALU_BUT_MFMA_AND_DOT, WRITES)
              .then(Kind.MFMA, SOURCES)
              .needsWaitStates(2),
          named(
                  "mfma-before-mfma",
                  "An MFMA must wait for an earlier one whose result it takes as a factor, or as a"
                      + " part of its accumulator."
                      + " The very same accumulator rarely needs a wait, if both have the same passes and unit.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.MFMA, RESULTS)
              .then(Kind.MFMA, VECTOR_SOURCES)
              .llvmLooksBack(LLVM_REACH)
              .llvmJudgesLastSeen()
              .disputedWhen(MfmaHazards::feedsSlowerMixedFormat)
              .llvmWaits(pair -> rowForMfma(pair, pair.isExactResult()).inLlvm(pair))
              .needsWaitStates(MfmaHazards::beforeMfma, MfmaTable.READ.longest()),
          named(
                  "mfma-chain-of-two-opcodes",
                  "An MFMA that takes the result of another opcode as its accumulator must wait as"
                      + " if it took only a part, even if both have the same passes.")
              .on(Chips.FROM_CDNA2)
              .from(Reference.llvmPullRequest(218363))
              .standing(Standing.MISSED_BY_LLVM)
              .first(Kind.MFMA, RESULTS)
              .then(Kind.MFMA, Operands.named(OperandName.SRC2))
              .disputedWhen(MfmaHazards::feedsSlowerMixedFormat)
              .needsWaitStates(
                  MfmaHazards::beforeOtherOpcode,
                  MfmaTable.OVERLAPPING_ACCUMULATOR_OF_XDL.longest()),
          named(
                  "mfma-result-read",
                  "The result of an MFMA may be read only when all its passes are done, which"
                      + " takes up to 20 wait states.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.MFMA, RESULTS)
              .then(Kind.VECTOR_BUT_MFMA, VECTOR_SOURCES)
              .disputedWhen(MfmaHazards::usesFinishedPart)
              .llvmLooksBack(LLVM_REACH)
              .needsWaitStates(MfmaHazards::beforeRead, MfmaTable.READ.longest()),
          named(
                  "mfma-result-overwrite",
                  "A VALU may overwrite the result of an MFMA only when all its passes are done."
                      + " LLVM holds loads back too.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.MFMA, RESULTS)
              .then(Kind.VECTOR_BUT_MFMA, RESULTS)
              .cautiousWhen(MfmaHazards::isLoad)
              .disputedWhen(MfmaHazards::usesFinishedPart)
              .llvmWaits(MfmaTable.OVERWRITE_RESULT::inLlvm)
              .llvmLooksBack(LLVM_REACH)
              .needsWaitStates(
                  MfmaTable.OVERWRITE_RESULT::waitStates, MfmaTable.OVERWRITE_RESULT.longest()),
          named(
                  "mfma-accumulator-overwrite",
                  "An MFMA reads its accumulator pass by pass, so a VALU must wait before it"
                      + " overwrites it. LLVM holds loads back too.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.MFMA, Operands.named(OperandName.SRC2))
              .then(Kind.VECTOR_BUT_MFMA, RESULTS)
              .when(pair -> MfmaTable.OVERWRITE_ACCUMULATOR.waitStates(pair) > 0)
              .cautiousWhen(MfmaHazards::isLoad)
              .needsWaitStates(
                  MfmaTable.OVERWRITE_ACCUMULATOR::waitStates,
                  MfmaTable.OVERWRITE_ACCUMULATOR.longest()),
          named(
                  "dot-result-read",
                  "The result of a dot product needs 3 wait states before it is read, unless the"
                      + " same opcode accumulates into it.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.DOT, RESULTS)
              .then(Kind.VECTOR, VECTOR_SOURCES)
              .missedWhen(pair -> Kind.MFMA.has(pair.second))
              .cautiousWhen(pair -> pair.isSameOperation() && pair.isThrough(OperandName.SRC2))
              .needsWaitStates(
                  pair -> isSameOpcode(pair) && pair.isThrough(OperandName.SRC2) ? 0 : 3, 3),
          named(
                  "dot-result-overwrite",
                  "The result of a dot product needs 3 wait states before another opcode"
                      + " overwrites it.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.DOT, RESULTS)
              .then(Kind.VECTOR, RESULTS)
              .missedWhen(pair -> Kind.MFMA.has(pair.second))
              .cautiousWhen(Encounter::isSameOperation)
              .needsWaitStates(pair -> isSameOpcode(pair) ? 0 : 3, 3),
          named("dgemm-before-fma", "An f64 FMA needs 2 wait states after any f64 MFMA.")
              .on(Chips.FROM_CDNA2)
              .from(Reference.LLVM_22)
              .first(Kind.MFMA_F64, NONE)
              .then(Kind.FMA_F64, NONE)
              .needsWaitStates(2),
          named(
                  "dgemm-between-valu-and-memory",
                  "If only an f64 MFMA stands between a VALU and a memory instruction that reads"
                      + " its result, the hardware forgets to wait: add 1 wait state.")
              .on(Chips.CDNA2)
              .from(Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.VMEM_OR_DS, VECTOR_SOURCES)
              .marking(instruction -> Kind.MFMA_F64.has(instruction) ? 1 : 0)
              .when(pair -> pair.mark > 0)
              .needsWaitStates(2),
          new ShiftAmountHazard(),
          new PackedFmaHazard());

  private MfmaHazards() {}

  private static MfmaTable rowForMfma(Encounter pair, boolean isForwarded) {
    if (!pair.isThrough(OperandName.SRC2)) {
      return MfmaTable.READ;
    }
    return isForwarded ? MfmaTable.SAME_ACCUMULATOR : MfmaTable.overlappingAccumulator(pair);
  }

  private static int beforeMfma(Encounter pair) {
    // A result that is not forwarded needs no less than one that is.
    return Math.max(
        rowForMfma(pair, isForwarded(pair)).waitStates(pair),
        rowForMfma(pair, pair.isExactResult()).waitStates(pair));
  }

  private static int beforeOtherOpcode(Encounter pair) {
    return isForwarded(pair) && !pair.isSameOperation()
        ? MfmaTable.overlappingAccumulator(pair).inLlvm(pair)
        : 0;
  }

  /**
   * Whether the manuals let the second take the first's result without a wait. They ask for the
   * same registers and the same passes, and have no such row from XDL to SGEMM.
   */
  private static boolean isForwarded(Encounter pair) {
    boolean leavesXdl =
        Unit.of(pair.first, pair.target) == Unit.XDL
            && Unit.of(pair.second, pair.target) != Unit.XDL;
    return pair.isExactResult()
        && !leavesXdl
        && MatrixTiming.passes(pair.first, pair.target)
            == MatrixTiming.passes(pair.second, pair.target);
  }

  private static int beforeRead(Encounter pair) {
    return (isLoad(pair) ? MfmaTable.READ_BY_MEMORY : MfmaTable.READ).waitStates(pair);
  }

  /** An MFMA writes its result pass by pass, in the order of the registers. */
  private static boolean usesFinishedPart(Encounter pair) {
    if (isLoad(pair) || Unit.of(pair.first, pair.target) != Unit.XDL) {
      return false;
    }
    PhysicalRegister result = Objects.requireNonNull(pair.first.operand(0).physical());
    int end = Math.min(Objects.requireNonNull(pair.register).endUnit(), result.endUnit());
    int pass =
        (end - 1 - result.firstUnit())
            * MatrixTiming.passes(pair.first, pair.target)
            / (result.endUnit() - result.firstUnit());
    return Stalls.likelyFill(pair, MatrixTiming.FIRST_PASS_READABLE + pass);
  }

  /** An MFMA that is no faster than the one whose whole result it takes cannot overtake it. */
  private static boolean feedsSlowerMixedFormat(Encounter pair) {
    return pair.isExactResult()
        && pair.isThrough(OperandName.SRC2)
        && pair.second.opcode().operation().endsWith("F8F6F4")
        && !pair.first.opcode().operation().endsWith("F8F6F4")
        && MatrixTiming.passes(pair.second, pair.target)
            >= MatrixTiming.passes(pair.first, pair.target);
  }

  private static boolean isLoad(Encounter pair) {
    return Kind.DATA_MOVE.has(pair.second);
  }

  private static boolean isSameOpcode(Encounter pair) {
    return pair.first.opcode() == pair.second.opcode();
  }
}
