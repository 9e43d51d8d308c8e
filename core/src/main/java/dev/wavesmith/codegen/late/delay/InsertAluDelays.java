package dev.wavesmith.codegen.late.delay;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.AluDelay;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.Liveness;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.hazard.MatrixTiming;
import dev.wavesmith.rules.hazard.Timing;
import org.jspecify.annotations.Nullable;

/**
 * From gfx11 on, puts an {@code s_delay_alu} before an instruction that would stall on a recent ALU
 * result, so that the SIMD runs another wave meanwhile. The hints change only the speed. What is in
 * flight flows through the blocks to a fixed point, and one more walk inserts the hints.
 */
public final class InsertAluDelays implements FunctionPass {

  public static final PassInfo INFO =
      PassInfo.of("amdgpu-insert-delay-alu", InsertAluDelays::new).keeping(Liveness.ANALYSIS);

  /** How many instructions a hint's second dependence can skip. */
  private static final int LONGEST_SKIP = 5;

  /** No path through a loop needs more rounds; the bound only rules out a cycle of states. */
  private static final int MOST_WALKS_OF_A_BLOCK = 100;

  @Override
  public void run(MachineFunction function, PassContext context) {
    Timing timing = Timing.of(function.target());
    if (timing == null
        || !function.target().has(Feature.DELAY_ALU_INST)
        || !context.optimizes(function)
        || function.ir().attributes().integer("amdgpu-waves-per-eu", 1, 0) == 1) {
      return;
    }
    boolean mended = context.mendsLatePasses();
    // A hint shrinks the state, so the result depends on the schedule. This one gives llc's.
    FixedPoint<MachineBlock, Exit> flow = FixedPoint.depthFirst(Order.ofAll(function));
    flow.setAll(Exit::new);
    flow.run(
        (block, exit) -> {
          Delays state = new Walk(block, flow, timing, mended, false).run();
          if (!state.isSameAs(exit.delays) && ++exit.changes <= MOST_WALKS_OF_A_BLOCK) {
            exit.delays = state;
            block.successors().forEach(flow::revisit);
          }
        });
    for (MachineBlock block : function.blocks()) {
      new Walk(block, flow, timing, mended, true).run();
    }
  }

  /** What a block leaves in flight. Its successors merge that anew on each walk. */
  private static final class Exit {
    Delays delays = new Delays();
    int changes;
  }

  /** One pass over a block. */
  private static final class Walk {
    private final MachineBlock block;
    private final Timing timing;
    private final boolean mended;
    private final boolean inserts;
    private final Delays state = new Delays();
    private int lastSgprFromValu = -1;

    /** The operand of the last hint while it has room for another dependence. */
    private @Nullable Operand openHint;

    private int sinceHint;

    Walk(
        MachineBlock block,
        FixedPoint<MachineBlock, Exit> exits,
        Timing timing,
        boolean mended,
        boolean inserts) {
      this.block = block;
      this.timing = timing;
      this.mended = mended;
      this.inserts = inserts;
      for (MachineBlock predecessor : block.predecessors()) {
        state.merge(exits.require(predecessor).delays);
      }
    }

    Delays run() {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        if (!at.is(Op.BUNDLE) && !at.has(Trait.META) && !at.is(Op.SI_RETURN_TO_EPILOG)) {
          step(at);
          sinceHint++;
        }
      }
      return state;
    }

    private void step(MachineInstruction instruction) {
      Delay.Unit unit = unitOf(instruction, mended);
      if (mended && instruction.is(Op.S_SET_VGPR_MSB)) {
        openHint = null; // Whether a skip counts this instruction depends on how it issues.
      }
      Delay sgprWrite = waitsForSgprWrites(instruction) ? state.get(lastSgprFromValu) : null;
      if (sgprWrite != null) {
        state.completeValus(sgprWrite.valuAge());
        lastSgprFromValu = -1;
      }
      if (waitsForValu(instruction)) {
        state.clear();
      } else if (unit != Delay.Unit.OTHER) {
        int hint = takeSources(instruction).hint();
        if (inserts && hint != 0 && !instruction.isBundledWithPrevious()) {
          give(hint, instruction);
        }
      }
      if (unit != Delay.Unit.OTHER) {
        startResults(instruction, unit);
      }
      state.advance(
          unit, instruction.is(Op.S_NOP) ? (int) instruction.operand(0).immediate() + 1 : 1);
    }

