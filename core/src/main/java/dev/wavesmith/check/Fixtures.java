package dev.wavesmith.check;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** The instructions of a routine that stay as they are, for reasons that no rule sees in it. */
final class Fixtures {
  /** The low bits of its operand count the members of a clause after the first. */
  private static final int CLAUSE_LENGTH = 0x3f;

  private final Lifted lifted;

  /** By the word, counted from the routine's entry. */
  private final BitSet words = new BitSet();

  Fixtures(Lifted lifted) {
    this.lifted = lifted;
    List<MachineInstruction> entered = new ArrayList<>();
    List<MachineInstruction> left = new ArrayList<>();
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at : block) {
        if (lifted.offset(at) < 0) {
          continue;
        }
        keepIfBound(at);
        if (at.has(Trait.CALL) || isEntryOfFunction(at)) {
          entered.add(at);
        }
        if (at.has(Trait.CALL) || at.is(Op.S_SETPC_B64_return)) {
          left.add(at);
        }
      }
    }
    keepBorder(Walks.FORWARDS, entered);
    keepBorder(Walks.BACKWARDS, left);
  }

  boolean has(int offset) {
    return words.get(wordOf(offset));
  }

  private boolean isEntryOfFunction(MachineInstruction at) {
    return !lifted.function().info().entryFunction && lifted.offset(at) == lifted.routine().entry();
  }

  /**
   * A hazard may have its other end in any caller or callee, also in another file. Those that have
   * no distance, and that a wait for a counter ends, are ended by any VALU too.
   */
  private void keepBorder(Walks walk, List<MachineInstruction> border) {
    walk.from(border, Walks.HAZARD_REACH, at -> false).forEach(this::keep);
    walk.from(border, Integer.MAX_VALUE, at -> at.has(Trait.VALU)).forEach(this::keep);
  }

  /** Keeps what the author cannot edit by itself, and what another instruction counts. */
  private void keepIfBound(MachineInstruction at) {
    int offset = lifted.offset(at);
    SourceMap.Statement statement = lifted.routine().code().statementAt(offset);
    if (!lifted.isOnlyCopy(at)
        || lifted.isGuessed(at)
        || (statement != null
            && (statement.kind() != SourceMap.Kind.INSTRUCTION || statement.address() != offset))) {
      keep(at);
    }
    if (at.is(Op.S_CLAUSE)) {
      int members = (int) (at.operand(0).immediate() & CLAUSE_LENGTH) + 1;
      Walks.FORWARDS.from(List.of(at), members, member -> false).forEach(this::keep);
    } else if (at.has(Trait.BRANCH) && lifted.function().target().has(Feature.OFFSET_3F_BUG)) {
      // A no-op there may be what keeps the branch from the distance that goes wrong.
      words.set(wordOf(offset) + 1);
    } else if (convertsToByte(at)) {
      keepBeforeNextConversion(at);
    }
  }

  /** The manuals ask for a gap even where LLVM leaves none, and so no rule does. */
  private void keepBeforeNextConversion(MachineInstruction first) {
    List<MachineInstruction> gap = new ArrayList<>();
    MachineInstruction next = first.next();
    for (; next != null && (next.is(Op.S_NOP) || WaitForm.of(next) != null); next = next.next()) {
      gap.add(next);
    }
    PhysicalRegister result = Objects.requireNonNull(first.operand(0).physical());
    if (next != null && convertsToByte(next) && next.writes(result)) {
      gap.forEach(this::keep);
    }
  }

  private static boolean convertsToByte(MachineInstruction instruction) {
    String operation = instruction.opcode().operation();
    return operation.startsWith("V_CVT_")
        && (operation.endsWith("_FP8_F32") || operation.endsWith("_BF8_F32"));
  }

  private void keep(MachineInstruction instruction) {
    if (lifted.offset(instruction) >= 0) {
      words.set(wordOf(lifted.offset(instruction)));
    }
  }

  private int wordOf(int offset) {
    return (offset - lifted.routine().entry()) / Integer.BYTES;
  }
}
