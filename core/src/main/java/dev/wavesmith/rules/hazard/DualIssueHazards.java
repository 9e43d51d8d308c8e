package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.DualPorts;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What goes wrong with dual instructions, whose halves are called X and Y. */
public final class DualIssueHazards {
  /** The distance at which a reported kernel stopped failing; 16 was too little. */
  private static final int SLOW_RESULT = 26;

  private static final int PLAIN_RESULT = 5;

  /** How far before an instruction the {@code s_delay_alu} that holds it back can stand. */
  private static final int DELAY_REACH = 6;

  private static final List<OperandName> Y_SOURCES =
      List.of(OperandName.SRC0_Y, OperandName.SRC1_Y, OperandName.SRC2_Y);

  static final List<Hazard> ALL =
      List.of(
          named(
                  "dual-same-parity",
                  "If the first sources of a dual instruction, or the second, are both even or both"
                      + " odd, it may not wait for a recent result. It needs a wait for va_vdst.")
              .on(Chips.VOPD_INTERLOCK_BUG)
              .standing(Standing.REPORTED)
              .from(Reference.llvmPullRequest(220348), Reference.issue("ROCm/aotriton", 183))
              .first(Kind.VALU, RESULTS)
              .then(Kind.DUAL, SOURCES.in(Operands.Bank.VGPR))
              .that(dual -> sharesParity(dual, 0) || sharesParity(dual, 1))
              .when(DualIssueHazards::isThroughSharedParity)
              .endedBy(RdnaHazards::drainsValu)
              .safeAfter(
                  pair -> isSlow(pair.first) ? SLOW_RESULT : PLAIN_RESULT,
                  SLOW_RESULT,
                  Clock.WAIT_STATES)
              .cautiousWhen(pair -> !isSlow(pair.first) && followsDelay(pair.second))
              .fixWith(DependencyWait.VA_VDST),
          new OverwrittenSource(),
          new LastVgpr());

  private DualIssueHazards() {}

  /** Whether some allocation ends with this register. A wave owns whole granules. */
  public static boolean mayBeLastVgpr(PhysicalRegister register, Target target) {
    return register.file() == RegisterFile.VGPR
        && (register.index() + 1) % target.vgprGranule() == 0;
  }

  private static boolean isThroughSharedParity(Encounter pair) {
    boolean isFirstSource =
        pair.isThrough(OperandName.SRC0_X) || pair.isThrough(OperandName.SRC0_Y);
    boolean isSecondSource =
        pair.isThrough(OperandName.SRC1_X) || pair.isThrough(OperandName.SRC1_Y);
    return (isFirstSource || isSecondSource) && sharesParity(pair.second, isFirstSource ? 0 : 1);
  }

  private static boolean sharesParity(MachineInstruction dual, int source) {
    PhysicalRegister x = vgpr(dual, source == 0 ? OperandName.SRC0_X : OperandName.SRC1_X);
    PhysicalRegister y = vgpr(dual, source == 0 ? OperandName.SRC0_Y : OperandName.SRC1_Y);
    // The addend of v_fmamk_f32 goes by way of the third source.
    return x != null
        && y != null
        && DualPorts.shareParity(x.packed(), y.packed())
        && (source == 0 || !dual.opcode().name().contains("FMAMK"));
  }

  private static boolean isSlow(MachineInstruction valu) {
    return Kind.DPP.has(valu)
        || Kind.PERMLANE.has(valu)
        || Kind.TRANS.has(valu)
        || Kind.WMMA.has(valu);
  }

  /** Compilers hold an instruction back until the results of plain VALUs are there. */
  private static boolean followsDelay(MachineInstruction dual) {
    MachineInstruction at = dual.previous();
    for (int i = 0; i < DELAY_REACH && at != null; i++, at = at.previous()) {
      if (at.is(Op.S_DELAY_ALU)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable PhysicalRegister vgpr(MachineInstruction dual, OperandName name) {
    Operand operand = dual.operand(name);
    PhysicalRegister register = operand == null ? null : operand.physical();
    return register != null && register.isVector() ? register : null;
  }

  private static boolean hasDoubles(MachineInstruction dual) {
    return dual.operand(0).requirePhysical().dwords() > 1;
  }

  private static final class OverwrittenSource extends Hazard {
    OverwrittenSource() {
      super(
          new Heading(
              "dual-overwrites-source",
              Chips.FROM_GFX12,
              Standing.REPORTED,
              List.of(
                  Reference.manual("CDNA5", "section 7.8"),
                  Reference.manual("RDNA4", "section 7.8"),
                  Reference.llvmPullRequest(191264)),
              "The first half of a dual instruction must not overwrite a source of the second if it"
                  + " works on doubles, which take several cycles on some products. The manual for"
                  + " gfx12.0 forbids it for all, but compiled code does it."),
          Kind.ANY,
          Kind.DUAL,
          SplitDual.CURE);
    }

    @Override
    void find(MachineInstruction dual, Search search) {
      boolean isSure = hasDoubles(dual);
      if ((isSure || Chips.RDNA4.includes(search.function.target()))
          && SplitDual.yReadsResultOfX(dual)
          && (isSure || !SplitDual.isCircular(dual))) {
        SplitDual.report(this, isSure ? standing() : Standing.CAUTIOUS, dual, search);
      }
    }
  }

  private static final class LastVgpr extends Hazard {
    LastVgpr() {
      super(
          new Heading(
              "dual-reads-last-vgpr",
              Chips.GFX1250,
              Standing.REPORTED,
              List.of(Reference.llvmPullRequest(224741)),
              "If the first half of a dual instruction works on doubles, the second must not read"
                  + " the last VGPR that the wave owns."),
          Kind.ANY,
          Kind.DUAL,
          SplitDual.CURE);
    }

    @Override
    void find(MachineInstruction dual, Search search) {
      if (!hasDoubles(dual)) {
        return;
      }
      int vgprs = RegisterFile.VGPR.count();
      for (OperandName name : Y_SOURCES) {
        PhysicalRegister source = vgpr(dual, name);
        if (source != null
            && mayBeLastVgpr(source, search.function.target())
            && (source.index() + 1 == vgprs
                || !search.usesAny(RegisterFile.VGPR, source.index() + 1, vgprs))) {
          SplitDual.report(this, standing(), dual, search);
          return;
        }
      }
    }
  }
}
