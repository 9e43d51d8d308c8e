package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.isa.operand.Message;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.wait.EntrySequence;
import dev.wavesmith.rules.wait.NeedFinder;
import dev.wavesmith.rules.wait.Scoreboard;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.rules.wait.WaitModel;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the start of a function, its calls and its ends need beside the waits for registers. */
final class Boundaries {
  private static final int SCHEDULING_MODE =
      HardwareRegister.pack(HardwareRegister.SCHEDULING_MODE, 0, 2);

  private static final int ENGINE_SCOPE = 1 << CachePolicy.SCOPE_SHIFT;
  private static final PhysicalRegister PREFETCH_BASE =
      Objects.requireNonNull(PhysicalRegister.of(RegisterFile.SGPR, 64, 2));
  private static final PhysicalRegister PREFETCH_OFFSET =
      Objects.requireNonNull(PhysicalRegister.of(RegisterFile.VGPR, 0, 1));

  private final MachineFunction function;
  private final Target target;
  private final WaitModel model;
  private final boolean optimizes;
  private final Set<MachineInstruction> transfers = new LinkedHashSet<>();

  /** The ends at which the wave lingers for its stores, and has no more use for its VGPRs. */
  private final Set<MachineInstruction> lingeringEnds = new LinkedHashSet<>();

  Boundaries(MachineFunction function, WaitModel model, boolean optimizes) {
    this.function = function;
    this.model = model;
    this.optimizes = optimizes;
    target = function.target();
  }

  /** Adds what the flow is to see. LLVM 22 writes the cache back without a wait for the stores. */
  void start() {
    waitOnEntry();
    if (model.curesMissed()) {
      writeBackScalarCache();
    }
  }

  /**
   * A function that is called waits for its arguments, which the caller may still be loading. A
   * naked one has only the code that its author wrote.
   */
  private void waitOnEntry() {
    boolean isNaked = model.curesMissed() && function.ir().attributes().has("naked");
    if (!function.info().entryFunction && !isNaked) {
      Wait wait = model.waitOnEntry();
      MachineInstruction start = firstCode();
      for (WaitForm form : WaitForm.covering(wait, target)) {
        form.complete(unlocated(function.entry(), start, form.opcode()), wait, target);
      }
    }
  }

  void note(MachineInstruction instruction, Scoreboard board) {
    if (NeedFinder.isReturn(instruction) || instruction.has(Trait.CALL)) {
      transfers.add(instruction);
    } else if (optimizes && (instruction.is(Op.S_ENDPGM) || instruction.is(Op.S_ENDPGM_SAVED))) {
      boolean lingers =
          target.has(Feature.VGPR_DEALLOCATION)
              && board.outstanding(Counter.STORE) > 0
              && !board.hasScratchStore();
      if (lingers || hasDynamicVgprs()) {
        lingeringEnds.add(instruction);
      } else if (model.curesMissed()) {
        // The message frees scratch too, and only a later visit may find a store to it in flight.
        lingeringEnds.remove(instruction);
      }
    }
  }

  void finish() {
    if (!model.curesMissed()) {
      writeBackScalarCache();
    }
    if (model.isExpertMode()) {
      switchSchedulingMode();
    }
    if (!lingeringEnds.isEmpty() && (hasDynamicVgprs() || vgprsLimitOccupancy())) {
      for (MachineInstruction end : lingeringEnds) {
        releaseVgprs(end);
      }
    }
    if (model.curesMissed()
        && function.info().entryFunction
        && EntrySequence.isNeeded(target)
        && EntrySequence.isMissing(function.entry())) {
      addEntrySequence();
    }
  }

  /** The prefetch is the cheaper access, but its address needs two SGPRs that hold nothing yet. */
  private void addEntrySequence() {
    MachineBlock entry = function.entry();
    MachineInstruction start = entry.first();
    boolean isFree = entry.predecessors().isEmpty();
    for (MachineBlock.LiveIn liveIn : entry.liveIns()) {
      isFree &= !liveIn.register().overlaps(PREFETCH_BASE);
    }
    if (!isFree) {
      unlocated(entry, start, Opcode.of(Op.GLOBAL_WB)).immediate(0);
      unlocated(entry, start, Opcode.of(Op.V_NOP_e32));
      return;
    }
    unlocated(entry, start, Opcode.of(Op.S_MOV_B64)).def(PREFETCH_BASE).immediate(0);
    unlocated(entry, start, Opcode.of(Op.V_NOP_e32));
    unlocated(entry, start, Opcode.of(Op.GLOBAL_PREFETCH_B8_SADDR))
        .use(PREFETCH_BASE)
        .use(PREFETCH_OFFSET, Operand.UNDEF)
        .immediate(0)
        .immediate(ENGINE_SCOPE);
  }

