package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Standing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Lists the waits that a function lacks, and leaves it as it is. After a need that is certain, the
 * scan goes on as if the wait were there, so that one missing wait is reported once.
 */
public final class MissingWaits implements WaitFlow.Visitor {
  private final Target target;
  private final Scoreboard board;
  private final NeedFinder finder;
  private final boolean curesWarnings;
  private final Wait wait = new Wait();
  private final List<List<Need>> byBlock;

  private MissingWaits(MachineFunction function, Scoreboard board, boolean curesWarnings) {
    this.board = board;
    this.curesWarnings = curesWarnings;
    target = function.target();
    finder = new NeedFinder(board);
    byBlock = new ArrayList<>(Collections.nCopies(function.blockNumberLimit(), List.of()));
  }

  /**
   * The unmet needs of a function, in layout order. Nothing is in flight at the start of an entry
   * function; any other must wait for its caller.
   */
  public static List<Need> in(MachineFunction function) {
    return in(WaitModel.ofHardware(function, false));
  }

  public static List<Need> in(WaitModel model) {
    return in(model, false);
  }

  /** The same, and if asked, goes on as if the needs that depend on addresses were met too. */
  public static List<Need> in(WaitModel model, boolean curesWarnings) {
    WaitFlow flow = new WaitFlow(model);
    MissingWaits scan = new MissingWaits(model.function, flow.board(), curesWarnings);
    flow.run(scan);
    List<Need> all = new ArrayList<>();
    for (MachineBlock block : model.function.blocks()) {
      all.addAll(scan.byBlock.get(block.number()));
    }
    return all;
  }

  /**
   * As {@link #in(WaitModel, boolean)}, less the needs on paths that the scalar branches rule out.
   * That takes a few times as long, so it is done only if something is missing.
   */
  public static List<Need> onFeasiblePaths(WaitModel model, boolean curesWarnings) {
    List<Need> all = in(model, curesWarnings);
    boolean isWorthIt = false;
    for (Need need : all) {
      isWorthIt |= need.rule().standing() != Standing.CAUTIOUS;
    }
    if (!isWorthIt || model.function.blocks().size() == 1) {
      return all;
    }
    Scoreboard board = new Scoreboard(model);
    BranchAwareFlow flow = new BranchAwareFlow(board, model.function);
    flow.run(new MissingWaits(model.function, board, curesWarnings)::scan);
    List<Need> feasible = new ArrayList<>();
    for (MachineBlock block : model.function.blocks()) {
      feasible.addAll(flow.needsOf(block));
    }
    return feasible;
  }

  @Override
  public void visit(MachineBlock block) {
    byBlock.set(block.number(), scan(block));
  }

  private List<Need> scan(MachineBlock block) {
    List<Need> found = new ArrayList<>();
    for (MachineInstruction at = block.first(); at != null; at = at.next()) {
      WaitForm form = WaitForm.of(at);
      if (form != null) {
        pass(form, at);
      } else if (!at.has(Trait.META) && !at.is(Op.BUNDLE)) {
        judge(at, found);
      }
    }
    return found;
  }

  private void pass(WaitForm form, MachineInstruction instruction) {
    // With split counters, the old instruction ignores its operand and waits for everything.
    boolean isIdle = form == WaitForm.PACKED && Counter.areSplit(target);
    if (!form.isVariable(instruction)) {
      wait.clear();
      (isIdle ? WaitForm.IDLE : form).decode(instruction, target, wait);
      board.await(wait);
    }
  }

  private void judge(MachineInstruction instruction, List<Need> found) {
    board.prepare(instruction);
    if (instruction.has(Trait.VINTERP)) {
      board.await(Counter.EXPORT, WaitForm.builtInExportWait(instruction));
    } else if (instruction.has(Trait.LDSDIR)) {
      board.await(WaitForm.builtInDependencyWait(instruction));
    }
    List<Need> needs = finder.needsOf(instruction);
    for (int i = 0; i < needs.size(); i++) {
      Need need = needs.get(i);
      if (!board.isMetByHardware(need)) {
        found.add(need);
      }
      Standing standing = need.rule().standing();
      if (standing.isRequired() || (curesWarnings && standing != Standing.CAUTIOUS)) {
        board.await(need.counter(), need.count());
      }
    }
    board.execute(instruction);
  }
}
