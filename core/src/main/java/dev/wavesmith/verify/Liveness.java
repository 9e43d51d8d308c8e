package dev.wavesmith.verify;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterMask;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks, for a function that tracks liveness, that nothing is read before it is written or after
 * it is killed. One walk over each block finds what the block needs, kills and leaves; the needs of
 * virtual registers are then followed backwards, each only as far as its live range reaches.
 */
final class Liveness {
  /** What one block does to the virtual registers, and to scc. */
  private static final class Summary {
    final Set<VirtualRegister> neededOnEntry = new LinkedHashSet<>();
    final Set<VirtualRegister> neededOnExit = new LinkedHashSet<>();
    final Set<VirtualRegister> killed = new HashSet<>();
    final Set<VirtualRegister> written = new HashSet<>();
    boolean leavesScc;
    boolean isReachable;
  }

  private final MachineFunction function;
  private final ReservedRegisters reserved;
  private final Findings findings;
  private final boolean isTracked;
  private final Summary[] summaries;
  private final LiveRegisters live = new LiveRegisters();

  /** The kills, masks and definitions of the current bundle, which take effect at its end. */
  private final List<Operand> pending = new ArrayList<>();

  private Summary current = new Summary();

  Liveness(MachineFunction function, ReservedRegisters reserved, Findings findings) {
    this.function = function;
    this.reserved = reserved;
    this.findings = findings;
    isTracked = function.has(FunctionProperty.TRACKS_LIVENESS);
    summaries = new Summary[function.blockNumberLimit()];
    for (int i = 0; i < summaries.length; i++) {
      summaries[i] = new Summary();
    }
    Deque<MachineBlock> work = new ArrayDeque<>();
    if (!function.blocks().isEmpty()) {
      work.push(function.entry());
    }
    while (!work.isEmpty()) {
      MachineBlock block = work.pop();
      if (!isReachable(block)) {
        summary(block).isReachable = true;
        work.addAll(block.successors());
      }
    }
  }

  private Summary summary(MachineBlock block) {
    return summaries[block.number()];
  }

  boolean isReachable(MachineBlock block) {
    return summary(block).isReachable;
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
        && !current.written.contains(virtual)
        && findings.require(virtual.isDefined(), operand, "Reading virtual register without a def")
        && findings.require(
            !current.killed.contains(virtual), operand, "Using a killed virtual register")
        && !operand.instruction().isPhi()) {
      current.neededOnEntry.add(virtual);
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
      current.written.add(virtual);
    } else if (virtual != null) {
      current.written.remove(virtual);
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
        if (summary(next).written.contains(register)) {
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
    for (MachineBlock block : function.blocks()) {
      propagateNeeds(block);
    }
    for (MachineBlock block : function.blocks()) {
      for (VirtualRegister register : summary(block).neededOnExit) {
        if (!findings.require(
            !summary(block).killed.contains(register),
            block,
            "Virtual register killed in block, but needed live out.")) {
          findings.explain("Virtual register " + register + " is used after the block.");
        }
      }
    }
    for (VirtualRegister register : summary(function.entry()).neededOnExit) {
      findings.require(false, "Virtual register defs don't dominate all uses.");
      findings.explain("- v. register: " + register);
    }
    for (MachineBlock block : function.blocks()) {
      checkSccLiveIn(block);
    }
  }

  private void propagateNeeds(MachineBlock block) {
    for (VirtualRegister register : summary(block).neededOnEntry) {
      need(register, block.predecessors());
    }
    for (MachineInstruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
      for (int i = 1; i + 1 < phi.operandCount(); i += 2) {
        VirtualRegister register = phi.operand(i).virtual();
        if (register != null && phi.operand(i).readsRegister() && phi.operand(i + 1).isBlock()) {
          need(register, List.of(phi.operand(i + 1).block()));
        }
      }
    }
  }

  private void need(VirtualRegister register, List<MachineBlock> atEndOf) {
    Deque<MachineBlock> work = new ArrayDeque<>(atEndOf);
    while (!work.isEmpty()) {
      MachineBlock block = work.pop();
      if (!summary(block).written.contains(register) && summary(block).neededOnExit.add(register)) {
        work.addAll(block.predecessors());
      }
    }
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
