package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.rules.hazard.Operands.Bank;
import java.util.ArrayList;
import java.util.List;

/** The hazards of gfx908, whose matrix unit has accumulation registers all to itself. */
final class AccumulatorHazards {
  /** How many wait states more than an MFMA's passes a read of its result needs. */
  static final int READ_BEYOND_PASSES = 2;

  static final List<Hazard> ALL = rules();

  private AccumulatorHazards() {}

  private static List<Hazard> rules() {
    List<Hazard> rules = new ArrayList<>(fixedDistances());
    addByPasses(
        rules,
        "mfma-before-accvgpr-read",
        "v_accvgpr_read needs 4, 10 or 18 wait states after a 4x4, 16x16 or 32x32 MFMA wrote its"
            + " source.",
        RESULTS,
        Kind.ACCUMULATOR_READ,
        READ_BEYOND_PASSES);
    addByPasses(
        rules,
        "mfma-before-accvgpr-write",
        "v_accvgpr_write needs 1, 7 or 15 wait states to overwrite the result of a 4x4, 16x16 or"
            + " 32x32 MFMA.",
        RESULTS,
        Kind.ACCUMULATOR_WRITE,
        -1);
    addByPasses(
        rules,
        "mfma-source-before-accvgpr-write",
        "v_accvgpr_write needs 5 or 13 wait states to overwrite the accumulator of a 16x16 or 32x32"
            + " MFMA.",
        Operands.named(OperandName.SRC2),
        Kind.ACCUMULATOR_WRITE,
        -3);
    return List.copyOf(rules);
  }

  /** A distance of the MFMA's passes plus a constant, and LLVM's stricter reading of it. */
  private static void addByPasses(
      List<Hazard> rules, String name, String text, Operands ofMfma, Kind move, int beyondPasses) {
    int longest = MatrixTiming.MOST_PASSES + beyondPasses;
    rules.add(
        named(name, text)
            .on(Chips.CDNA1)
            .from(Manuals.CDNA1_MATRIX, Reference.LLVM_22)
            .first(Kind.MFMA, ofMfma)
            .then(move, Operands.ALL.in(Bank.AGPR))
            .when(AccumulatorHazards::isExplicit)
            .needsWaitStates(pair -> passes(pair.first) + beyondPasses, longest));
    rules.add(
        named(
                name + "-past-longer",
                "LLVM measures " + name + " by the longest MFMA on the way, related or not.")
            .on(Chips.CDNA1)
            .from(Reference.LLVM_22)
            .standing(Standing.CAUTIOUS)
            .first(Kind.MFMA, ofMfma)
            .then(move, Operands.ALL.in(Bank.AGPR))
            .when(AccumulatorHazards::isExplicit)
            .marking(AccumulatorHazards::passes)
            .needsWaitStates(
                pair -> pair.mark > passes(pair.first) ? pair.mark + beyondPasses : 0, longest));
  }

  private static List<Hazard> fixedDistances() {
    return List.of(
        named(
                "exec-before-matrix-unit",
                "An MFMA or v_accvgpr_write needs 4 wait states after a VALU write of EXEC.")
            .on(Chips.CDNA1)
            .from(Manuals.CDNA1_MATRIX, Reference.LLVM_22)
            .first(Kind.VALU_OR_INLINE_ASSEMBLY, WRITES)
            .then(Kind.MFMA_OR_ACCUMULATOR_WRITE, Operands.implied(PhysicalRegister.EXEC))
            .cautiousWhen(Encounter::isReplacedBySalu)
            .needsWaitStates(4),
        named(
                "vgpr-before-matrix-unit",
                "An MFMA or v_accvgpr_write needs 2 wait states after a VALU write of a VGPR that"
                    + " it reads.")
            .on(Chips.CDNA1)
            .from(Manuals.CDNA1_MATRIX, Reference.LLVM_22)
            .first(Kind.VALU_OR_INLINE_ASSEMBLY, WRITES)
            .then(Kind.MFMA_OR_ACCUMULATOR_WRITE, SOURCES.in(Bank.VGPR))
            .needsWaitStates(2),
        named(
                "agpr-between-mfmas",
                "An MFMA needs 4 wait states to read a factor from the result of another, and 2 to"
                    + " accumulate into a part of it, or into all of it if their passes differ.")
            .on(Chips.CDNA1)
            .from(Manuals.CDNA1_MATRIX, Reference.LLVM_22)
            .first(Kind.MFMA, RESULTS)
            .then(Kind.MFMA, SOURCES.in(Bank.AGPR))
            .when(pair -> !pair.isExactResult() || passes(pair.first) != passes(pair.second))
            .missedWhen(Encounter::isExactResult)
            .needsWaitStates(pair -> pair.isThrough(OperandName.SRC2) ? 2 : 4, 4),
        named(
                "accvgpr-write-before-read",
                "An AGPR needs 3 wait states after v_accvgpr_write, or 1 if an MFMA reads it as its"
                    + " accumulator. LLVM also parts two writes.")
            .on(Chips.CDNA1)
            .from(Manuals.CDNA1_MATRIX, Reference.LLVM_22)
            .first(Kind.ACCUMULATOR_WRITE, RESULTS)
            .then(Kind.MATRIX, Operands.ALL.in(Bank.AGPR))
            .when(pair -> isExplicit(pair) && (pair.operand > 0 || !Kind.MFMA.has(pair.second)))
            .cautiousWhen(pair -> pair.operand == 0)
            .needsWaitStates(pair -> pair.isThrough(OperandName.SRC2) ? 1 : 3, 3),
        named(
                "accvgpr-read-before-memory",
                "A memory instruction needs 2 wait states after v_accvgpr_read wrote a VGPR that"
                    + " it reads.")
            .on(Chips.CDNA1)
            .from(Reference.LLVM_22)
            .first(Kind.ACCUMULATOR_READ, WRITES)
            .then(Kind.VMEM_OR_DS, SOURCES.in(Bank.VGPR))
            .disputedWhen(pair -> pair.second.has(Trait.DS) && pair.isThrough(OperandName.DATA0))
            .needsWaitStates(2),
        named(
                "accvgpr-move-between-valu-and-memory",
                "If only v_accvgpr_read or v_accvgpr_write stands between a VALU and a memory"
                    + " instruction that reads its result, add 1 wait state.")
            .on(Chips.CDNA1)
            .from(Reference.LLVM_22)
            .first(Kind.VALU, WRITES)
            .then(Kind.VMEM_OR_DS, SOURCES.in(Bank.VGPR))
            .marking(move -> Kind.MATRIX.has(move) && !Kind.MFMA.has(move) ? 1 : 0)
            .when(pair -> pair.mark > 0 && Kind.VALU_BUT_MATRIX.has(pair.first))
            .needsWaitStates(2));
  }

  private static int passes(MachineInstruction mfma) {
    return MatrixTiming.passes(mfma, mfma.function().target());
  }

  private static boolean isExplicit(Encounter pair) {
    return !pair.second.operand(pair.operand).isImplicit();
  }
}
