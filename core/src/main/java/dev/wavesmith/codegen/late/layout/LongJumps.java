package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TargetFlag;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.machine.analysis.ReservedRegisters;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns an {@code S_BRANCH} into a jump by way of a free pair of SGPRs. */
final class LongJumps {
  /** A function that is called may change the SGPRs below this without saving them. */
  private static final int FIRST_CALLEE_SAVED = 30;

  private static final int RETURN_ADDRESS = 30;

  private final MachineFunction function;
  private final boolean mended;
  private int count;

  /** The register units that scalar loads and messages write, once a jump has asked. */
  private @Nullable BitSet loadedUnits;

  LongJumps(MachineFunction function, boolean mended) {
    this.function = function;
    this.mended = mended;
  }

  void replace(MachineInstruction jump) {
    MachineBlock target = jump.operand(0).block();
    if (target.isLiveIn(PhysicalRegister.SCC)) {
      throw new InputError(jump.span(), "a long branch would change scc, which its target reads");
    }
    PhysicalRegister pair = freePair(jump);
    PhysicalRegister low = sgprs(pair.index(), 1);
    PhysicalRegister high = sgprs(pair.index() + 1, 1);
    // Functions run in parallel, so each numbers its labels from a series of its own.
    List<MachineFunction> functions = function.module().functions();
    long label = (long) count++ * functions.size() + functions.indexOf(function);
    if (mended) {
      waitForReaders(jump);
      waitForLoads(pair, jump);
    }
    before(jump, Op.S_GETPC_B64).def(pair).instruction().editExtras().postSymbol =
        ".Lpost_getpc" + label;
    waitForSgprs(jump);
    before(jump, Op.S_ADD_U32).def(low).use(low).add(distanceTo(target));
    before(jump, Op.S_ADDC_U32).def(high).use(high).add(distanceTo(target));
    waitForSgprs(jump);
    before(jump, Op.S_SETPC_B64).use(pair);
    jump.remove();
  }

  private static Operand distanceTo(MachineBlock target) {
    return Operand.block(target).setTargetFlag(TargetFlag.FAR_BRANCH_OFFSET);
  }

  /** The wait and hazard passes have run already, so this assumes that an access reads the pair. */
  private void waitForReaders(MachineInstruction position) {
    if (function.target().has(Feature.VMEM_TO_SCALAR_WRITE_HAZARD)) {
      drain(DependencyCounter.VM_VSRC, position);
    } else if (function.target().has(Feature.WAIT_XCNT)) {
      before(position, Op.S_WAIT_XCNT).immediate(0);
    }
  }

  /** A load whose result is dead, or partly so, may still be on its way into the pair. */
  private void waitForLoads(PhysicalRegister pair, MachineInstruction position) {
    if (loadedUnits == null) {
      loadedUnits = findLoadedUnits();
    }
    if (!loadedUnits.get(pair.firstUnit(), pair.endUnit()).isEmpty()) {
      Target target = function.target();
      Wait wait = new Wait().add(Counter.SCALAR.on(target), 0);
      for (WaitForm form : WaitForm.covering(wait, target)) {
        form.complete(InstructionBuilder.before(position, form.opcode()), wait, target);
      }
    }
  }

  private BitSet findLoadedUnits() {
    BitSet units = new BitSet();
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        if (instruction.has(Trait.LGKM_CNT) && instruction.defCount() > 0) {
          PhysicalRegister result = instruction.operand(0).requirePhysical();
          units.set(result.firstUnit(), result.endUnit());
        }
      }
    }
    return units;
  }

  /** Likewise, this assumes that a VALU has read the pair. */
  private void waitForSgprs(MachineInstruction position) {
    if (Hazards.delaysSgprWrites(function.target())) {
      drain(DependencyCounter.SA_SDST, position);
    }
  }

  private void drain(DependencyCounter counter, MachineInstruction position) {
    int wait = DependencyCounter.noWait(function.target()) & ~counter.field().mask();
    before(position, Op.S_WAITCNT_DEPCTR).immediate(wait);
  }

  private PhysicalRegister freePair(MachineInstruction jump) {
    PhysicalRegister reserved = function.info().longBranchRegister;
    if (reserved != null && !(mended && isInUse(reserved, jump))) {
      return reserved;
    }
    ReservedRegisters others = new ReservedRegisters(function);
    RegisterSet taken = new RegisterSet();
    for (MachineBlock.LiveIn liveIn : jump.operand(0).block().liveIns()) {
      taken.add(liveIn.register());
    }
    int limit =
        function.ir().callingConvention().isEntry()
            ? function.target().gpu().addressableSgprs()
            : FIRST_CALLEE_SAVED;
    for (int index = 0; index + 2 <= limit; index += 2) {
      PhysicalRegister pair = sgprs(index, 2);
      if (!taken.hasPartOf(pair)
          && !others.hasFixedJob(pair)
          && (function.has(FunctionProperty.TRACKS_LIVENESS) || !isRead(pair))) {
        return pair;
      }
    }
    throw new InputError(
        Diagnostic.error(jump.span(), "a long branch that must spill SGPRs is not supported")
            .withHint("name a free pair as longBranchReservedReg in machineFunctionInfo"));
  }

  /** LLVM can reserve the return address, which a return reads without naming it. */
  private boolean isInUse(PhysicalRegister reserved, MachineInstruction jump) {
    return (!function.ir().callingConvention().isEntry()
            && reserved.overlaps(sgprs(RETURN_ADDRESS, 2)))
        || jump.operand(0).block().liveIns().stream()
            .anyMatch(liveIn -> liveIn.register().overlaps(reserved));
  }

  private boolean isRead(PhysicalRegister pair) {
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        if (instruction.reads(pair)) {
          return true;
        }
      }
    }
    return false;
  }

  private static PhysicalRegister sgprs(int index, int dwords) {
    return Objects.requireNonNull(PhysicalRegister.of(RegisterFile.SGPR, index, dwords));
  }

  private static InstructionBuilder before(MachineInstruction position, int opcodeId) {
    return InstructionBuilder.before(position, Opcode.of(opcodeId));
  }
}
