package dev.wavesmith.codegen.late.memory;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the steps of a memory-model sequence, one after another, at one place. */
final class Sequence {
  /** Which earlier accesses a wait covers. */
  enum Awaited {
    ATOMIC_LOADS,
    STORES,
    /** Loads of any kind, samples included. */
    LOADS,
    ATOMICS,
    ALL
  }

  private static final List<Counter> WAIT_ORDER =
      List.of(Counter.BVH, Counter.SAMPLE, Counter.LOAD, Counter.STORE, Counter.DS);

  private final MachineInstruction origin;
  private final @Nullable MachineInstruction position;
  private final Target target;
  private final Caches caches;

  /** A sequence for {@code origin}, before {@code position} or at the end of its block. */
  Sequence(MachineInstruction origin, @Nullable MachineInstruction position, Caches caches) {
    this.origin = origin;
    this.position = position;
    this.caches = caches;
    target = origin.function().target();
  }

  /** Makes earlier accesses visible to the scope. */
  void release(Synchronization order) {
    if ((order.ordered() & Synchronization.GLOBAL) != 0) {
      if (caches.reordersUpkeep(order.scope())) {
        await(order.scope(), order.ordered(), Awaited.ALL, false, true);
      }
      write(caches.writeBack(order.scope()));
    }
    await(order.scope(), order.ordered(), Awaited.ALL, order.crossesSpaces(), true);
  }

  /** Makes later accesses see what the scope has released. */
  void acquire(Synchronization order) {
    if ((order.ordered() & Synchronization.GLOBAL) != 0) {
      write(caches.invalidation(order.scope()));
      if (caches.reordersUpkeep(order.scope())) {
        awaitZero(Counter.LOAD);
      }
    }
  }

  /**
   * Waits until earlier accesses to some address spaces have reached the point where the scope sees
   * them in order. LDS and GDS keep their own order, so they matter only across address spaces.
   */
  void await(Scope scope, int spaces, Awaited awaited, boolean crossesSpaces, boolean releases) {
    boolean inWorkgroup = scope == Scope.WORKGROUP;
    // A release must also pass on what the workgroup has seen, and GFX1250's cache has two ports.
    boolean memoryIsUnordered =
        caches.separate(scope)
            || (inWorkgroup
                && (target.has(Feature.GFX1250_INSTS)
                    || (releases && target.isAtLeast(Generation.GFX10))));
    boolean hasLds = (spaces & Synchronization.LDS) != 0 && !caches.splitsWorkgroups();
    boolean hasGds = (spaces & Synchronization.GDS) != 0 && !Counter.areSplit(target);
    Wait wait = new Wait();
    if (memoryIsUnordered && (spaces & (Synchronization.GLOBAL | Synchronization.SCRATCH)) != 0) {
      addMemoryCounters(wait, awaited);
    }
    if (crossesSpaces
        && ((hasLds && scope.isAtLeast(Scope.WORKGROUP))
            || (hasGds
                && (scope.isAtLeast(Scope.AGENT) || (inWorkgroup && caches.splitsWorkgroups()))))) {
      wait.add(Counter.DS, 0);
    }
    if (Counter.areSplit(target)) {
      for (Counter counter : WAIT_ORDER) {
        if (wait.has(counter)) {
          awaitZero(counter);
        }
      }
      return;
    }
    writeIfItSuits(WaitForm.PACKED, wait);
    if (releases && inWorkgroup && hasLds && target.has(Feature.VMEM_TO_LDS_LOAD_INSTS)) {
      build(Opcode.of(Op.S_WAITCNT_lds_direct));
    }
    writeIfItSuits(WaitForm.VSCNT, wait);
  }

  private void addMemoryCounters(Wait wait, Awaited awaited) {
    if (awaited != Awaited.STORES) {
      wait.add(Counter.LOAD, 0);
    }
    if (awaited != Awaited.LOADS && awaited != Awaited.ATOMIC_LOADS) {
      wait.add(Counter.STORE.on(target), 0);
    }
    if ((awaited == Awaited.LOADS || awaited == Awaited.ALL) && target.has(Feature.IMAGE_INSTS)) {
      wait.add(Counter.SAMPLE.on(target), 0).add(Counter.BVH.on(target), 0);
    }
  }

  void awaitZero(Counter counter) {
    Wait wait = new Wait().add(counter, 0);
    writeIfItSuits(WaitForm.covering(wait, target).get(0), wait);
  }

  private void writeIfItSuits(WaitForm form, Wait wait) {
    if (form.suits(wait)) {
      form.complete(build(form.softOpcode()), wait, target);
    }
  }

  private void write(List<Caches.Step> steps) {
    for (Caches.Step step : steps) {
      InstructionBuilder builder = build(Opcode.of(step.opcode()));
      if (step.policy() != Caches.Step.NO_POLICY) {
        builder.immediate(step.policy());
      }
    }
  }

  private InstructionBuilder build(Opcode opcode) {
    InstructionBuilder builder = InstructionBuilder.at(origin.block(), position, opcode);
    builder.instruction().setSpan(origin.span());
    return builder.debugLocation(origin.debugLocation());
  }
}
