package dev.wavesmith.fix;

import dev.wavesmith.fix.text.Site;
import dev.wavesmith.fix.text.Splice;
import dev.wavesmith.fix.text.Statement;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that one statement of the source lacks: the most that any of its expansions does. */
final class Repair {
  final Site site;
  final List<Placement> placements = new ArrayList<>();
  final Wait wait = new Wait();

  /** The bits of {@code s_wait_alu} that must be zero. */
  int drained;

  int waitStates;
  int longestNop;
  private final Map<String, Integer> statementsBefore = new LinkedHashMap<>();
  private final Set<String> statementsAfter = new LinkedHashSet<>();
  private final Map<String, Integer> modifiers = new LinkedHashMap<>();
  private boolean swapsFactors;
  private Edit.@Nullable Replace replacement;
  private Edit.@Nullable Split split;

  // What write() made of it.
  final List<Splice> splices = new ArrayList<>();
  int addedBefore;
  int tightened;

  Repair(Site site) {
    this.site = site;
  }

  /** Whether an edit must be made at its very instruction. */
  static boolean isFixedInPlace(Edit edit) {
    return edit instanceof Edit.After
        || edit instanceof Edit.Modifier
        || edit instanceof Edit.SwapFactors
        || edit instanceof Edit.Replace
        || edit instanceof Edit.Split;
  }

  void add(Placement placement, List<Edit> edits) {
    placements.add(placement);
    for (Edit edit : edits) {
      if (edit instanceof Edit.Await await) {
        wait.add(await.counter(), placement.count(await.counter(), await.count()));
      } else if (edit instanceof Edit.Drain drain) {
        drained |= drain.fields();
      } else if (edit instanceof Edit.Pause pause) {
        waitStates = Math.max(waitStates, pause.waitStates());
        longestNop = pause.perNop();
      } else if (edit instanceof Edit.Before before) {
        statementsBefore.merge(before.statement(), Collections.frequency(edits, edit), Math::max);
      } else if (edit instanceof Edit.After after) {
        statementsAfter.add(after.statement());
      } else if (edit instanceof Edit.Replace replace) {
        replacement = replace;
      } else if (edit instanceof Edit.Split halves) {
        split = halves;
      } else if (edit instanceof Edit.Modifier modifier) {
        modifiers.merge(modifier.name(), modifier.value(), Math::min);
      } else if (edit instanceof Edit.SwapFactors) {
        swapsFactors = true;
      }
    }
  }

  int addedAfter() {
    return statementsAfter.size();
  }

  /** The instructions that the new statements come before, in all expansions. */
  List<Item> heads(Layout layout) {
    return layout.copiesOf(placements.get(0).head().site);
  }

  boolean addsCode() {
    return addedBefore + addedAfter() > 0;
  }

  /** Turns what is still lacking into splices. */
  void write(Stage stage) throws Refusal {
    Statement statement = stage.texts.statement(site);
    List<String> lines = linesBefore(stage.program.target());
    if (split != null) {
      List<String> halves = statement.halves();
      if (halves.isEmpty()) {
        throw new Refusal("the halves of the dual instruction are not written out", List.of(this));
      }
      if (wouldChangeMeaning(split, stage.layout())) {
        throw new Refusal("its expansions need their halves in different orders", List.of(this));
      }
      lines.add(halves.get(split.swapsHalves() ? 1 : 0));
      splices.add(statement.replace(halves.get(split.swapsHalves() ? 0 : 1)));
      tightened++;
    } else if (replacement != null) {
      splices.add(statement.replace(replacement.statement()));
      tightened++;
    }
    addedBefore = lines.size();
    if (!lines.isEmpty()) {
      splices.add(statement.insertBefore(lines));
    }
    for (Map.Entry<String, Integer> modifier : modifiers.entrySet()) {
      Splice splice = statement.setField(modifier.getKey(), modifier.getValue());
      if (splice == null) {
        throw new Refusal(modifier.getKey() + " is not written as a number", List.of(this));
      }
      splices.add(splice);
      tightened++;
    }
    if (swapsFactors) {
      List<Splice> swaps = statement.swapFactors();
      if (swaps == null) {
        throw new Refusal("its last source and its modifiers are not written out", List.of(this));
      }
      splices.addAll(swaps);
      tightened++;
    }
    statementsAfter.forEach(line -> splices.add(statement.insertAfter(line)));
  }

  /** Whether in some expansion the half that would go first overwrites a source of the other. */
  private boolean wouldChangeMeaning(Edit.Split order, Layout layout) {
    for (Item copy : layout.copiesOf(site)) {
      Instruction x = layout.decode(copy.code, copy.offset);
      if (x == null || !x.isPair()) {
        return true;
      }
      Instruction earlier = order.swapsHalves() ? x.second() : x;
      Instruction later = order.swapsHalves() ? x : x.second();
      PhysicalRegister result = PhysicalRegister.ofPacked(earlier.register(Role.VDST));
      for (Role role : List.of(Role.SRC0, Role.SRC1, Role.SRC2)) {
        PhysicalRegister source =
            later.kind(role) == Instruction.REGISTER
                ? PhysicalRegister.ofPacked(later.register(role))
                : null;
        if (result != null && source != null && source.overlaps(result)) {
          return true;
        }
      }
    }
    return false;
  }

  private List<String> linesBefore(Target target) {
    List<String> lines = new ArrayList<>();
    Wait rest = new Wait().add(wait);
    for (WaitForm form : WaitForm.covering(wait, target)) {
      lines.add(form.statement(rest, target));
      form.removeFrom(rest);
    }
    if (drained != 0) {
      lines.add(DependencyCounter.statement(DependencyCounter.noWait(target) & ~drained, target));
    }
    statementsBefore.forEach((line, times) -> lines.addAll(Collections.nCopies(times, line)));
    for (int left = waitStates; left > 0; left -= longestNop) {
      lines.add("s_nop " + (Math.min(left, longestNop) - 1));
    }
    return lines;
  }
}