    private Delay takeSources(MachineInstruction instruction) {
      Delay delay = Delay.NONE;
      for (int i = instruction.defCount(); i < instruction.explicitOperandCount(); i++) {
        Operand source = instruction.operand(i);
        PhysicalRegister register = source.physical();
        if (register != null && !(instruction.is(Op.V_WRITELANE_B32) && source.tied() != null)) {
          delay = state.take(register, delay);
        }
      }
      return delay;
    }

    private void startResults(MachineInstruction instruction, Delay.Unit unit) {
      for (int i = instruction.defCount() - 1; i >= 0; i--) {
        PhysicalRegister result = instruction.operand(i).physical();
        if (result == null) {
          continue;
        }
        if (!result.isVector() && instruction.has(Trait.VALU)) {
          lastSgprFromValu = result.firstUnit();
        }
        Delay delay = Delay.of(unit, latency(instruction, i));
        for (int offset = 0; offset < result.unitCount(); offset++) {
          state.put(result.firstUnit() + offset, delay);
        }
      }
    }

    /** A scheduling class lists the work behind each result in turn. */
    private int latency(MachineInstruction instruction, int result) {
      String works = instruction.opcode().schedulingClass();
      int split = works.indexOf('+');
      if (split < 0 || instruction.has(Trait.WMMA)) {
        return result == 0 ? timing.latency(instruction) : 1;
      }
      return timing.latency(result == 0 ? works.substring(0, split) : works.substring(split + 1));
    }

    private void give(int hint, MachineInstruction instruction) {
      boolean isSingle = AluDelay.SECOND.field().get(hint) == 0;
      if (isSingle && openHint != null && sinceHint <= LONGEST_SKIP) {
        openHint.setImmediate(
            openHint.immediate()
                | AluDelay.SKIP.field().place(sinceHint)
                | AluDelay.SECOND.field().place(hint));
        openHint = null;
        return;
      }
      MachineInstruction inserted =
          InstructionBuilder.before(instruction, Opcode.of(Op.S_DELAY_ALU))
              .immediate(hint)
              .debugLocation(null)
              .instruction();
      openHint = isSingle ? inserted.operand(0) : null;
      sinceHint = 0;
    }
  }

  private static Delay.Unit unitOf(MachineInstruction instruction, boolean mended) {
    // The transcendentals of doubles run on the VALU.
    boolean isOnValu = mended && instruction.opcode().operation().endsWith("_F64");
    if ((instruction.has(Trait.TRANS) && !isOnValu) || MatrixTiming.runsBesideValu(instruction)) {
      return Delay.Unit.TRANS;
    }
    if (instruction.has(Trait.VALU)) {
      return Delay.Unit.VALU;
    }
    return instruction.has(Trait.SALU) ? Delay.Unit.SALU : Delay.Unit.OTHER;
  }

  /** Whether the hardware holds it until the VALU has written its SGPRs. */
  private static boolean waitsForSgprWrites(MachineInstruction instruction) {
    for (int i = 0; instruction.has(Trait.SALU) && i < instruction.operandCount(); i++) {
      if (instruction.operand(i).isRegister()) {
        return true;
      }
    }
    return instruction.has(Trait.SMEM);
  }

  /** Whether the hardware holds it until the VALU is idle. */
  private static boolean waitsForValu(MachineInstruction instruction) {
    return instruction.has(Trait.DS)
        || instruction.has(Trait.EXPORT)
        || instruction.has(Trait.FLAT)
        || instruction.has(Trait.MIMG)
        || MemoryAccess.isBuffer(instruction)
        || instruction.is(Op.S_SENDMSG_RTN_B32)
        || instruction.is(Op.S_SENDMSG_RTN_B64)
        || (instruction.is(Op.S_WAITCNT_DEPCTR)
            && DependencyCounter.VA_VDST.field().get(instruction.operand(0).immediate()) == 0);
  }
}
