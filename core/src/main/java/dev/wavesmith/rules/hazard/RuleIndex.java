package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the rules that are worth asking at an instruction: those that have its opcode as their
 * second kind, and whose first kind came by within their reach. A set of rules is a word of bits.
 */
final class RuleIndex {
  private static final long LONG_AGO = Long.MIN_VALUE / 2;

  private record Roles(long asFirst, long asSecond) {}

  private final Hazard[] rules;
  private final @Nullable Roles[] rolesByOpcode = new Roles[Opcode.count()];
  private final int[] reach;
  private final int[] clockOf;
  private final long[] lastFirst;

  /** Wait states, VALU instructions, and a clock that stands still for all other rules. */
  private final long[] now = new long[3];

  RuleIndex(List<Hazard> hazards) {
    if (hazards.size() > Long.SIZE) {
      throw new IllegalArgumentException("more rules for one target than bits in a word");
    }
    rules = hazards.toArray(new Hazard[0]);
    reach = new int[rules.length];
    clockOf = new int[rules.length];
    lastFirst = new long[rules.length];
    for (int i = 0; i < rules.length; i++) {
      reach[i] = rules[i].reach(true);
      clockOf[i] = Math.min(rules[i].clock().ordinal(), now.length - 1);
    }
    assumeJustSeen(0);
  }

  Hazard rule(int bit) {
    return rules[bit];
  }

  /** The rules whose first kind occurs in the function. */
  long startedIn(MachineFunction function) {
    long started = 0;
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        started |= roles(at.opcode()).asFirst;
      }
    }
    return started;
  }

  /** Starts afresh, at a point before which any of these rules may have begun. */
  void assumeJustSeen(long started) {
    for (int i = 0; i < rules.length; i++) {
      boolean seen = (started >>> i & 1) != 0 || rules[i].firstKind == Kind.ANY;
      lastFirst[i] = seen ? now[clockOf[i]] : LONG_AGO;
    }
  }

  /** Moves past an instruction, and gives the rules that it may begin. */
  long pass(MachineInstruction instruction) {
    now[0] += Clock.WAIT_STATES.ticks(instruction);
    now[1] += Clock.VALU_INSTRUCTIONS.ticks(instruction);
    long started = roles(instruction.opcode()).asFirst;
    for (long left = started; left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      lastFirst[i] = now[clockOf[i]];
    }
    return started;
  }

  /** The rules that may find something at the next instruction, if it is this one. */
  long candidates(MachineInstruction instruction) {
    long candidates = roles(instruction.opcode()).asSecond;
    for (long left = candidates; left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      if (now[clockOf[i]] - lastFirst[i] >= reach[i]) {
        candidates &= ~(1L << i);
      }
    }
    return candidates;
  }

  private Roles roles(Opcode opcode) {
    Roles roles = rolesByOpcode[opcode.id()];
    if (roles == null) {
      long asFirst = 0;
      long asSecond = 0;
      for (int i = 0; i < rules.length; i++) {
        asFirst |= rules[i].firstKind.has(opcode) ? 1L << i : 0;
        asSecond |= rules[i].secondKind.has(opcode) ? 1L << i : 0;
      }
      roles = new Roles(asFirst, asSecond);
      rolesByOpcode[opcode.id()] = roles;
    }
    return roles;
  }
}
