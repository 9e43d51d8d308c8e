package dev.wavesmith.rules.hazard;

import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Jumps;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * On gfx12, once a VALU has read an SGPR pair, the hardware no longer sees to it that a write of
 * the pair lands before the next read. There is no limit of distance, so this rule is a forward
 * data flow over {@link PendingSgprs}: it runs to a fixed point, then once more to report. A run of
 * {@code ds_nop} makes the hardware forget the pairs; inserting one on purpose is a cull.
 */
public final class ScalarReadHazard {
  /**
   * Where to cull.
   *
   * @param atBoundaries before calls and returns; all functions must then do so
   * @param atMemoryWaits before a wait for all loads, where it costs little
   * @param fewestPairs how many pairs make a cull at a memory wait worth while
   */
  public record Culling(boolean atBoundaries, boolean atMemoryWaits, long fewestPairs) {
    public static final Culling NONE = new Culling(false, false, 0);
  }

  static final Hazard RULE =
      new FlowRule(
          "sgpr-read-after-valu-read",
          Standing.NEEDED,
          "Once a VALU has read an SGPR pair, each later write of it needs a wait for sa_sdst,"
              + " va_sdst or va_vcc before it is read, and before a call or a return.",
          new WaitForWrites());

  private static final Hazard CULL =
      new FlowRule(
          "sgpr-cull",
          Standing.CAUTIOUS,
          "A run of ds_nop makes the hardware forget which SGPRs a VALU has read.",
          new InsertCull());

  private final MachineFunction function;
  private final Culling culling;
  private final boolean compiling;
  private final int cullLength;
  private final FixedPoint<MachineBlock, PendingSgprs> atEntry;
  private final PathSearch paths;

  private ScalarReadHazard(MachineFunction function, Culling culling, boolean compiling) {
    this.function = function;
    this.culling = culling;
    this.compiling = compiling;
    paths = new PathSearch(function);
    cullLength = function.target().isWave32() ? 4 : 8;
    // A wait shrinks the state, so the result depends on the schedule. This one gives llc's.
    atEntry = FixedPoint.depthFirst(Order.ofAll(function));
    atEntry.setAll(() -> new PendingSgprs(compiling));
  }

  /** Hands each finding to the receiver, which may apply its fix at once. */
  public static void scan(MachineFunction function, Culling culling, Consumer<Finding> receiver) {
    scan(function, culling, true, receiver);
  }

  /** Scans finished code. */
  static void check(MachineFunction function, Consumer<Finding> receiver) {
    scan(function, Culling.NONE, false, receiver);
  }

  private static void scan(
      MachineFunction function, Culling culling, boolean compiling, Consumer<Finding> receiver) {
    if (!RULE.isOn(function.target()) || function.blocks().isEmpty()) {
      return;
    }
    ScalarReadHazard flow = new ScalarReadHazard(function, culling, compiling);
    flow.solve();
    for (MachineBlock block : function.blocks()) {
      flow.walk(block, receiver);
    }
  }

  private void solve() {
    if (!function.ir().callingConvention().isEntry() && !culling.atBoundaries) {
      atEntry.require(function.entry()).watched = -1;
    }
    atEntry.run(
        (block, state) -> {
          PendingSgprs atExit = walk(block, null);
          for (MachineBlock successor : block.successors()) {
            flowInto(successor, atExit);
          }
        });
  }

  /** Only joins gather: a new wait can shrink what a block hands to its one successor. */
  private void flowInto(MachineBlock block, PendingSgprs incoming) {
    PendingSgprs before = atEntry.require(block);
    PendingSgprs after = incoming.copy();
    if (block.predecessors().size() > 1 || block == function.entry()) {
      after.merge(before);
    }
    if (!after.isSameAs(before)) {
      atEntry.set(block, after);
    }
  }

  /** Runs through a block as if every finding were cured, and gives the state at its end. */
  private PendingSgprs walk(MachineBlock block, @Nullable Consumer<Finding> receiver) {
    PendingSgprs state = atEntry.require(block).copy();
    int nops = 0;
    for (MachineInstruction at = block.first(); at != null; at = at.next()) {
      if (at.has(Trait.META) || Jumps.isStandIn(at)) {
        continue;
      }
      nops = at.is(Op.DS_NOP) ? nops + 1 : 0;
      state.flatInFlight |= at.has(Trait.FLAT) && !at.has(Trait.GLOBAL);
      if (nops >= cullLength) {
        state.watched = 0;
      } else if (at.has(Trait.SMEM) || (Kind.VMEM.has(at) && !at.has(Trait.FLAT))) {
        state.drain(-1);
      } else if (at.is(Op.S_WAITCNT_DEPCTR)) {
        state.drain(~(int) at.operand(0).immediate());
      } else if (isWorthCulling(at, state)) {
        if (at.is(Op.S_WAIT_LOADCNT) && state.flatInFlight) {
          state.flatInFlight = false;
        } else {
          cull(at, state, receiver);
        }
      } else if (Kind.ALU.has(at)) {
        compute(at, state, receiver);
      }
    }
    return state;
  }

  private boolean isWorthCulling(MachineInstruction at, PendingSgprs state) {
    return culling.atMemoryWaits
        && (at.is(Op.S_WAIT_LOADCNT) || at.is(Op.S_WAIT_SAMPLECNT) || at.is(Op.S_WAIT_BVHCNT))
        && at.operand(0).immediate() == 0
        && Long.bitCount(state.watched) >= culling.fewestPairs;
  }

