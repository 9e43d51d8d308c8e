package dev.wavesmith.codegen.late.memory;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.AtomicOrdering;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.source.Diagnostics;

/** Chooses the sequences that go round one access or stand for one fence. */
final class Expansion {
  private final Target target;
  private final Caches caches;
  private final boolean invalidates;
  private final boolean mended;

  Expansion(Target target, boolean invalidates, boolean mended) {
    this.target = target;
    this.invalidates = invalidates;
    this.mended = mended;
    caches = new Caches(target, mended);
  }

  void expandFence(MachineInstruction fence, Diagnostics diagnostics) {
    Synchronization order = Synchronization.ofFence(fence, diagnostics);
    Sequence sequence = new Sequence(fence, fence, caches);
    if (order.ordering().releases()) {
      sequence.release(order);
    } else if (order.ordering().acquires()) {
      sequence.await(
          order.scope(), order.ordered(), Sequence.Awaited.ATOMICS, order.crossesSpaces(), false);
    }
    if (order.ordering().acquires() && invalidates) {
      sequence.acquire(order);
    }
    fence.remove();
  }

  void expandAccess(MachineInstruction instruction) {
    Sequence before = new Sequence(instruction, instruction, caches);
    Sequence after = new Sequence(instruction, instruction.next(), caches);
    if (MemoryAccess.isLdsDma(instruction)) {
      // The hints are about the side that is in memory.
      expandPlain(instruction, MemoryAccess.writesLdsByDma(instruction), before, after);
      return;
    }
    Caches.Access access =
        !instruction.has(Trait.STORE)
            ? Caches.Access.LOAD
            : instruction.has(Trait.LOAD) ? Caches.Access.UPDATE : Caches.Access.STORE;
    Synchronization order = Synchronization.ofAccess(instruction, mended);
    if (order != null) {
      setAtomicPolicy(instruction, access, order);
      expandAtomic(instruction, access, order, before, after);
    } else if (access != Caches.Access.UPDATE) {
      expandPlain(instruction, access == Caches.Access.LOAD, before, after);
      if (access == Caches.Access.STORE) {
        drainBeforeSystemStore(instruction, before);
      }
    }
    if (mended && target.has(Feature.GFX1250_INSTS)) {
      widenMonitor(instruction);
    }
  }

  /** A monitor watches a line of L2, so a load that a nearer cache answers wakes nobody. */
  private static void widenMonitor(MachineInstruction instruction) {
    Operand policy = instruction.operand(OperandName.CPOL);
    if (policy != null
        && (policy.immediate() & CachePolicy.SCOPE) == 0
        && instruction.opcode().operation().contains("_LOAD_MONITOR_")) {
      policy.setImmediate(policy.immediate() | 1 << CachePolicy.SCOPE_SHIFT);
    }
  }

  private void setAtomicPolicy(
      MachineInstruction instruction, Caches.Access access, Synchronization order) {
    Operand policy = instruction.operand(OperandName.CPOL);
    if (policy == null) {
      return;
    }
    int spaces = access == Caches.Access.UPDATE ? order.accessed() : order.ordered();
    if (order.ordering() != AtomicOrdering.UNORDERED && (spaces & Synchronization.GLOBAL) != 0) {
      policy.setImmediate(caches.coherent(policy.immediate(), access, order.scope()));
    }
    if ((flagsOf(instruction) & MemoryOperand.COOPERATIVE) != 0
        && access != Caches.Access.UPDATE
        && target.has(Feature.GFX1250_INSTS)
        && (policy.immediate() & CachePolicy.SCOPE) < CachePolicy.SCOPE_DEVICE) {
      policy.setImmediate(caches.coherent(policy.immediate(), access, Scope.AGENT));
    }
  }

  private void expandAtomic(
      MachineInstruction instruction,
      Caches.Access access,
      Synchronization order,
      Sequence before,
      Sequence after) {
    boolean releases = order.ordering().releases();
    if (releases && access == Caches.Access.LOAD) {
      // A load has nothing to publish, but keeps its place in the total order.
      before.await(
          order.scope(), order.ordered(), Sequence.Awaited.ALL, order.crossesSpaces(), true);
    } else if (releases) {
      before.release(order);
    }
    if (access != Caches.Access.LOAD) {
      forbidReplay(instruction, before);
    }
    if (order.ordering().acquires() && access != Caches.Access.STORE) {
      boolean returns = access == Caches.Access.LOAD || instruction.has(Trait.ATOMIC_RETURN);
      Sequence.Awaited itself = returns ? Sequence.Awaited.ATOMIC_LOADS : Sequence.Awaited.STORES;
      after.await(order.scope(), order.accessed(), itself, order.crossesSpaces(), releases);
      if (invalidates) {
        after.acquire(order);
      }
    }
  }

  private void expandPlain(
      MachineInstruction instruction, boolean loads, Sequence before, Sequence after) {
    int flags = flagsOf(instruction);
    Operand policy = instruction.operand(OperandName.CPOL);
    if (policy != null) {
      policy.setImmediate(caches.hinted(policy.immediate(), loads, flags));
    }
    if ((flags & MemoryOperand.VOLATILE) != 0) {
      forbidReplay(instruction, before);
      Sequence.Awaited itself = loads ? Sequence.Awaited.LOADS : Sequence.Awaited.STORES;
      after.await(Scope.SYSTEM, Synchronization.spacesOf(instruction), itself, false, false);
    }
  }

  /** A fault in an earlier access would replay this one too, and it must happen once. */
  private void forbidReplay(MachineInstruction instruction, Sequence before) {
    if (target.has(Feature.WAIT_XCNT) && MemoryAccess.isVectorMemory(instruction)) {
      before.awaitZero(Counter.TRANSLATION);
    }
  }

  private void drainBeforeSystemStore(MachineInstruction store, Sequence before) {
    Operand policy = store.operand(OperandName.CPOL);
    if (target.has(Feature.WAITS_BEFORE_SYSTEM_SCOPE_STORES)
        && policy != null
        && (policy.immediate() & CachePolicy.SCOPE) == CachePolicy.SCOPE_SYSTEM) {
      before.awaitZero(Counter.LOAD);
      if (target.has(Feature.IMAGE_INSTS)) {
        before.awaitZero(Counter.SAMPLE);
        before.awaitZero(Counter.BVH);
      }
      before.awaitZero(Counter.SCALAR);
      before.awaitZero(Counter.STORE);
    }
  }

  /** The flags that any memory operand has, but nontemporal only if all have it. */
  private static int flagsOf(MachineInstruction instruction) {
    int any = 0;
    int all = -1;
    for (MemoryOperand access : instruction.memoryOperands()) {
      any |= access.flags();
      all &= access.flags();
    }
    return any & (all | ~MemoryOperand.NON_TEMPORAL);
  }
}
