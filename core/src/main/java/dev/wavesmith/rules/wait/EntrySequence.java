package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;

/**
 * How a wave must start on a GPU that counts translations. Its first access to vector memory must
 * stand outside any clause and run whatever EXEC holds, and its first VALU must be a safe one. So a
 * kernel opens with {@code v_nop} and with a write-back or a prefetch, in either order.
 */
public final class EntrySequence {
  private EntrySequence() {}

  public static boolean isNeeded(Target target) {
    return target.has(Feature.WAIT_XCNT);
  }

  /** Whether a kernel that starts with this block lacks the sequence. */
  public static boolean isMissing(MachineBlock start) {
    boolean hasNop = false;
    boolean hasAccess = false;
    for (MachineInstruction at = start.first();
        at != null && !(hasNop && hasAccess);
        at = at.next()) {
      if (at.opcode().operation().equals("V_NOP")) {
        hasNop = true;
      } else if (at.is(Op.GLOBAL_WB) || MemoryAccess.isVectorPrefetch(at)) {
        hasAccess = true;
      } else if (!at.has(Trait.META) && (!at.has(Trait.SALU) || at.is(Op.S_CLAUSE))) {
        break;
      }
    }
    return !hasNop || !hasAccess;
  }
}
