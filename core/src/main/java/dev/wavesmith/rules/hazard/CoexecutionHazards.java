package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** On gfx1250, a WMMA, a transcendental or a table permute runs beside the VALUs that follow it. */
final class CoexecutionHazards {
  static final int LONGEST_SHADOW = 16;
  private static final int FORMAT_FP4 = 4;
  private static final Operands VGPRS = Operands.ALL.in(Operands.Bank.VGPR);

  /** Parts of the names of the VALUs that hold their unit for more than a cycle. */
  private static final List<String> SLOW_NAMES =
      List.of("64", "SWAP", "PERM_PK16", "QSAD", "_PK8_", "_PK16_", "_PK32_");

  static final List<Hazard> ALL =
      List.of(
          named(
                  "trans-result-beside-valu",
                  "A transcendental runs beside the next VALU, which must not read its result.")
              .on(Chips.GFX1250)
              .from(RdnaSources.CDNA5_DEPENDENCES, Reference.LLVM_22, RdnaSources.STINKYTOFU)
              .first(Kind.TRANS, RESULTS)
              .then(Kind.VALU, SOURCES)
              .reportedWhen(pair -> Kind.TRANS.has(pair.second))
              .disputedWhen(pair -> !Kind.WMMA.has(pair.second))
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          named(
                  "trans-source-beside-valu",
                  "A transcendental runs beside the next VALU, which must not overwrite its"
                      + " source.")
              .on(Chips.GFX1250)
              .from(RdnaSources.CDNA5_DEPENDENCES, Reference.LLVM_22, RdnaSources.STINKYTOFU)
              .first(Kind.TRANS, SOURCES)
              .then(Kind.VALU, WRITES)
              .when(pair -> !readsResult(pair))
              .missedWhen(pair -> !pair.isThrough(OperandName.VDST))
              .reportedWhen(pair -> Kind.TRANS.has(pair.second))
              .disputedWhen(pair -> pair.isThrough(OperandName.VDST) && !Kind.WMMA.has(pair.second))
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          named(
                  "trans-beside-other-half",
                  "After a transcendental wrote half of a VGPR, a write of just the other half"
                      + " needs 4 VALUs or a wait for va_vdst.")
              .on(Chips.GFX1250)
              .standing(Standing.REPORTED)
              .from(RdnaSources.LLVM_AFTER_22)
              .first(Kind.TRANS, NONE)
              .then(Kind.VALU, NONE)
              .that(valu -> halfWrittenBy(valu) >= 0)
              .when(pair -> halfWrittenBy(pair.first) == (halfWrittenBy(pair.second) ^ 1))
              .endedBy(DependencyWait.VA_VDST::isDoneBy)
              .safeAfter(4, Clock.VALU_INSTRUCTIONS)
              .fixWith(DependencyWait.VA_VDST),
          afterWmma(
                  "wmma-result-before-wmma",
                  "A WMMA needs 2 to 17 VALUs after a WMMA whose result it takes as a factor or an"
                      + " index.",
                  1)
              .first(Kind.BACKGROUND_WMMA, RESULTS)
              .then(Kind.BACKGROUND_WMMA, Operands.FACTORS)
              .fixWith(PlainCure.VECTOR_NOPS),
          afterWmma(
                  "wmma-result-read",
                  "The 1 to 16 VALUs that run beside a WMMA must not read its result.",
                  0)
              .first(Kind.BACKGROUND_WMMA, RESULTS)
              .then(Kind.COEXECUTING_VALU, SOURCES)
              .missedWhen(pair -> Kind.TRANS.has(pair.second))
              .fixWith(PlainCure.VECTOR_NOPS),
          afterWmma(
                  "wmma-operand-overwrite",
                  "The 1 to 16 VALUs that run beside a WMMA must not overwrite its result, its"
                      + " factors or its index.",
                  0)
              .first(Kind.BACKGROUND_WMMA, Operands.RESULT_AND_FACTORS)
              .then(Kind.COEXECUTING_VALU, RESULTS)
              .missedWhen(pair -> Kind.TRANS.has(pair.second))
              .fixWith(PlainCure.VECTOR_NOPS),
          afterWmma(
                  "wmma-accumulator-overwrite",
                  "The 1 to 16 VALUs that run beside a WMMA must not overwrite the accumulator"
                      + " that it reads, even where that is not its result.",
                  0)
              .standing(Standing.REPORTED)
              .from(Reference.llvmIssue(222932))
              .first(Kind.BACKGROUND_WMMA, Operands.named(OperandName.SRC2))
              .then(Kind.COEXECUTING_VALU, RESULTS)
              .when(CoexecutionHazards::isOnlyAccumulator)
              .fixWith(PlainCure.VECTOR_NOPS),
          named(
                  "multicycle-before-wmma",
                  "A WMMA needs a VALU after an f32 WMMA or arithmetic on doubles, if one of the"
                      + " two writes a VGPR that the other uses.")
              .on(Chips.GFX1250)
              .standing(Standing.REPORTED)
              .from(RdnaSources.CDNA5_DEPENDENCES, RdnaSources.STINKYTOFU)
              .first(Kind.MULTICYCLE, VGPRS)
              .then(Kind.BACKGROUND_WMMA, VGPRS)
              .when(
                  pair ->
                      pair.operand == 0 || pair.first.writes(Objects.requireNonNull(pair.register)))
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          // A compiler always adds the v_nop, since other cures may come before a safe follower.
          new GuardHazard(
              new Hazard.Heading(
                  "perm-pk16-follower",
                  Chips.GFX1250,
                  Standing.REPORTED,
                  List.of(Reference.llvmPullRequest(214406)),
                  "The instruction after v_perm_pk16 must be a VALU of one cycle, a WMMA or a"
                      + " 32-bit transcendental."),
              Kind.TABLE_PERMUTE,
              permute -> !isVectorNop(permute.next()),
              permute -> isSafeFollower(follower(permute)),
              StatementCure.VECTOR_NOP_AFTER,
              1));

