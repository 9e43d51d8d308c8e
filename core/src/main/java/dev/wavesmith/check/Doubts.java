package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Severity;
import org.jspecify.annotations.Nullable;

/** What may make a finding less than certain, apart from {@link UnknownWords}. */
final class Doubts {
  private final Lifted lifted;
  private final Target target;

  Doubts(Lifted lifted) {
    this.lifted = lifted;
    target = lifted.routine().target();
  }

  /** Makes a finding about two instructions milder where there is a reason, and gives that. */
  Finding qualify(
      Finding finding,
      MachineInstruction second,
      @Nullable MachineInstruction first,
      @Nullable PhysicalRegister register,
      boolean needsXnack) {
    if (finding.severity() == Severity.NOTE) {
      return finding.milder(Severity.NOTE, "LLVM is cautious here, and the code may well be right");
    } else if (needsXnack && target.xnack() != Target.Setting.ON) {
      return finding.milder(Severity.WARNING, "this matters only if XNACK is on");
    } else if (lifted.isGuessed(second) || (first != null && lifted.isGuessed(first))) {
      return finding.milder(Severity.WARNING, "no path is known to lead here");
    } else if (register != null
        && (lifted.isIndexed(second, register)
            || (first != null && lifted.isIndexed(first, register)))) {
      return finding.milder(Severity.WARNING, "an index may choose another register");
    }
    return finding;
  }
}