  /** The next wave may get the same scratch memory, so no dirty line may outlive this one. */
  private void writeBackScalarCache() {
    if (!target.has(Feature.SCALAR_STORES) || !function.contents().mayHave(Trait.SCALAR_STORE)) {
      return;
    }
    boolean stores = false;
    List<MachineInstruction> dirtyEnds = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      boolean isClean = false;
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        stores |= at.has(Trait.SCALAR_STORE);
        isClean = at.is(Op.S_DCACHE_WB) || (isClean && !at.has(Trait.SCALAR_STORE));
        if (!isClean && (at.is(Op.S_ENDPGM) || at.is(Op.SI_RETURN_TO_EPILOG))) {
          dirtyEnds.add(at);
        }
      }
    }
    for (int i = 0; stores && i < dirtyEnds.size(); i++) {
      InstructionBuilder.before(dirtyEnds.get(i), Opcode.of(Op.S_DCACHE_WB));
    }
  }

  /** The calling convention has the mode off, so it is on only between calls. */
  private void switchSchedulingMode() {
    enterExpertMode(function.entry(), firstCode(), !function.info().entryFunction);
    for (MachineInstruction transfer : transfers) {
      setSchedulingMode(transfer.block(), transfer, 0);
      if (!transfer.has(Trait.RETURN)) {
        enterExpertMode(transfer.block(), transfer.next(), true);
      }
    }
  }

  /** What another function has left in flight is no longer guarded once the mode is on. */
  private void enterExpertMode(
      MachineBlock block, @Nullable MachineInstruction position, boolean followsOtherFunction) {
    setSchedulingMode(block, position, WaitModel.EXPERT_MODE);
    if (followsOtherFunction && model.curesMissed()) {
      Wait wait = new Wait().add(Counter.VALU_RESULT, 0).add(Counter.MEMORY_SOURCE, 0);
      WaitForm form = WaitForm.DEPENDENCY;
      form.complete(unlocated(block, position, form.opcode()), wait, target);
    }
  }

  private static void setSchedulingMode(
      MachineBlock block, @Nullable MachineInstruction position, int mode) {
    unlocated(block, position, Opcode.of(Op.S_SETREG_IMM32_B32))
        .immediate(mode)
        .immediate(SCHEDULING_MODE);
  }

  private boolean hasDynamicVgprs() {
    return function.info().dynamicVgprBlockSize != 0;
  }

  /** Otherwise no other wave is waiting for the registers, and the message only costs time. */
  private boolean vgprsLimitOccupancy() {
    int used = 0;
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount() && !at.isDebug(); i++) {
          PhysicalRegister register = at.operand(i).physical();
          if (register != null && register.file() == RegisterFile.VGPR) {
            used = Math.max(used, register.index() + register.dwords());
          }
        }
      }
    }
    int granule = target.vgprGranule();
    int allocated = Sizes.roundUp(used, granule);
    return function.frame().hasCalls
        || allocated * target.gpu().maxWavesPerSimd() > target.vgprFile();
  }

  private void releaseVgprs(MachineInstruction end) {
    if (hasDynamicVgprs()) {
      InstructionBuilder.before(end, Opcode.of(Op.S_ALLOC_VGPR)).immediate(0);
      return;
    }
    if (!target.has(Feature.GFX1250_INSTS)) {
      InstructionBuilder.before(end, Opcode.of(Op.S_NOP)).immediate(0);
    }
    InstructionBuilder.before(end, Opcode.of(Op.S_SENDMSG)).immediate(Message.DEALLOCATE_VGPRS);
  }

  private @Nullable MachineInstruction firstCode() {
    MachineInstruction at = function.entry().first();
    while (at != null && at.has(Trait.META)) {
      at = at.nextOutsideBundle();
    }
    return at;
  }

  private static InstructionBuilder unlocated(
      MachineBlock block, @Nullable MachineInstruction position, Opcode opcode) {
    return InstructionBuilder.at(block, position, opcode).debugLocation(null);
  }
}