  private CoexecutionHazards() {}

  /** A rule for what comes in the shadow of a WMMA, or up to {@code extra} VALUs after that. */
  private static PairHazard.Builder afterWmma(String name, String description, int extra) {
    return named(name, description)
        .on(Chips.GFX1250)
        .from(
            RdnaSources.CDNA5_WMMA,
            Reference.LLVM_22,
            Reference.llvmPullRequest(186269),
            Reference.llvmPullRequest(203145))
        .safeAfter(
            pair -> longestShadow(pair) + extra, LONGEST_SHADOW + extra, Clock.VALU_INSTRUCTIONS)
        .llvmWaits(pair -> shadowInLlvm(pair) + extra)
        .llvmLooksBack(LONGEST_SHADOW / 2 + extra)
        .cautiousWhen(pair -> pair.distance >= shadow(pair) + extra)
        .disputedWhen(CoexecutionHazards::isDisputed)
        .lookingPastMatches()
        .stallsScheduler(true);
  }

  /** How many VALUs to keep clear of the pair's WMMA: never fewer than LLVM 22 does. */
  static int longestShadow(Encounter pair) {
    return Math.max(shadow(pair), shadowInLlvm(pair));
  }

  /** LLVM 22 counts one VALU for two cycles of a WMMA, or for four if it is sparse. */
  private static int shadowInLlvm(Encounter pair) {
    return MatrixTiming.passes(pair.first, pair.target) / (pair.first.has(Trait.SWMMAC) ? 4 : 2);
  }

  /** How many VALUs run beside the WMMA. */
  private static int shadow(Encounter pair) {
    MachineInstruction wmma = pair.first;
    String operation = wmma.opcode().operation();
    boolean isInteger = operation.endsWith("_IU8");
    boolean isDense = !wmma.has(Trait.SWMMAC);
    boolean hasTinyFactors =
        wmma.immediateOr(OperandName.MATRIX_A_FMT, 0) == FORMAT_FP4
            && wmma.immediateOr(OperandName.MATRIX_B_FMT, 0) == FORMAT_FP4;
    if (pair.target.has(Feature.SLOW_WMMA)) {
      return isInteger || (isDense && operation.contains("X128_") && !hasTinyFactors) ? 16 : 8;
    } else if (pair.target.has(Feature.FAST_NARROW_WMMA) && isDense && !isInteger) {
      return hasTinyFactors || operation.contains("X64_") ? 1 : operation.contains("X128_") ? 3 : 4;
    }
    return shadowInLlvm(pair);
  }

  /** Shipped kernels count on a swap of lanes, or another WMMA, not to start beside a WMMA. */
  private static boolean isDisputed(Encounter pair) {
    return pair.second.opcode().operation().equals("V_PERMLANE16_SWAP_B32")
        || (!Kind.WMMA.has(pair.second) && hasWmmaBetween(pair));
  }

  private static boolean hasWmmaBetween(Encounter pair) {
    for (MachineInstruction at = pair.first.next();
        at != null && at != pair.second;
        at = at.next()) {
      if (Kind.BACKGROUND_WMMA.has(at)) {
        return true;
      }
    }
    return false;
  }

  /** Where this holds, the rule for the result asks for the same VALU. */
  private static boolean readsResult(Encounter pair) {
    return SOURCES.overlap(pair.second, pair.first.operand(0).requirePhysical()) != null;
  }

  private static boolean isOnlyAccumulator(Encounter pair) {
    PhysicalRegister register = Objects.requireNonNull(pair.register);
    return Operands.RESULT_AND_FACTORS.overlap(pair.first, register) == null;
  }

  /** The register unit of a result that is half of a VGPR; -1 for any other. */
  private static int halfWrittenBy(MachineInstruction valu) {
    PhysicalRegister result = valu.defCount() == 0 ? null : valu.operand(0).physical();
    return result != null && result.isVector() && result.unitCount() == 1 ? result.firstUnit() : -1;
  }

  private static boolean isVectorNop(@Nullable MachineInstruction instruction) {
    return instruction != null && Kind.VECTOR_NOP.has(instruction);
  }

  /** The next instruction that takes an issue slot of its own. */
  private static @Nullable MachineInstruction follower(MachineInstruction permute) {
    MachineInstruction at = permute.next();
    for (MachineBlock block = permute.block(); block != null; ) {
      for (; at != null; at = at.next()) {
        if (!at.has(Trait.META) && !at.is(Op.S_DELAY_ALU) && !Kind.SET_BANKS.has(at)) {
          return at;
        }
      }
      block =
          block.successors().size() == 1 && block.successors().get(0) == block.next()
              ? block.next()
              : null;
      at = block == null ? null : block.first();
    }
    return null;
  }

  private static boolean isSafeFollower(@Nullable MachineInstruction next) {
    if (next == null || !Kind.VALU.has(next) || next.has(Trait.LOAD) || next.has(Trait.STORE)) {
      return false;
    } else if (Kind.BACKGROUND_WMMA.has(next) || Kind.DOT.has(next)) {
      return true;
    }
    String work = MatrixTiming.work(next.opcode());
    return !work.equals("int-mul")
        && !work.equals("pseudo-scalar-trans")
        && !Kind.MULTICYCLE.has(next)
        && (Kind.TRANS.has(next) || !Kind.DPP.has(next))
        && SLOW_NAMES.stream().noneMatch(next.opcode().operation()::contains);
  }
}
