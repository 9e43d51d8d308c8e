package dev.wavesmith.rules.hazard;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * On gfx11.5 a shader that exports must run at a raised priority, and drop it for a moment after
 * each run of exports.
 */
final class ExportPriorityHazard extends Hazard {
  private static final int AFTER_EXPORT = 0;
  private static final int NORMAL = 2;
  private static final int HIGHEST = 3;

  ExportPriorityHazard() {
    super(
        new Heading(
            "export-priority",
            Chips.EXPORT_PRIORITY_BUG,
            Standing.NEEDED,
            List.of(Reference.LLVM_22),
            "A graphics shader must run at priority 2 or more, and drop to 0 after each run of"
                + " exports until they are done."),
        Kind.ANY,
        Kind.EXPORT_PRIORITY_OR_END,
        new SetPriorities());
  }

  @Override
  void find(MachineInstruction instruction, Search search) {
    CallingConvention convention = search.function.ir().callingConvention();
    if (convention == CallingConvention.AMDGPU_KERNEL
        || convention == CallingConvention.AMDGPU_CS
        || convention.isChain()) {
      return;
    }
    if (isTooLow(instruction) || lacksRaiseAtEntry(instruction) || lacksDrop(instruction)) {
      Standing standing = instruction.has(Trait.EXPORT) ? standing() : Standing.CAUTIOUS;
      search.report(new Finding(this, standing, null, instruction, null, 1));
    }
  }

  /** The priority that an instruction sets, or -1. */
  private static long priority(@Nullable MachineInstruction instruction) {
    return instruction != null && instruction.is(Op.S_SETPRIO)
        ? instruction.operand(0).immediate()
        : -1;
  }

  private static boolean isExport(@Nullable MachineInstruction instruction) {
    return instruction != null && instruction.has(Trait.EXPORT);
  }

  private static boolean isTooLow(MachineInstruction instruction) {
    long priority = priority(instruction);
    return priority >= 0
        && priority < NORMAL
        && !(priority == AFTER_EXPORT && isExport(instruction.previous()));
  }

  /** A callee leaves the raise to its caller, who must assume that any callee exports. */
  private static boolean lacksRaiseAtEntry(MachineInstruction instruction) {
    MachineFunction function = instruction.function();
    CallingConvention convention = function.ir().callingConvention();
    boolean mustRaise =
        isExport(instruction)
            ? convention != CallingConvention.AMDGPU_GFX
                && convention != CallingConvention.AMDGPU_GFX_WHOLE_WAVE
            : !instruction.is(Op.S_SETPRIO) && function.frame().hasCalls;
    return mustRaise && priority(function.entry().first()) < NORMAL;
  }

  private static boolean lacksDrop(MachineInstruction instruction) {
    MachineInstruction next = instruction.next();
    return isExport(instruction) && !isExport(next) && priority(next) != AFTER_EXPORT;
  }

  private static final class SetPriorities implements Cure {
    @Override
    public String advice(Finding finding) {
      MachineInstruction at = finding.second();
      if (isTooLow(at)) {
        return "make it s_setprio " + raised(at);
      }
      return lacksRaiseAtEntry(at)
          ? "start the shader with s_setprio 2"
          : "follow it with s_setprio 0, s_waitcnt_expcnt null, 0, two s_nop 0 and s_setprio 2";
    }

    @Override
    public void apply(Finding finding) {
      MachineInstruction at = finding.second();
      if (isTooLow(at)) {
        at.operand(0).setImmediate(raised(at));
      }
      if (lacksRaiseAtEntry(at)) {
        MachineBlock entry = at.function().entry();
        InstructionBuilder.at(entry, entry.first(), Opcode.of(Op.S_SETPRIO))
            .immediate(NORMAL)
            .debugLocation(null);
      }
      if (lacksDrop(at)) {
        drop(at);
      }
    }

    private static long raised(MachineInstruction setPriority) {
      return Math.min(priority(setPriority) + NORMAL, HIGHEST);
    }

    private static void drop(MachineInstruction export) {
      MachineInstruction next = export.next();
      boolean goesOn = next == null || !next.is(Op.S_ENDPGM);
      InstructionBuilder last = after(export, Op.S_SETPRIO).immediate(AFTER_EXPORT);
      if (goesOn) {
        last =
            after(last.instruction(), Op.S_WAITCNT_EXPCNT).use(PhysicalRegister.NULL).immediate(0);
      }
      last = after(last.instruction(), Op.S_NOP).immediate(0);
      last = after(last.instruction(), Op.S_NOP).immediate(0);
      if (goesOn) {
        after(last.instruction(), Op.S_SETPRIO).immediate(NORMAL);
      }
    }

    private static InstructionBuilder after(MachineInstruction position, int opcodeId) {
      return InstructionBuilder.after(position, Opcode.of(opcodeId));
    }
  }
}
