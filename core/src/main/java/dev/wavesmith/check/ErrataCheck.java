package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Place;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.hazard.Errata;
import dev.wavesmith.rules.hazard.Erratum;
import dev.wavesmith.source.Severity;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the single instructions that a GPU gets wrong, where a compiler's cures do not reach. */
final class ErrataCheck {
  private static final Rule BRANCH =
      new Rule(
          "branch-by-0x3f",
          Severity.ERROR,
          "On gfx10.1 a branch whose distance is 0x3f words goes wrong.",
          List.of(Reference.MESA_ACO, Reference.LLVM_22));

  private static final int FAULTY_DISTANCE = 0x3f;

  private final Lifted lifted;
  private final Target target;
  private final List<Finding> findings = new ArrayList<>();

  ErrataCheck(Lifted lifted) {
    this.lifted = lifted;
    target = lifted.routine().target();
  }

  static List<Rule> rules() {
    return Stream.concat(Stream.of(BRANCH), Errata.ALL.stream().map(Rule::of)).toList();
  }

  List<Finding> run() {
    boolean hasFaultyBranches = target.has(Feature.OFFSET_3F_BUG);
    List<Erratum> errata = Erratum.on(target);
    if (errata.isEmpty() && !hasFaultyBranches) {
      return findings;
    }
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at : block) {
        if (lifted.offset(at) < 0) {
          continue;
        }
        if (hasFaultyBranches && at.has(Trait.BRANCH) && at.has(Trait.SOPP)) {
          checkDistance(at);
        }
        for (Erratum erratum : errata) {
          if (erratum.isFaulty().test(at)) {
            report(erratum, at);
          }
        }
      }
    }
    return findings;
  }

  private void report(Erratum erratum, MachineInstruction at) {
    Rule rule = Rule.of(erratum);
    Place place = Objects.requireNonNull(lifted.place(at));
    Finding finding =
        new Finding(
            rule,
            rule.severity(),
            place,
            rule.description(),
            List.of(),
            erratum.advice(),
            List.of());
    findings.add(new Doubts(lifted).qualify(finding, at, null, null, false));
  }

  /** An assembler pads a branch to a label by itself, but it leaves a number as it is. */
  private void checkDistance(MachineInstruction branch) {
    Place place = Objects.requireNonNull(lifted.place(branch));
    Code code = Objects.requireNonNull(place.code());
    int distance =
        ByteBuffer.wrap(lifted.program().file().data())
            .order(ByteOrder.LITTLE_ENDIAN)
            .getShort((int) code.section().offset() + place.offset());
    SourceMap.Statement next = code.statementAt(place.offset() + place.size());
    boolean wasPadded =
        distance == FAULTY_DISTANCE + 1
            && place.isStatement()
            && next != null
            && next.address() == place.offset();
    if (distance != FAULTY_DISTANCE && !wasPadded) {
      return;
    }
    // Padding just before the destination would take up a new no-op, and leave the distance.
    SourceMap.Statement last = code.statementAt(place.offset() + distance * Integer.BYTES);
    boolean endsInPadding = !wasPadded && last != null && last.kind() == SourceMap.Kind.PADDING;
    Finding finding =
        new Finding(
            BRANCH,
            BRANCH.severity(),
            place,
            "a branch by 0x3f words goes wrong on this GPU",
            List.of(),
            endsInPadding ? "branch by 0x3e, into the padding" : "insert s_nop 0 after it",
            endsInPadding ? List.of() : List.of(new Edit.After("s_nop 0")));
    findings.add(
        wasPadded
            ? finding.milder(Severity.WARNING, "the assembler adds an s_nop that the text lacks")
            : new Doubts(lifted).qualify(finding, branch, null, null, false));
  }
}
