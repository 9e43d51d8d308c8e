package dev.wavesmith.info;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How many instructions of each kind some blocks hold. */
public final class Mix {
  /** Each instruction is of one kind. */
  public enum Kind {
    MATRIX,
    VALU,
    TRANS,
    SALU,
    VMEM,
    LDS,
    SMEM,
    EXPORT,
    BRANCH,
    WAIT,
    NOP,
    OTHER;

    static final List<Kind> ALL = List.of(values());

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    static Kind of(MachineInstruction at) {
      if (WaitForm.of(at) != null) {
        return WAIT;
      } else if (at.is(Op.S_NOP) || at.opcode().operation().equals("V_NOP")) {
        return NOP;
      } else if (at.has(Trait.BRANCH) || at.has(Trait.CALL) || at.has(Trait.RETURN)) {
        return BRANCH;
      } else if (at.has(Trait.DS) || at.has(Trait.LDSDIR)) {
        return LDS;
      } else if (MemoryAccess.isVectorMemory(at)) {
        return VMEM;
      } else if (at.has(Trait.SMEM)) {
        return SMEM;
      } else if (at.has(Trait.EXPORT)) {
        return EXPORT;
      } else if (at.has(Trait.VALU)) {
        return isMatrix(at) ? MATRIX : at.has(Trait.TRANS) ? TRANS : VALU;
      }
      return at.has(Trait.SALU) && !at.has(Trait.SOPP) ? SALU : OTHER;
    }

    /** The moves to and from AGPRs are of the matrix unit too, but multiply nothing. */
    private static boolean isMatrix(MachineInstruction at) {
      return at.has(Trait.WMMA)
          || at.has(Trait.SWMMAC)
          || (at.has(Trait.MAI) && !at.opcode().name().startsWith("V_ACCVGPR"));
    }
  }

  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private int total;

  Mix(List<MachineBlock> blocks) {
    for (MachineBlock block : blocks) {
      for (MachineInstruction instruction : block) {
        counts.merge(Kind.of(instruction), 1, Integer::sum);
        total++;
      }
    }
  }

  public int count(Kind kind) {
    return counts.getOrDefault(kind, 0);
  }

  int total() {
    return total;
  }
}
