package dev.wavesmith.check;

import dev.wavesmith.check.lift.Code;
import dev.wavesmith.check.lift.Lifted;
import dev.wavesmith.check.lift.Place;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.source.Severity;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the single instructions that a GPU gets wrong, where a compiler's cures do not reach. */
final class ErrataCheck {
  private static final Rule BRANCH =
      new Rule(
          "branch-by-0x3f",
          Severity.ERROR,
          "On gfx10.1 a branch whose distance is 0x3f words goes wrong.",
          List.of(Reference.MESA_ACO, Reference.LLVM_22));
  private static final Rule LONG_NSA =
      new Rule(
          "long-nsa",
          Severity.WARNING,
          "On gfx10.1 an image instruction with more than five scattered addresses is unstable.",
          List.of(Reference.MESA_ACO));
  private static final Rule ADD_PC =
      new Rule(
          "broken-add-pc",
          Severity.WARNING,
          "s_add_pc_i64 does not work on gfx1250.",
          List.of(Reference.llvmPullRequest(175644)));

  static final List<Rule> RULES = List.of(BRANCH, LONG_NSA, ADD_PC);

  private static final int FAULTY_DISTANCE = 0x3f;

  private final Lifted lifted;
  private final Target target;
  private final List<Finding> findings = new ArrayList<>();

  ErrataCheck(Lifted lifted) {
    this.lifted = lifted;
    target = lifted.routine().target();
  }

  List<Finding> run() {
    boolean hasFaultyBranches = target.has(Feature.OFFSET_3F_BUG);
    boolean hasFaultyImages = target.has(Feature.NSA_CLAUSE_BUG);
    boolean hasFaultyJumps =
        target.has(Feature.ADD_PC_BUG) && lifted.function().contents().mayHave(Op.S_ADD_PC_I64);
    if (!hasFaultyBranches && !hasFaultyImages && !hasFaultyJumps) {
      return findings;
    }
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at : block) {
        if (lifted.offset(at) < 0) {
          continue;
        }
        if (hasFaultyBranches && at.has(Trait.BRANCH) && at.has(Trait.SOPP)) {
          checkDistance(at);
        } else if (hasFaultyImages
            && at.has(Trait.MIMG)
            && at.operand(OperandName.VADDR5) != null) {
          report(LONG_NSA, at, "put the addresses into consecutive VGPRs");
        } else if (hasFaultyJumps && at.is(Op.S_ADD_PC_I64)) {
          report(ADD_PC, at, "use s_get_pc_i64, an addition and s_set_pc_i64");
        }
      }
    }
    return findings;
  }

  private void report(Rule rule, MachineInstruction at, String advice) {
    Place place = Objects.requireNonNull(lifted.place(at));
    findings.add(
        new Finding(
            rule, rule.severity(), place, rule.description(), List.of(), advice, List.of()));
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
