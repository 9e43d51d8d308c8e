package dev.wavesmith.check;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.wait.MissingWaits;
import dev.wavesmith.rules.wait.Need;
import dev.wavesmith.rules.wait.Scoreboard;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitFlow;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.rules.wait.WaitModel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the waits that could go or be weaker, all at once or one by one.
 *
 * <p>First, a wait for a counter that counts nothing is idle. Then each wait is taken out whose
 * effect ends within its block, at a wait that is as strong or at the end of the program, and that
 * cannot be there to order memory. What the instructions up to there then lack is what the wait is
 * for.
 */
final class RedundantWaits implements WaitFlow.Visitor {
  /** One counter of one wait instruction. */
  private static final class Part {
    final MachineInstruction instruction;
    final Counter counter;
    final int count;
    boolean isFixed;
    boolean isIdle;

    /** The instructions for which it alone stands, if it is on trial. */
    @Nullable List<MachineInstruction> stretch;

    Part(MachineInstruction instruction, Counter counter, int count) {
      this.instruction = instruction;
      this.counter = counter;
      this.count = count;
    }
  }

  /** The counters that guard registers. The others order memory, which no rule judges. */
  private static final Set<Counter> JUDGED =
      EnumSet.of(
          Counter.LOAD, Counter.DS, Counter.SAMPLE, Counter.BVH, Counter.SCALAR, Counter.EXPORT);

  private final Lifted lifted;
  private final Fixtures fixtures;
  private final MachineFunction function;
  private final Target target;
  private final WaitFlow flow;
  private final Map<MachineInstruction, List<Part>> parts = new LinkedHashMap<>();

  /** The counters that may be counting as each block starts. */
  private final Map<MachineBlock, Set<Counter>> busyAtStart = new HashMap<>();

  RedundantWaits(Lifted lifted, Fixtures fixtures) {
    this.fixtures = fixtures;
    this.lifted = lifted;
    function = lifted.function();
    target = function.target();
    flow = new WaitFlow(WaitModel.ofHardware(function, false));
  }

  /** Spoils the function. */
  List<Saving> run() {
    flow.run(this);
    JUDGED.forEach(this::putOnTrial);
    parts.forEach(this::keepOnlyUntried);
    Map<MachineInstruction, List<Need>> needs = new HashMap<>();
    for (Need need : MissingWaits.in(function)) {
      needs.computeIfAbsent(need.instruction(), unused -> new ArrayList<>()).add(need);
    }
    List<Saving> savings = new ArrayList<>();
    parts.forEach((instruction, own) -> judge(instruction, own, needs, savings));
    return savings;
  }

  @Override
  public void visit(MachineBlock block) {
    Scoreboard board = flow.board();
    Set<Counter> busy = EnumSet.copyOf(JUDGED);
    busy.removeIf(this::isIdle);
    busyAtStart.put(block, busy);
    for (MachineInstruction at = block.first(); at != null; at = at.next()) {
      WaitForm form = WaitForm.of(at);
      if (form == null) {
        board.prepare(at);
        board.execute(at);
      } else if (!form.isVariable(at)) {
        Wait wait = new Wait();
        form.decode(at, target, wait);
        if (JUDGED.containsAll(form.counters())) {
          parts.put(at, partsOf(at, form, wait));
        }
        board.await(wait);
      }
    }
  }

  private List<Part> partsOf(MachineInstruction instruction, WaitForm form, Wait wait) {
    List<Part> own = new ArrayList<>();
    for (Counter counter : form.counters()) {
      if (wait.get(counter) < counter.max(target)) {
        Part part = new Part(instruction, counter, wait.get(counter));
        part.isFixed = fixtures.has(lifted.offset(instruction));
        part.isIdle = !part.isFixed && isIdle(counter);
        own.add(part);
      }
    }
    return own;
  }

  /**
   * Whether the counter is sure to count nothing. The model takes some flat accesses to go to
   * memory and leaves them out of the LDS count, and takes a callee to finish its stores.
   */
  private boolean isIdle(Counter counter) {
    boolean mayCountFlat =
        counter == Counter.DS
            && target.has(Feature.FLAT_ADDRESS_SPACE)
            && !target.has(Feature.FLAT_GLOBAL_INSTS);
    return flow.board().outstanding(counter) == 0 && !mayCountFlat && !function.frame().hasCalls;
  }

