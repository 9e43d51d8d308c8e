package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a function in layout order. At each instruction it first measures the missing wait
 * states, then hands over the other findings one at a time, so that each rule sees the cures of
 * those before it, and last hands over the greatest lack of wait states.
 */
final class Scan {
  private final Search search;
  private final RuleIndex index;
  private final Consumer<Finding> sink;
  private final long curedByNops;
  private long started;

  Scan(Search search, List<Hazard> rules, Consumer<Finding> sink) {
    this.search = search;
    this.index = new RuleIndex(rules);
    this.sink = sink;
    long bits = 0;
    for (int i = 0; i < rules.size(); i++) {
      bits |= rules.get(i).cure == PlainCure.NOPS ? 1L << i : 0;
    }
    curedByNops = bits;
  }

  void run() {
    started = index.startedIn(search.function);
    for (MachineBlock block : search.function.blocks()) {
      index.assumeJustSeen(started);
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        visit(at);
      }
    }
  }

  private void visit(MachineInstruction instruction) {
    Footprint footprint = new Footprint(instruction);
    long candidates = index.candidates(footprint);
    for (long left = candidates & curedByNops; left != 0; left &= left - 1) {
      index.rule(Long.numberOfTrailingZeros(left)).find(instruction, search);
    }
    Finding tooSoon = takeWorst();
    for (long left = candidates & ~curedByNops; left != 0; left &= left - 1) {
      index.rule(Long.numberOfTrailingZeros(left)).find(instruction, search);
      handOver(takeWorst());
    }
    handOver(tooSoon);
    // A cure may have given the instruction other registers.
    boolean isUnchanged = (candidates & ~curedByNops) == 0;
    started |= index.pass(isUnchanged ? footprint : new Footprint(instruction));
    if (occupiesSlot(instruction)) {
      search.window.add(instruction);
    }
  }

  /** LLVM takes a member of a bundle for the end of a clause even if it gives no code. */
  private boolean occupiesSlot(MachineInstruction instruction) {
    return Clock.takesTime(instruction)
        || (!search.thorough
            && (instruction.isInlineAssembly() || instruction.isBundledWithPrevious()));
  }

  /** Empties the list of findings, and gives the one whose cure mends them all. */
  private @Nullable Finding takeWorst() {
    List<Finding> found = search.found;
    if (found.isEmpty()) {
      return null;
    }
    Finding worst = found.get(0);
    for (Finding finding : found) {
      if (finding.missing() > worst.missing()
          || (finding.missing() == worst.missing() && isFirmer(finding, worst))) {
        worst = finding;
      }
    }
    found.remove(worst);
    worst.setOthers(List.copyOf(found));
    found.clear();
    return worst;
  }

  private static boolean isFirmer(Finding finding, Finding than) {
    return finding.standing().isRequired() && !than.standing().isRequired();
  }

  /** Reports a finding, then takes in whatever the receiver has put before the instruction. */
  private void handOver(@Nullable Finding finding) {
    if (finding == null) {
      return;
    }
    int firstNewId = search.function.instructionIdLimit();
    sink.accept(finding);
    MachineInstruction second = finding.second();
    MachineInstruction inserted = second;
    for (MachineInstruction before = second.previous();
        before != null && before.id() >= firstNewId;
        before = before.previous()) {
      inserted = before;
    }
    for (; inserted != null && inserted != second; inserted = inserted.next()) {
      if (inserted.has(Trait.VALU) && inserted.defCount() > 0) {
        search.paths.forget(inserted.block());
      }
      // LLVM does not ask whether the v_mov before a v_permlane reads its register too soon.
      boolean isChecked = search.thorough || finding.hazard().cure.needsChecking();
      if (isChecked && inserted.has(Trait.VALU)) {
        visit(inserted);
        continue;
      }
      started |= index.pass(new Footprint(inserted));
      if (search.thorough || inserted.is(Op.S_NOP)) {
        search.window.add(inserted);
      }
    }
  }
}
