package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/**
 * In wave64 on gfx11, forwarding goes wrong for a VALU with two fresh sources if EXEC changed
 * between their writes:
 *
 * <pre>
 * VALU writes a          at most 2 VALUs
 * SALU writes EXEC       from here to the next write
 * VALU writes b          then at most 4 VALUs
 * VALU reads a and b
 * </pre>
 */
final class PartialForwardingHazard extends StaleSourceHazard {
  private static final int MOST_VALUS_AFTER_WRITES = 4;
  private static final int MOST_VALUS_BETWEEN_WRITES = 2;

  // A state holds the VALUs in the current gap, a flag, and a bit for each source written so far.
  private static final int VALUS = 7;
  private static final int EXEC_CHANGED = 8;
  private static final int FIRST_SOURCE = 16;

  PartialForwardingHazard() {
    super(
        new Heading(
            "partial-forwarding",
            Chips.GFX11_WAVE64,
            Standing.NEEDED,
            List.of(Reference.MESA_ACO, Reference.LLVM_22),
            "In wave64, a VALU needs a wait for va_vdst to read two VGPRs that were written just"
                + " before and just after a SALU write of EXEC."),
        Kind.SALU);
  }

  @Override
  int reach(boolean thorough) {
    return MOST_VALUS_AFTER_WRITES + MOST_VALUS_BETWEEN_WRITES + 2;
  }

  @Override
  boolean mayMatch(MachineInstruction second, Search search) {
    return isFresh(PhysicalRegister.EXEC, Kind.SALU, second, search)
        && freshSources(Kind.VALU, second, search) >= 2;
  }

  @Override
  int step(int state, MachineInstruction earlier, MachineInstruction second) {
    if (RdnaHazards.drainsValu(earlier)) {
      return Pattern.SAFE;
    }
    boolean metWrite = state >= FIRST_SOURCE;
    if (!Kind.VALU.has(earlier)) {
      return metWrite && Kind.SALU.has(earlier) && earlier.writes(PhysicalRegister.EXEC)
          ? state | EXEC_CHANGED
          : state;
    }
    int written = sourcesWritten(earlier, second) & ~state;
    if (written != 0 && (state & EXEC_CHANGED) != 0) {
      return Pattern.FOUND;
    }
    if (written != 0 && !metWrite) {
      return written;
    }
    int most = metWrite ? MOST_VALUS_BETWEEN_WRITES : MOST_VALUS_AFTER_WRITES;
    return (state & VALUS) == most ? Pattern.SAFE : (state | written) + 1;
  }

  private static int sourcesWritten(MachineInstruction writer, MachineInstruction reader) {
    int written = 0;
    int bit = FIRST_SOURCE;
    for (int i = 0; i < reader.operandCount(); i++) {
      PhysicalRegister source = VGPR_SOURCES.pick(reader, i);
      if (source != null) {
        written |= writer.writes(source) ? bit : 0;
        bit <<= 1;
      }
    }
    return written;
  }
}