  /** Finds the stretches of a counter's waits, but for those that may order memory. */
  private void putOnTrial(Counter counter) {
    int anywhere = function.info().entryFunction ? MemoryOrder.NOTHING : MemoryOrder.ANYTHING;
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at : block) {
        anywhere |= accessesCounted(at, counter);
      }
    }
    for (MachineBlock block : function.blocks()) {
      boolean isBusy = busyAtStart.getOrDefault(block, JUDGED).contains(counter);
      int inFlight = isBusy ? anywhere : MemoryOrder.NOTHING;
      for (MachineInstruction at : block) {
        inFlight |= accessesCounted(at, counter);
        for (Part part : parts.getOrDefault(at, List.of())) {
          if (part.counter == counter && !part.isIdle) {
            List<MachineInstruction> stretch = part.isFixed ? null : stretch(part);
            part.stretch = stretch == null || mayOrder(inFlight, stretch) ? null : stretch;
            inFlight = part.stretch == null && part.count == 0 ? MemoryOrder.NOTHING : inFlight;
          }
        }
      }
    }
  }

  private static int accessesCounted(MachineInstruction instruction, Counter counter) {
    if (instruction.has(Trait.CALL)) {
      return MemoryOrder.ANYTHING;
    } else if (!mayCount(instruction, counter)) {
      return MemoryOrder.NOTHING;
    }
    // A message, an export or an instruction for a cache is counted too.
    int kinds = MemoryOrder.kindsOf(instruction);
    return MemoryOrder.isFence(instruction) ? MemoryOrder.ANYTHING : kinds;
  }

  private static boolean mayOrder(int inFlight, List<MachineInstruction> stretch) {
    int later = MemoryOrder.NOTHING;
    for (MachineInstruction at : stretch) {
      later |= MemoryOrder.kindsOf(at);
    }
    return MemoryOrder.mayMatter(inFlight, later);
  }

  private @Nullable List<MachineInstruction> stretch(Part part) {
    List<MachineInstruction> stretch = new ArrayList<>();
    for (MachineInstruction at = part.instruction.next(); at != null; at = at.next()) {
      for (Part later : parts.getOrDefault(at, List.of())) {
        if (later.counter == part.counter && !later.isIdle) {
          return later.count <= part.count ? stretch : null;
        }
      }
      if (at.is(Op.S_ENDPGM)) {
        return stretch;
      } else if (MemoryOrder.isFence(at)) {
        return null;
      }
      stretch.add(at);
    }
    return null;
  }

  private void keepOnlyUntried(MachineInstruction instruction, List<Part> own) {
    Wait kept = new Wait();
    for (Part part : own) {
      if (part.stretch == null && !part.isIdle) {
        kept.add(part.counter, part.count);
      }
    }
    WaitForm form = Objects.requireNonNull(WaitForm.of(instruction));
    form.immediate(instruction).setImmediate(form.encode(kept, target));
  }

  private void judge(
      MachineInstruction instruction,
      List<Part> own,
      Map<MachineInstruction, List<Need>> needs,
      List<Saving> into) {
    Wait enough = new Wait();
    boolean isTooStrong = false;
    for (Part part : own) {
      int count =
          part.isIdle
              ? Wait.NONE
              : part.stretch == null ? part.count : needed(part, part.stretch, needs);
      enough.add(part.counter, count);
      isTooStrong |= count > part.count;
    }
    if (isTooStrong) {
      int offset = lifted.offset(instruction);
      into.add(
          enough.isEmpty()
              ? new Saving.Removal(offset)
              : new Saving.WeakerWait(offset, enough, target));
    }
  }

  /** A need counts what was started since the wait, which the wait itself cannot. */
  private static int needed(
      Part part, List<MachineInstruction> stretch, Map<MachineInstruction, List<Need>> needs) {
    int started = 0;
    int needed = Wait.NONE;
    for (MachineInstruction at : stretch) {
      for (Need need : needs.getOrDefault(at, List.of())) {
        if (need.counter() == part.counter) {
          needed = Math.min(needed, Math.max(part.count, need.count() - started));
        }
      }
      started += mayCount(at, part.counter) ? 1 : 0;
    }
    return needed;
  }

  private static boolean mayCount(MachineInstruction instruction, Counter counter) {
    return instruction.has(
        switch (counter) {
          case DS, SCALAR -> Trait.LGKM_CNT;
          case EXPORT -> Trait.EXP_CNT;
          default -> Trait.VM_CNT;
        });
  }
}
