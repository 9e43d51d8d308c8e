package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the rules that are worth asking at an instruction: those that have its opcode as their
 * second kind, and whose first kind came by within their reach with a register that it may share. A
 * set of rules is a word of bits.
 */
final class RuleIndex {
  private static final long LONG_AGO = Long.MIN_VALUE / 2;
  private static final int CACHED_OPCODES = 256;

  /** Wait states, VALU instructions, and a clock that stands still for all other rules. */
  private static final int CLOCKS = 3;

  /** The rules in which an opcode can be the first instruction, and the second. */
  @SuppressWarnings("ArrayRecordComponent") // Roles are never compared.
  private record Roles(Opcode opcode, Watch[] asFirst, long started, long ended) {}

  /** What one rule has seen of its first kind. */
  private static final class Watch {
    final Hazard rule;
    final long bit;
    final int reach;
    final int clock;
    final boolean firstWrites;

    // Which of the second's registers matter, and the digest of one that it need not name.
    final long ofNamed;
    final long ofWritten;
    final long implied;

    long lastFirst;

    // The registers of the firsts since a time, and of those in the span of a reach before it.
    long since;
    long newer;
    long older;

    @SuppressWarnings("EnumOrdinal") // The first clocks are those that tick here.
    Watch(Hazard rule, int index) {
      this.rule = rule;
      bit = 1L << index;
      reach = rule.reach(true);
      clock = Math.min(rule.clock().ordinal(), CLOCKS - 1);
      firstWrites = rule.firstOperands().picksOnlyWrites();
      Operands second = rule.secondOperands();
      PhysicalRegister register = second.implied();
      ofWritten = second.picksOperands() ? second.digests() : 0;
      ofNamed = second.picksOnlyWrites() ? 0 : ofWritten;
      implied = register != null ? register.digest() : 0;
    }

    void see(Footprint first, long now) {
      if (now - since >= reach) {
        older = now - lastFirst >= reach ? 0 : newer;
        newer = 0;
        since = now;
      }
      newer |= firstWrites ? first.written : first.named;
      lastFirst = now;
    }

    /** Whether the rule, while in reach, may hold whatever the second names. */
    boolean holdsAlways() {
      return (implied & (newer | older)) != 0 || (ofWritten | implied) == 0;
    }

    boolean mayHold(Footprint second) {
      long registers = (second.named & ofNamed) | (second.written & ofWritten);
      return (registers & (newer | older)) != 0;
    }
  }

  private final Watch[] watches;
  private final @Nullable Roles[] recentRoles = new Roles[CACHED_OPCODES];
  private final long[] now = new long[CLOCKS];

  /** The rules whose last first instruction may still be in reach. */
  private long open;

  // A summary of those, which spares most instructions a look at each: the rules that hold always,
  // and the registers that the others watch for.
  private boolean isSummarized;
  private long always;
  private long watchedNamed;
  private long watchedWritten;

  RuleIndex(List<Hazard> hazards) {
    if (hazards.size() > Long.SIZE) {
      throw new IllegalArgumentException("more rules for one target than bits in a word");
    }
    watches = new Watch[hazards.size()];
    for (int i = 0; i < watches.length; i++) {
      watches[i] = new Watch(hazards.get(i), i);
    }
    assumeJustSeen(0);
  }

  Hazard rule(int bit) {
    return watches[bit].rule;
  }

  /** The rules whose first kind may occur in the function. */
  long startedIn(MachineFunction function) {
    long started = 0;
    for (Opcode opcode : function.contents().opcodes()) {
      started |= roles(opcode).started;
    }
    return started;
  }

  /** Starts afresh, at a point before which any of these rules may have begun. */
  void assumeJustSeen(long started) {
    open = 0;
    isSummarized = false;
    for (Watch watch : watches) {
      boolean seen = (started & watch.bit) != 0 || watch.rule.firstKind == Kind.ANY;
      open |= seen ? watch.bit : 0;
      watch.since = now[watch.clock];
      watch.lastFirst = seen ? watch.since : LONG_AGO;
      watch.newer = 0;
      watch.older = seen ? Footprint.EVERYTHING : 0;
    }
  }

  /** Moves past an instruction, and gives the rules that it may begin. */
  long pass(Footprint first) {
    now[0] += Clock.WAIT_STATES.ticks(first.instruction);
    now[1] += Clock.VALU_INSTRUCTIONS.ticks(first.instruction);
    Roles roles = roles(first.instruction.opcode());
    for (Watch watch : roles.asFirst) {
      watch.see(first, now[watch.clock]);
    }
    open |= roles.started;
    isSummarized = false;
    return roles.started;
  }

  /** The rules that may find something at the next instruction, if it is this one. */
  long candidates(Footprint second) {
    if (!isSummarized) {
      summarize();
    }
    long ended = roles(second.instruction.opcode()).ended;
    long candidates = ended & always;
    if (((second.named & watchedNamed) | (second.written & watchedWritten)) != 0) {
      for (long left = ended & open; left != 0; left &= left - 1) {
        Watch watch = watches[Long.numberOfTrailingZeros(left)];
        candidates |= watch.mayHold(second) ? watch.bit : 0;
      }
    }
    return candidates;
  }

  private void summarize() {
    always = 0;
    watchedNamed = 0;
    watchedWritten = 0;
    for (long left = open; left != 0; left &= left - 1) {
      Watch watch = watches[Long.numberOfTrailingZeros(left)];
      if (now[watch.clock] - watch.lastFirst >= watch.reach) {
        open &= ~watch.bit;
      } else {
        always |= watch.holdsAlways() ? watch.bit : 0;
        watchedNamed |= (watch.newer | watch.older) & watch.ofNamed;
        watchedWritten |= (watch.newer | watch.older) & watch.ofWritten;
      }
    }
    isSummarized = true;
  }

  private Roles roles(Opcode opcode) {
    Roles roles = recentRoles[opcode.id() & (CACHED_OPCODES - 1)];
    return roles != null && roles.opcode == opcode ? roles : findRoles(opcode);
  }

  private Roles findRoles(Opcode opcode) {
    long asFirst = 0;
    long asSecond = 0;
    for (Watch watch : watches) {
      asFirst |= watch.rule.firstKind.includes(opcode) ? watch.bit : 0;
      asSecond |= watch.rule.secondKind.includes(opcode) ? watch.bit : 0;
    }
    Roles roles = new Roles(opcode, watches(asFirst), asFirst, asSecond);
    recentRoles[opcode.id() & (CACHED_OPCODES - 1)] = roles;
    return roles;
  }

  private Watch[] watches(long rules) {
    Watch[] chosen = new Watch[Long.bitCount(rules)];
    int count = 0;
    for (long left = rules; left != 0; left &= left - 1) {
      chosen[count++] = watches[Long.numberOfTrailingZeros(left)];
    }
    return chosen;
  }
}
