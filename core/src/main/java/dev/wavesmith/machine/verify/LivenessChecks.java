package dev.wavesmith.machine.verify;

import dev.wavesmith.flow.Order;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterMask;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.machine.analysis.Liveness;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.machine.analysis.ReservedRegisters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks, for a function that tracks liveness, that nothing is read before it is written or after
 * it is killed. One walk over each block finds what the block needs, kills and leaves, by the flags
 * of its operands. {@link Liveness} then carries the needs of virtual registers backwards.
 */
final class LivenessChecks {
  /** What one block does to the virtual registers, and to scc. */
  private static final class Summary {
    final RegisterSet neededOnEntry = new RegisterSet();
    final Set<VirtualRegister> killed = new HashSet<>();
    final RegisterSet written = new RegisterSet();
    boolean leavesScc;
  }

  private final MachineFunction function;
  private final ReservedRegisters reserved;
  private final Findings findings;
  private final boolean isTracked;
  private final Summary[] summaries;
  private final Order<MachineBlock> reachable;
  private final LiveRegisters live = new LiveRegisters();

  /** The kills, masks and definitions of the current bundle, which take effect at its end. */
  private final List<Operand> pending = new ArrayList<>();

  private Summary current = new Summary();

  LivenessChecks(MachineFunction function, ReservedRegisters reserved, Findings findings) {
    this.function = function;
    this.reserved = reserved;
    this.findings = findings;
    isTracked = function.has(FunctionProperty.TRACKS_LIVENESS);
    summaries = new Summary[function.blockNumberLimit()];
    for (int i = 0; i < summaries.length; i++) {
      summaries[i] = new Summary();
    }
    reachable = function.analysis(ControlFlow.ORDER);
  }

  private Summary summary(MachineBlock block) {
    return summaries[block.number()];
  }

  boolean isReachable(MachineBlock block) {
    return reachable.contains(block);
  }

  void enter(MachineBlock block) {
    current = summary(block);
    live.clear();
    for (MachineBlock.LiveIn liveIn : block.liveIns()) {
      live.set(liveIn.register(), true);
    }
  }

  void leave(MachineBlock block) {
    summary(block).leavesScc = live.hasPartOf(PhysicalRegister.SCC);
  }

  /** Takes note of a register or a register mask. */
  void visit(Operand operand) {
    if (!isTracked || operand.instruction().isDebug()) {
      return;
    }
    if (!operand.isRegister()) {
      pending.add(operand);
      return;
    }
    if (operand.readsRegister()) {
      checkRead(operand);
    }
    if (operand.isDef() || (operand.isKill() && operand.readsRegister())) {
      pending.add(operand);
    }
    VirtualRegister virtual = operand.virtual();
    if (virtual != null && operand.isDef() && function.has(FunctionProperty.SSA)) {
      findings.require(
          virtual.uniqueDef() != null, operand, "Multiple virtual register defs in SSA form");
    }
  }

  private void checkRead(Operand operand) {
    PhysicalRegister physical = operand.physical();
    VirtualRegister virtual = operand.virtual();
    if (physical != null && !live.hasPartOf(physical)) {
      findings.require(
          reserved.mayBeReserved(physical) || isExcused(operand, physical),
          operand,
          "Using an undefined physical register");
    } else if (virtual != null
        && !current.written.hasPartOf(virtual)
        && findings.require(virtual.isDefined(), operand, "Reading virtual register without a def")
        && findings.require(
            !current.killed.contains(virtual), operand, "Using a killed virtual register")
        && !operand.instruction().isPhi()) {
      current.neededOnEntry.add(virtual, RegisterSet.ALL_LANES);
    }
  }

  /** A part may be undefined if the instruction also reads the whole, which is then checked. */
  private boolean isExcused(Operand operand, PhysicalRegister register) {
    for (Operand other : operand.instruction().operands()) {
      PhysicalRegister whole = other.physical();
      if (whole != null && whole != register && other.isImplicit() && whole.contains(register)) {
        return true;
      }
    }
    return isPristine(register);
  }