  private void cull(
      MachineInstruction at, PendingSgprs state, @Nullable Consumer<Finding> receiver) {
    state.watched = 0;
    if (receiver != null) {
      receiver.accept(new Finding(CULL, CULL.standing(), null, at, null, cullLength));
    }
  }

  private void compute(
      MachineInstruction at, PendingSgprs state, @Nullable Consumer<Finding> receiver) {
    boolean valu = at.has(Trait.VALU);
    int counters = 0;
    PhysicalRegister culprit = null;
    if (leavesFunction(at) && !isFollowedJump(at)) {
      counters = state.counters();
      if (culling.atBoundaries && state.watched != 0) {
        cull(at, state, receiver);
      }
    } else {
      for (int i = 0; i < at.operandCount(); i++) {
        PhysicalRegister source = tracked(at, i, Operands.READS);
        int needed = source == null ? 0 : state.read(source, valu);
        culprit = needed != 0 ? source : culprit;
        counters |= needed;
      }
    }
    if (counters != 0) {
      state.drain(counters);
      if (receiver != null) {
        receiver.accept(finding(at, culprit, counters));
      }
    }
    if (at.has(Trait.CALL) && !culling.atBoundaries) {
      state.watched = -1;
    }
    // As LLVM has it, a callee finds its return address landed.
    for (int i = 0; i < at.operandCount() && !Jumps.isFollowedCall(at); i++) {
      PhysicalRegister result = tracked(at, i, Operands.WRITES);
      if (result != null) {
        state.write(result, valu);
      }
    }
  }

  /** Before a jump it is not known whether the other side reads the register. */
  private Finding finding(
      MachineInstruction at, @Nullable PhysicalRegister register, int counters) {
    if (register == null) {
      return new Finding(RULE, Standing.CAUTIOUS, null, at, null, counters);
    }
    Pattern write =
        (state, earlier) ->
            Kind.ALU.has(earlier) && earlier.writes(register) ? Pattern.FOUND : state;
    PathSearch.Match writer = paths.find(write, 0, at, () -> register);
    return new Finding(
        RULE, RULE.standing(), writer == null ? null : writer.first(), at, register, counters);
  }

  /** In finished code, the rule goes on where such a jump leads. */
  private boolean isFollowedJump(MachineInstruction at) {
    return !compiling && !at.has(Trait.CALL) && !at.block().successors().isEmpty();
  }

  private static boolean leavesFunction(MachineInstruction at) {
    return (at.has(Trait.CALL) || at.has(Trait.RETURN) || at.has(Trait.INDIRECT_BRANCH))
        && !at.is(Op.S_ENDPGM)
        && !at.is(Op.S_ENDPGM_SAVED);
  }

  /** A scalar operand that the machine instruction really has, at its first mention. */
  private static @Nullable PhysicalRegister tracked(
      MachineInstruction at, int index, Operands operands) {
    PhysicalRegister register = operands.pick(at, index);
    if (register == null || register.isVector()) {
      return null;
    }
    if (at.operand(index).isImplicit()
        && !(Operands.Bank.VCC.has(register) && impliesVcc(at.opcode()))) {
      return null;
    }
    for (int i = 0; i < index; i++) {
      if (operands.pick(at, i) == register) {
        return null;
      }
    }
    return register;
  }

  private static boolean impliesVcc(Opcode opcode) {
    return opcode.implicitUses().contains(PhysicalRegister.VCC)
        || opcode.implicitDefs().contains(PhysicalRegister.VCC);
  }

  /** A rule that the data flow reports, and that is never asked about a single instruction. */
  private static final class FlowRule extends Hazard {
    FlowRule(String name, Standing standing, String description, Cure cure) {
      super(
          new Heading(
              name,
              Chips.RDNA4,
              standing,
              List.of(Reference.manual("RDNA4", "section 5.7"), Reference.LLVM_22),
              description),
          Kind.VALU,
          Kind.ALU,
          cure);
    }

    @Override
    void find(MachineInstruction second, Search search) {
      throw new IllegalStateException(name() + " needs the whole function");
    }
  }

  /** Tightens a wait that is just before the instruction, or inserts one. */
  private static final class WaitForWrites implements Cure {
    @Override
    public String advice(Finding finding) {
      return new DependencyWait(finding.missing()).advice(finding);
    }

    @Override
    public List<Edit> edits(Finding finding) {
      return new DependencyWait(finding.missing()).edits(finding);
    }

    @Override
    public void apply(Finding finding) {
      DependencyWait wait = new DependencyWait(finding.missing());
      MachineInstruction before = finding.second().previous();
      while (before != null && before.isDebug()) {
        before = before.previous();
      }
      if (before != null && before.is(Op.S_WAITCNT_DEPCTR)) {
        Operand counts = before.operand(0);
        counts.setImmediate(counts.immediate() & wait.immediate(finding.target()));
      } else {
        wait.apply(finding);
      }
    }
  }

  private static final class InsertCull implements Cure {
    @Override
    public String advice(Finding finding) {
      return "insert ds_nop " + finding.missing() + " times before it";
    }

    @Override
    public void apply(Finding finding) {
      for (int i = 0; i < finding.missing(); i++) {
        PlainCure.insert(finding.second(), Op.DS_NOP);
      }
    }
  }
}
