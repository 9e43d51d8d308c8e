package dev.wavesmith.codegen.late;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.ir.Attributes;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.ExportTarget;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Replaces the last pseudos of control flow: an early end of a shader becomes a branch to a block
 * that ends the wave, a return to an epilog a branch to the end of the code, and a chain call a
 * tail call that first sets EXEC. Branches to the next block go.
 */
public final class LowerLateBranches implements FunctionPass {

  public static final PassInfo INFO =
      PassInfo.of("si-late-branch-lowering", LowerLateBranches::new);

  @Override
  public void run(MachineFunction function, PassContext context) {
    List<MachineInstruction> earlyEnds = new ArrayList<>();
    List<MachineInstruction> epilogReturns = new ArrayList<>();
    boolean mayEndEarly = function.contents().mayHave(Op.SI_EARLY_TERMINATE_SCC0);
    for (MachineBlock block : function.blocks()) {
      // All the others are terminators.
      MachineInstruction next = mayEndEarly ? block.first() : block.firstTerminator();
      while (next != null) {
        MachineInstruction instruction = next;
        next = instruction.next();
        switch (instruction.opcode().id()) {
          case Op.S_BRANCH -> {
            if (instruction.operand(0).block() == block.next()) {
              instruction.remove();
            }
          }
          case Op.SI_CS_CHAIN_TC_W32,
              Op.SI_CS_CHAIN_TC_W64,
              Op.SI_CS_CHAIN_TC_W32_DVGPR,
              Op.SI_CS_CHAIN_TC_W64_DVGPR ->
              lowerChainCall(instruction);
          case Op.SI_EARLY_TERMINATE_SCC0 -> earlyEnds.add(instruction);
          case Op.SI_RETURN_TO_EPILOG -> epilogReturns.add(instruction);
          default -> {}
        }
      }
    }
    if (!earlyEnds.isEmpty()) {
      MachineBlock exit = newExit(function);
      for (MachineInstruction end : earlyEnds) {
        // A geometry shader must go on, to send its last message.
        if (function.ir().callingConvention() != CallingConvention.AMDGPU_GS) {
          branchToExit(end, exit);
        }
        end.remove();
      }
    }
    lowerEpilogReturns(function, epilogReturns);
  }

  private static void lowerChainCall(MachineInstruction call) {
    LaneMask lanes = LaneMask.of(call.function().target());
    Operand vgprs = call.operand(OperandName.NUM_VGPRS);
    if (vgprs == null) {
      InstructionBuilder.before(call, lanes.move())
          .def(lanes.exec())
          .add(source(call, OperandName.EXEC));
    } else {
      // If the new allocation fails, the fallback is called.
      InstructionBuilder.before(call, Opcode.of(Op.S_ALLOC_VGPR))
          .add(source(call, OperandName.NUM_VGPRS));
      Operand callee = source(call, OperandName.SRC0);
      callee.setFlag(Operand.DEF, true);
      InstructionBuilder.before(call, Opcode.of(Op.S_CSELECT_B64))
          .add(callee)
          .add(source(call, OperandName.SRC0))
          .add(source(call, OperandName.FALLBACK_CALLEE));
      InstructionBuilder.before(call, lanes.select())
          .def(lanes.exec())
          .add(source(call, OperandName.EXEC))
          .add(source(call, OperandName.FALLBACK_EXEC));
    }
    Opcode tailCall = Opcode.of(Op.SI_TCRETURN_CHAIN);
    for (int i = call.opcode().operandCount() - 1; i >= tailCall.operandCount(); i--) {
      call.removeOperand(i);
    }
    call.setOpcode(tailCall);
  }

  /** A copy without flags, since the register may be used again. */
  private static Operand source(MachineInstruction call, OperandName name) {
    Operand copy = Objects.requireNonNull(call.operand(name)).copy();
    copy.setFlag(copy.flags(), false);
    return copy;
  }

  private static MachineBlock newExit(MachineFunction function) {
    Target target = function.target();
    MachineBlock exit = function.newBlock();
    LaneMask lanes = LaneMask.of(target);
    InstructionBuilder.at(exit, null, lanes.move()).def(lanes.exec()).immediate(0);
    Attributes attributes = function.ir().attributes();
    boolean color = attributes.integer("amdgpu-color-export", 1) != 0;
    boolean depth = attributes.integer("amdgpu-depth-export", 0) != 0;
    // The hardware waits for a pixel shader's last export.
    if (function.ir().callingConvention() == CallingConvention.AMDGPU_PS
        && (color || depth || !target.has(Feature.OPTIONAL_PIXEL_EXPORT))) {
      int destination =
          ExportTarget.NAMES.nameOf(ExportTarget.NULL, target) != null
              ? ExportTarget.NULL
              : color ? ExportTarget.MRT0 : ExportTarget.MRTZ;
      InstructionBuilder export =
          InstructionBuilder.at(exit, null, Opcode.of(Op.EXP_DONE)).immediate(destination);
      for (int channel = 0; channel < 4; channel++) {
        export.use(
            Objects.requireNonNull(PhysicalRegister.of(RegisterFile.VGPR, 0, 1)), Operand.UNDEF);
      }
      export
          .immediate(1)
          .immediate(0)
          .immediate(0); // The mask is valid, and no channel is enabled.
    }
    InstructionBuilder.at(exit, null, Opcode.of(Op.S_ENDPGM)).immediate(0);
    return exit;
  }

  private static void branchToExit(MachineInstruction end, MachineBlock exit) {
    MachineBlock block = end.block();
    InstructionBuilder.before(end, Opcode.of(Op.S_CBRANCH_SCC0)).block(exit);
    MachineInstruction next = end.next();
    if (next != null && !next.has(Trait.TERMINATOR)) {
      BlockSplit.before(end);
    }
    block.addSuccessor(exit);
  }

  /** The driver appends the epilog to the code, so each return must reach the very end. */
  private static void lowerEpilogReturns(
      MachineFunction function, List<MachineInstruction> returns) {
    if (returns.isEmpty()
        || (returns.size() == 1
            && returns.get(0).next() == null
            && returns.get(0).block().next() == null)) {
      return;
    }
    MachineBlock end = function.newBlock();
    for (MachineInstruction instruction : returns) {
      instruction.block().addSuccessor(end);
      InstructionBuilder.before(instruction, Opcode.of(Op.S_BRANCH)).block(end);
      instruction.remove();
    }
  }
}
