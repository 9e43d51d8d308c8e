package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_BR;
import static dev.wavesmith.isa.opcode.Op.G_BRCOND;
import static dev.wavesmith.isa.opcode.Op.G_XOR;
import static dev.wavesmith.isa.opcode.Op.SI_LOOP;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.pointer.Registers;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.util.List;

/** Fuses {@code if}, {@code else} and {@code loop} with the branch that tests their result. */
final class ControlFlow {
  private ControlFlow() {}

  static void fuse(Builder b, MachineInstruction call, int opcode) {
    MachineInstruction user = onlyUser(call.reg(0));
    boolean isNegated = isNegation(user);
    MachineInstruction branch = isNegated ? onlyUser(user.reg(0)) : user;
    Unsupported.unless(branch.is(G_BRCOND) && branch.block() == call.block());
    MachineInstruction jump = branch.next();
    Unsupported.unless(jump == null || jump.is(G_BR));
    MachineBlock ifSet = branch.operand(1).block();
    MachineBlock ifClear = jump == null ? call.block().next() : jump.operand(0).block();
    if (ifClear == null) {
      throw new Unsupported();
    }

    // The pseudo branches when the intrinsic's result is false.
    Operand taken = Operand.block(isNegated ? ifSet : ifClear);
    MachineBlock otherwise = isNegated ? ifClear : ifSet;
    Operand source = Builder.use(laneMask(b, call.reg(call.defCount() + 1)));
    b.moveBefore(branch);
    if (opcode == SI_LOOP) {
      b.selected(opcode, source, taken);
    } else {
      b.selected(opcode, Registers.def(laneMask(b, call.reg(1))), source, taken);
    }
    if (jump == null) {
      b.fresh(G_BR, List.of(), Operand.block(otherwise));
    } else {
      jump.operand(0).setBlock(otherwise);
    }
    b.erase(branch);
    if (isNegated) {
      b.eraseWithSources(user);
    }
  }

  private static MachineInstruction onlyUser(VirtualRegister value) {
    MachineInstruction user = Values.onlyUser(value);
    if (user == null) {
      throw new Unsupported();
    }
    return user;
  }

  private static boolean isNegation(MachineInstruction mi) {
    TypedConstant other = mi.is(G_XOR) ? Values.directConstant(mi.reg(2)) : null;
    return other != null && other.longValue() == -1;
  }

  private static VirtualRegister laneMask(Builder b, VirtualRegister value) {
    return Registers.constrain(
        value,
        b.target().isWave32() ? RegisterClasses.SREG_32_XM0_XEXEC : RegisterClasses.SREG_64_XEXEC);
  }
}
