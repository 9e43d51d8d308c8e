package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Locale;

/**
 * The compiler cannot see into another function or into inline assembly. So up to gfx950 it lets
 * each hazard run out before a call or a return, and each MFMA finish before its result enters or
 * leaves inline assembly. The checker has no need of these rules, since it sees the other side.
 */
final class BoundaryHazard {
  private static final int AFTER_SGPR_WRITE = 5;
  private static final int AFTER_DOT_OR_ACCUMULATOR_WRITE = 3;
  private static final int AFTER_VGPR_WRITE = 2;
  private static final int AFTER_SETREG_OR_STORE = 2;

  private static final Hazard AT_CALL_OR_RETURN =
      PairHazard.named("hazard-at-boundary", "No hazard may reach past a call or a return.")
          .on(Chips.GCN)
          .standing(Standing.MISSED_BY_LLVM)
          .first(Kind.ANY, Operands.NONE)
          .then(Kind.LEAVING, Operands.NONE)
          .lookingPastMatches()
          .needsWaitStates(
              pair -> longestGap(pair) - crossing(pair.second), MfmaTable.READ.longest());

  private static final Hazard INTO_ASSEMBLY =
      PairHazard.named(
              "mfma-into-assembly", "Inline assembly needs the finished result of an MFMA.")
          .on(Chips.GCN)
          .standing(Standing.MISSED_BY_LLVM)
          .first(Kind.MFMA, Operands.RESULTS)
          .then(Kind.INLINE_ASSEMBLY, Operands.ALL.in(Operands.Bank.VECTOR))
          .needsWaitStates(BoundaryHazard::longestGap, MfmaTable.READ.longest());

  /** The distance between two statements is left to their author, who may be chaining MFMAs. */
  private static final Hazard OUT_OF_ASSEMBLY =
      PairHazard.named("mfma-out-of-assembly", "Inline assembly may end with its MFMA unfinished.")
          .on(Chips.GCN)
          .standing(Standing.MISSED_BY_LLVM)
          .first(Kind.INLINE_ASSEMBLY, Operands.RESULTS)
          .then(Kind.VECTOR, Operands.ALL.in(Operands.Bank.VECTOR))
          .when(pair -> namesMfma(pair.first))
          .needsWaitStates(MfmaTable.READ.longest());

  static final List<Hazard> ALL = List.of(AT_CALL_OR_RETURN, INTO_ASSEMBLY, OUT_OF_ASSEMBLY);

  private BoundaryHazard() {}

  private static boolean namesMfma(MachineInstruction assembly) {
    String text = assembly.operand(InlineAssembly.TEXT_OPERAND).name().toLowerCase(Locale.ROOT);
    return text.contains("v_mfma") || text.contains("v_smfmac");
  }

  /** The jump is one wait state, and the wait with which every callee begins is another. */
  private static int crossing(MachineInstruction jump) {
    return jump.has(Trait.CALL) ? 2 : 1;
  }

  /**
   * The most that any rule asks after the first instruction. DPP needs nothing here, since its rule
   * takes a call for a write of every register that the callee may change.
   */
  private static int longestGap(Encounter pair) {
    MachineInstruction first = pair.first;
    boolean hasMatrixUnit = pair.target.has(Feature.MAI_INSTS);
    boolean isCdna1 = Chips.CDNA1.includes(pair.target);
    if (first.isInlineAssembly()) {
      return namesMfma(first) ? MfmaTable.READ.longest() : 0;
    } else if (Kind.MFMA.has(first)) {
      return isCdna1
          ? MatrixTiming.passes(first, pair.target) + AccumulatorHazards.READ_BEYOND_PASSES
          : Math.max(MfmaTable.READ.waitStates(pair), MfmaTable.READ_BY_MEMORY.waitStates(pair));
    } else if (Kind.SET_REGISTER.has(first)
        || (Chips.FROM_CDNA3.includes(pair.target)
            && Kind.STORE.has(first)
            && GcnHazards.readsDataLate(first))) {
      return AFTER_SETREG_OR_STORE;
    } else if (!Kind.VALU.has(first)) {
      return 0;
    } else if (writesLastingSgpr(first)) {
      return AFTER_SGPR_WRITE;
    } else if (!hasMatrixUnit) {
      return 0;
    }
    return (isCdna1 ? Kind.ACCUMULATOR_WRITE : Kind.DOT).has(first)
        ? AFTER_DOT_OR_ACCUMULATOR_WRITE
        : AFTER_VGPR_WRITE;
  }

  /** No value crosses in VCC. */
  private static boolean writesLastingSgpr(MachineInstruction valu) {
    for (int i = 0; i < valu.operandCount(); i++) {
      PhysicalRegister written = Operands.WRITES.pick(valu, i);
      if (written != null && Operands.Bank.SCALAR.has(written) && !Operands.Bank.VCC.has(written)) {
        return true;
      }
    }
    return false;
  }
}
