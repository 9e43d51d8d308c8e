package dev.wavesmith.codegen.legalize.pointer;

import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.S_AND_B32;
import static dev.wavesmith.isa.opcode.Op.S_BRANCH;
import static dev.wavesmith.isa.opcode.Op.S_CBRANCH_EXECNZ;
import static dev.wavesmith.isa.opcode.Op.S_ENDPGM;
import static dev.wavesmith.isa.opcode.Op.S_MOV_B32;
import static dev.wavesmith.isa.opcode.Op.S_OR_B32;
import static dev.wavesmith.isa.opcode.Op.S_SENDMSG;
import static dev.wavesmith.isa.opcode.Op.S_SENDMSG_RTN_B32;
import static dev.wavesmith.isa.opcode.Op.S_SETHALT;
import static dev.wavesmith.isa.opcode.Op.S_TRAP;
import static dev.wavesmith.machine.build.Types.CONSTANT_PTR;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.isa.operand.Message;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.machine.VirtualRegister;

/** Stops a wave: through the trap handler where there is one, and otherwise by ending it. */
final class Traps {
  private static final int TRAP = 2;
  private static final int DEBUG_TRAP = 3;
  private static final int DOORBELL_ID_MASK = 0x3ff;
  private static final int QUEUE_WAVE_ABORT = 0x400;
  private static final int FATAL_HALT = 5;

  private Traps() {}

  static void trap(Builder b, MachineInstruction mi) {
    if (!hasHandler(b)) {
      enterOwnBlock(b, mi);
      b.selected(S_ENDPGM, Operand.immediate(0));
    } else if (!b.has(Feature.DOORBELL_ID)) {
      passQueue(b);
    } else if (b.has(Feature.PRIV_ENABLED_TRAP2_NOP_BUG)) {
      simulate(b, enterOwnBlock(b, mi));
    } else {
      b.selected(S_TRAP, Operand.immediate(TRAP));
    }
  }

  static void debugTrap(Builder b, MachineInstruction mi) {
    if (hasHandler(b)) {
      b.selected(S_TRAP, Operand.immediate(DEBUG_TRAP));
    } else {
      b.context().diagnostics().warning(mi.span(), "debugtrap handler not supported");
      b.erase(mi);
    }
  }

  private static boolean hasHandler(Builder b) {
    return b.has(Feature.TRAP_HANDLER) && b.target().triple().isHsa();
  }

  /** Before gfx9 the handler cannot ask which queue it serves. */
  private static void passQueue(Builder b) {
    VirtualRegister queue =
        Inputs.hasQueueInArguments(b)
            ? Inputs.loadHidden(b, S64, Inputs.HIDDEN_QUEUE_PTR)
            : Inputs.read(b, b.newRegister(CONSTANT_PTR), PreloadedValue.QUEUE_PTR);
    PhysicalRegister argument = Registers.named("sgpr0_sgpr1");
    b.selected(COPY, Registers.def(argument), Builder.use(queue));
    b.selected(S_TRAP, Operand.immediate(TRAP)).add(Operand.register(argument, Operand.IMPLICIT));
  }

  /** Goes on building in a block that nothing follows, which is reached if any lane is active. */
  private static MachineBlock enterOwnBlock(Builder b, MachineInstruction mi) {
    MachineBlock block = mi.block();
    if (mi.next() == null && block.successors().isEmpty()) {
      return block;
    }
    if (mi.next() != null) {
      b.splitBlockAfter(mi);
    }
    MachineBlock own = b.function().newBlock();
    b.selected(S_CBRANCH_EXECNZ, Operand.block(own));
    block.addSuccessor(own);
    b.moveTo(own, null);
    return own;
  }

  /** A privileged wave ignores the trap, so it then does the handler's work: signals and halts. */
  private static void simulate(Builder b, MachineBlock block) {
    PhysicalRegister saved = Registers.named("ttmp2");
    b.selected(S_TRAP, Operand.immediate(TRAP));
    VirtualRegister doorbell =
        compute(b, S_SENDMSG_RTN_B32, Operand.immediate(Message.RETURN_DOORBELL));
    b.selected(S_MOV_B32, Registers.def(saved), Operand.register(PhysicalRegister.M0, 0));
    VirtualRegister id =
        compute(b, S_AND_B32, Builder.use(doorbell), Operand.immediate(DOORBELL_ID_MASK));
    VirtualRegister abort =
        compute(b, S_OR_B32, Builder.use(id), Operand.immediate(QUEUE_WAVE_ABORT));
    b.selected(S_MOV_B32, Registers.def(PhysicalRegister.M0), Builder.use(abort));
    b.selected(S_SENDMSG, Operand.immediate(Message.INTERRUPT));
    b.selected(S_MOV_B32, Registers.def(PhysicalRegister.M0), Operand.register(saved, 0));
    MachineBlock halt = b.function().newBlock();
    b.selected(S_BRANCH, Operand.block(halt));
    block.addSuccessor(halt);
    b.moveTo(halt, null);
    b.selected(S_SETHALT, Operand.immediate(FATAL_HALT));
    b.selected(S_BRANCH, Operand.block(halt));
    halt.addSuccessor(halt);
  }

  private static VirtualRegister compute(Builder b, int opcode, Operand... sources) {
    VirtualRegister result =
        Registers.constrain(b.function().newVirtualRegister(""), RegisterClasses.SREG_32);
    b.selected(opcode, sources).insertOperand(0, Registers.def(result));
    return result;
  }
}
