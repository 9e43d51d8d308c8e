package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code s_waitcnt_depctr}, later {@code s_wait_alu}, that drains some of its counters. */
final class DependencyWait implements Cure {
  static final DependencyWait VM_VSRC = of(DependencyCounter.VM_VSRC);
  static final DependencyWait VA_VDST = of(DependencyCounter.VA_VDST);
  static final DependencyWait VA_SDST = of(DependencyCounter.VA_SDST);
  static final DependencyWait VA_VCC = of(DependencyCounter.VA_VCC);
  static final DependencyWait SA_SDST = of(DependencyCounter.SA_SDST);
  static final DependencyWait EVERYTHING = new DependencyWait(0xffff);

  /** The fields of the immediate that must be zero. */
  final int fields;

  DependencyWait(int fields) {
    this.fields = fields;
  }

  private static DependencyWait of(DependencyCounter counter) {
    return new DependencyWait(counter.field().mask());
  }

  DependencyWait and(DependencyWait other) {
    return new DependencyWait(fields | other.fields);
  }

  /** Whether the instruction is this wait, or a stronger one. */
  boolean isDoneBy(@Nullable MachineInstruction instruction) {
    return instruction != null
        && instruction.is(Op.S_WAITCNT_DEPCTR)
        && (instruction.operand(0).immediate()
                & fields
                & DependencyCounter.noWait(instruction.function().target()))
            == 0;
  }

  int immediate(Target target) {
    return DependencyCounter.noWait(target) & ~fields;
  }

  String text(Target target) {
    return DependencyCounter.statement(immediate(target), target);
  }

  @Override
  public String advice(Finding finding) {
    return "insert " + text(finding.target()) + " before it";
  }

  @Override
  public List<Edit> edits(Finding finding) {
    return List.of(new Edit.Drain(fields));
  }

  @Override
  public void apply(Finding finding) {
    insertBefore(finding.second());
  }

  void insertBefore(MachineInstruction position) {
    finish(PlainCure.insert(position, Op.S_WAITCNT_DEPCTR));
  }

  void insertAfter(MachineInstruction position) {
    finish(InstructionBuilder.after(position, Opcode.of(Op.S_WAITCNT_DEPCTR)));
  }

  private void finish(InstructionBuilder wait) {
    wait.immediate(immediate(wait.instruction().function().target()));
    keepAddressesOnTarget(wait.instruction());
  }

  /** After a bundled {@code s_getpc_b64}, addends hold the distance from it, which has grown. */
  private static void keepAddressesOnTarget(MachineInstruction inserted) {
    MachineInstruction start = inserted.bundleStart();
    MachineInstruction leader = start.is(Op.BUNDLE) ? start.next() : start;
    if (leader == null || !leader.is(Op.S_GETPC_B64)) {
      return;
    }
    for (MachineInstruction later = inserted.next();
        later != null && later.isBundledWithPrevious();
        later = later.next()) {
      for (Operand operand : later.operands()) {
        if (operand.kind() == Operand.Kind.GLOBAL) {
          operand.setOffset(operand.offset() + inserted.opcode().size());
        }
      }
    }
  }
}