  /** Once the frame is laid out, callee-saved registers that it does not save keep their values. */
  private boolean isPristine(PhysicalRegister register) {
    if (!function.frame().calleeSavedInfoValid) {
      return false;
    }
    RegisterMask saved =
        function.ir().callingConvention().isGraphics()
            ? RegisterMask.CSR_AMDGPU_SI_GFX_GFX90AINSTS
            : RegisterMask.CSR_AMDGPU_GFX90AINSTS;
    for (int unit = 0; unit < register.unitCount(); unit += 2) {
      PhysicalRegister part = PhysicalRegister.covering((register.firstUnit() + unit) & ~1, 2);
      if (part != null && saved.preserves(part)) {
        return true;
      }
    }
    return false;
  }

  void finishBundle() {
    for (int i = 0; i < pending.size(); i++) {
      Operand operand = pending.get(i);
      if (!operand.isRegister()) {
        live.clobber(operand);
      } else if (!operand.isDef() || operand.isDead()) {
        setLive(operand, false);
      }
    }
    for (int i = 0; i < pending.size(); i++) {
      Operand operand = pending.get(i);
      if (operand.isRegister() && operand.isDef() && !operand.isDead()) {
        setLive(operand, true);
      }
    }
    pending.clear();
  }

  private void setLive(Operand operand, boolean isLive) {
    PhysicalRegister physical = operand.physical();
    VirtualRegister virtual = operand.virtual();
    if (physical != null) {
      live.set(physical, isLive);
    } else if (virtual != null && isLive) {
      current.written.add(virtual, RegisterSet.ALL_LANES);
    } else if (virtual != null) {
      current.written.remove(virtual, RegisterSet.ALL_LANES);
      if (!operand.isDef()) {
        current.killed.add(virtual);
      }
    }
  }

  /** Whether some path brings a value of the operand's register to the end of the block. */
  boolean mayLeave(MachineBlock block, Operand operand) {
    VirtualRegister register = operand.virtual();
    if (!isTracked || register == null || !isReachable(block)) {
      return true;
    }
    Set<MachineBlock> seen = new HashSet<>();
    Deque<MachineBlock> work = new ArrayDeque<>(List.of(block));
    while (!work.isEmpty()) {
      MachineBlock next = work.pop();
      if (isReachable(next) && seen.add(next)) {
        if (summary(next).written.hasPartOf(register)) {
          return true;
        }
        if (!summary(next).killed.contains(register)) {
          work.addAll(next.predecessors());
        }
      }
    }
    return false;
  }

  void checkAcrossBlocks() {
    if (!isTracked || function.blocks().isEmpty()) {
      return;
    }
    if (!function.virtualRegisters().isEmpty()) {
      checkVirtualRegisters();
    }
    for (MachineBlock block : function.blocks()) {
      checkSccLiveIn(block);
    }
  }

  private void checkVirtualRegisters() {
    Liveness.Effect[] effects = new Liveness.Effect[summaries.length];
    for (int i = 0; i < effects.length; i++) {
      effects[i] = new Liveness.Effect(summaries[i].neededOnEntry, summaries[i].written);
    }
    Liveness liveness = new Liveness(function, effects);
    for (MachineBlock block : function.blocks()) {
      for (VirtualRegister register : neededAfter(block, liveness)) {
        if (!findings.require(
            !summary(block).killed.contains(register),
            block,
            "Virtual register killed in block, but needed live out.")) {
          findings.explain("Virtual register " + register + " is used after the block.");
        }
      }
    }
    for (VirtualRegister register : neededAfter(function.entry(), liveness)) {
      findings.require(false, "Virtual register defs don't dominate all uses.");
      findings.explain("- v. register: " + register);
    }
  }

  /** What is needed after a block that does not leave it itself. */
  private Set<VirtualRegister> neededAfter(MachineBlock block, Liveness liveness) {
    RegisterSet needed = liveness.atEnd(block);
    needed.removeAll(summary(block).written);
    return needed.virtualRegisters();
  }

  /** Other registers may be live in though only a part was written, so only scc can be checked. */
  private void checkSccLiveIn(MachineBlock block) {
    if (!block.isLiveIn(PhysicalRegister.SCC)) {
      return;
    }
    for (MachineBlock predecessor : block.predecessors()) {
      if (!findings.require(
          summary(predecessor).leavesScc,
          block,
          "Live in register not found to be live out from predecessor.")) {
        findings.explain("SCC not found to be live out from %bb." + predecessor.number());
      }
    }
  }
}
