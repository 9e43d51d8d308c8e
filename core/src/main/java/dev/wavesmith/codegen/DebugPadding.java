package dev.wavesmith.codegen;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;

/**
 * Surrounds a pass with made-up debug values, one for each result, which shows whether debug
 * instructions change the code that it makes.
 */
final class DebugPadding {
  static final PassFlag<Boolean> ENABLE =
      PassFlag.ofSwitch(
          "debugify-and-strip-all-safe",
          false,
          "Add debug values before each pass, and remove them after it");

  private DebugPadding() {}

  /** Code that has debug information of its own is left as it is. */
  static void runPadded(FunctionPass pass, MachineFunction function, PassContext context) {
    if (!function.module().ir().namedMetadata("llvm.dbg.cu").isEmpty()) {
      pass.run(function, context);
      return;
    }
    for (MachineBlock block : function.blocks()) {
      MachineInstruction end = block.firstTerminator();
      for (MachineInstruction at = block.firstNonPhi(); at != null && at != end; ) {
        MachineInstruction next = at.nextOutsideBundle();
        for (int i = 0; i < Math.max(at.defCount(), 1); i++) {
          InstructionBuilder.at(block, next, Opcode.of(Op.DBG_VALUE))
              .add(i < at.defCount() ? useOf(at.operand(i)) : Operand.immediate(at.id()))
              .add(Operand.noRegister(0));
        }
        at = next;
      }
    }
    pass.run(function, context);
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        if (instruction.isDebug()) {
          instruction.remove();
        }
      }
    }
  }

  private static Operand useOf(Operand result) {
    Operand use = result.copy();
    use.setFlag(result.flags(), false);
    return use;
  }
}
