package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.hazard.Operands.Bank;
import java.util.List;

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
                      + " part of its accumulator. The very same accumulator rarely needs a wait.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.MFMA, RESULTS)
              .then(Kind.MFMA, VECTOR_SOURCES)
              .llvmLooksBack(LLVM_REACH)
              .llvmJudgesLastSeen()
              .needsWaitStates(MfmaHazards::afterMfma, MfmaTable.READ.longest()),
          named(
                  "mfma-result-read",
                  "The result of an MFMA may be read only when all its passes are done, which"
                      + " takes up to 20 wait states. LLVM leaves out the time for which later MFMAs stall.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.MFMA, RESULTS)
              .then(Kind.VECTOR_BUT_MFMA, VECTOR_SOURCES)
              .cautiousWhen(pair -> elapsed(pair) >= beforeRead(pair))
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
              .cautiousWhen(
                  pair ->
                      isLoad(pair) || elapsed(pair) >= MfmaTable.OVERWRITE_RESULT.waitStates(pair))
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
              .then(Kind.VECTOR_BUT_MFMA, VECTOR_SOURCES)
              .needsWaitStates(
                  pair -> isSameOpcode(pair) && pair.isThrough(OperandName.SRC2) ? 0 : 3, 3),
          named(
                  "dot-result-overwrite",
                  "The result of a dot product needs 3 wait states before another opcode"
                      + " overwrites it.")
              .on(Chips.FROM_CDNA2)
              .from(TABLES)
              .first(Kind.DOT, RESULTS)
              .then(Kind.VECTOR_BUT_MFMA, RESULTS)
              .cautiousWhen(MfmaHazards::isLoad)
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
          new ShiftAmountHazard());

  private MfmaHazards() {}

  private static int afterMfma(Encounter pair) {
    return (pair.isThrough(OperandName.SRC2) ? MfmaTable.asAccumulator(pair) : MfmaTable.READ)
        .waitStates(pair);
  }

  private static int beforeRead(Encounter pair) {
    return (isLoad(pair) ? MfmaTable.READ_BY_MEMORY : MfmaTable.READ).waitStates(pair);
  }

  /**
   * The wait states that really pass within a block: an MFMA of the same kind cannot start until
   * the one before it has had all its passes.
   */
  private static int elapsed(Encounter pair) {
    int issued = 0;
    int free = MatrixTiming.passes(pair.first, pair.target);
    MachineInstruction at = pair.first.next();
    for (int left = pair.distance;
        at != null && at != pair.second && left > 0;
        left--, at = at.next()) {
      issued += Clock.WAIT_STATES.ticks(at);
      if (at.opcode().operation().equals(pair.first.opcode().operation())) {
        issued = Math.max(issued, free);
        free = issued + MatrixTiming.passes(at, pair.target);
      }
    }
    return at == pair.second ? issued : pair.distance;
  }

  private static boolean isLoad(Encounter pair) {
    return Kind.DATA_MOVE.has(pair.second);
  }

  private static boolean isSameOpcode(Encounter pair) {
    return pair.first.opcode() == pair.second.opcode();
  }
}
