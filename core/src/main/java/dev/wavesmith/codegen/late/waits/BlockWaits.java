package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.wait.Need;
import dev.wavesmith.rules.wait.NeedFinder;
import dev.wavesmith.rules.wait.Scoreboard;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitFlow;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.rules.wait.WaitModel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a block, and puts before each instruction what it needs and what the options ask for. */
final class BlockWaits implements WaitFlow.Visitor {
  private final Target target;
  private final WaitModel model;
  private final Scoreboard board;
  private final NeedFinder finder;
  private final WaitWriter writer;
  private final SoftWaits softWaits;
  private final LoopFlush loopFlush;
  private final ScalarLoadOrder scalarLoads;
  private final VcczRepair vccz;
  private final Boundaries boundaries;
  private final boolean forcesZero;
  private final boolean forcesZeroLoads;
  private final Wait wait = new Wait();

  /** The wait instructions since the last other one. */
  private final List<MachineInstruction> present = new ArrayList<>();

  BlockWaits(
      MachineFunction function,
      WaitModel model,
      WaitFlow flow,
      Boundaries boundaries,
      PassContext context) {
    this.model = model;
    this.boundaries = boundaries;
    target = function.target();
    board = flow.board();
    finder = new NeedFinder(board);
    writer = new WaitWriter(function, board, context.optimizes(function));
    softWaits = new SoftWaits(function, model, flow);
    loopFlush = new LoopFlush(function, flow);
    scalarLoads = new ScalarLoadOrder(function);
    vccz = new VcczRepair(function);
    forcesZero = context.get(InsertWaits.FORCE_ZERO);
    forcesZeroLoads = context.get(InsertWaits.FORCE_ZERO_LOADS);
  }

  @Override
  public void visit(MachineBlock block) {
    MachineInstruction terminator = block.firstTerminator();
    vccz.startBlock();
    if (target.has(Feature.WAIT_XCNT)) {
      dropWaitsBetweenAtomics(block);
    }
    for (MachineInstruction at = block.first(); at != null; at = at.next()) {
      if (isMergeable(at)) {
        present.add(at);
      } else if (!at.has(Trait.META)) {
        boundaries.note(at, board);
        waitBefore(at, at == terminator);
        vccz.pass(at, board.hasScalarAccess());
        scalarLoads.note(at);
        board.execute(at);
        waitAfter(at);
      }
    }
    renewSoftWaits(block, null);
    if (terminator == null) {
      loopFlush.addTo(wait, block);
    }
    write(block, null);
  }

  private boolean isMergeable(MachineInstruction instruction) {
    WaitForm form = WaitForm.of(instruction);
    if (form == null) {
      return instruction.is(Op.S_WAITCNT_lds_direct);
    }
    return switch (form) {
      case DEPENDENCY -> model.isExpertMode();
      case ASYNC, TENSOR, VMCNT, EXPCNT, LGKMCNT, IDLE -> false;
      default -> !form.isVariable(instruction);
    };
  }

  private void waitBefore(MachineInstruction instruction, boolean leavesBlock) {
    board.prepare(instruction);
    boolean isAutomatic = false;
    boolean mustBeWritten = false;
    List<Need> needs = finder.needsOf(instruction);
    for (int i = 0; i < needs.size(); i++) {
      wait.add(needs.get(i).counter(), needs.get(i).count());
      isAutomatic |= needs.get(i).isAutomatic();
      mustBeWritten |= needs.get(i).counter() == Counter.TRANSLATION && !needs.get(i).isAutomatic();
    }
    if (scalarLoads.mayBeOvertakenBy(instruction)) {
      wait.add(Counter.SCALAR.on(target), 0);
    }
    board.dropNeedless(wait, wait);
    if (model.runsOnValu(instruction)) {
      wait.remove(Counter.VALU_RESULT);
    }
    if (isAutomatic && !mustBeWritten) {
      board.await(Counter.TRANSLATION, wait.get(Counter.TRANSLATION));
      wait.remove(Counter.TRANSLATION);
    }
    renewSoftWaits(instruction.block(), instruction);
    // Nothing may stand between two terminators.
    if (forcesZero && !instruction.has(Trait.TERMINATOR)) {
      wait.clear();
      wait.add(model.waitForResults());
    }
    if (leavesBlock) {
      loopFlush.addTo(wait, instruction.block());
    }
    if (forcesZeroLoads && wait.has(Counter.LOAD)) {
      wait.add(Counter.LOAD, 0);
    }
    write(instruction.block(), instruction);
  }

  private void renewSoftWaits(MachineBlock block, @Nullable MachineInstruction position) {
    if (softWaits.addTo(wait, block, position)) {
      board.dropNeedless(wait, wait);
    }
    softWaits.note(present, block, position);
  }

  private void waitAfter(MachineInstruction instruction) {
    if (target.has(Feature.PRECISE_MEMORY) && MemoryAccess.mayLoadOrStore(instruction)) {
      wait.add(model.waitForResults());
      if (MemoryAccess.mayStore(instruction) && !instruction.has(Trait.ATOMIC_RETURN)) {
        wait.add(Counter.STORE, 0);
      }
    }
    boolean isGds = MemoryAccess.isAlwaysGds(instruction);
    if (isGds) {
      wait.add(Counter.DS, 0);
    }
    board.dropNeedless(wait, wait);
    MachineInstruction next = instruction.next();
    write(instruction.block(), next);
    if (isGds && endsProgram(instruction.block(), next)) {
      InstructionBuilder.at(instruction.block(), next, Opcode.of(Op.S_NOP))
          .immediate(0)
          .debugLocation(instruction.debugLocation());
    }
  }

  private void write(MachineBlock block, @Nullable MachineInstruction position) {
    if (!wait.isEmpty() || !present.isEmpty()) {
      writer.write(wait, present, block, position);
      wait.clear();
      present.clear();
    }
  }

  /** Whether the first code at or after a position, in layout order, is S_ENDPGM. */
  private static boolean endsProgram(MachineBlock start, @Nullable MachineInstruction position) {
    MachineInstruction at = position;
    for (MachineBlock block = start; block != null; ) {
      for (; at != null; at = at.next()) {
        if (!at.has(Trait.META)) {
          return at.is(Op.S_ENDPGM);
        }
      }
      block = block.next();
      at = block == null ? null : block.first();
    }
    return false;
  }

  /** The memory model asks for an xcnt wait before each atomic, but one serves a run of them. */
  private void dropWaitsBetweenAtomics(MachineBlock block) {
    int run = 0;
    for (MachineInstruction at : block) {
      run = extendRun(run, at);
      if (at.is(Op.S_WAIT_XCNT_soft)) {
        MachineInstruction next = at.next();
        run = next == null ? run : extendRun(run, next);
        if (run > 1) {
          at.remove();
        }
      }
    }
  }

  private int extendRun(int run, MachineInstruction instruction) {
    boolean loads = MemoryAccess.mayLoad(instruction);
    boolean stores = MemoryAccess.mayStore(instruction);
    if (loads && stores && !instruction.has(Trait.NEVER_ATOMIC)) {
      return run + 1;
    }
    boolean isLds = instruction.has(Trait.DS) || MemoryAccess.reachesLdsByFlat(instruction, target);
    return loads == stores || isLds ? run : 0;
  }
}
