package dev.wavesmith.codegen.late.peephole;

import dev.wavesmith.codegen.late.LaneMask;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A branch on {@code vcc = exec & mask}. If the mask is a constant, the branch depends on EXEC
 * alone or on nothing. If it is a comparison, which is zero in inactive lanes already, the AND
 * goes.
 */
final class VccBranch {
  /** How many instructions before the branch the AND may stand. */
  private static final int REACH = 4;

  private final MachineInstruction branch;
  private final MachineBlock block;
  private final LaneMask lanes;
  private final boolean mended;

  VccBranch(MachineInstruction branch, boolean mended) {
    this.branch = branch;
    this.mended = mended;
    block = branch.block();
    lanes = LaneMask.of(block.function().target());
  }

  void simplify() {
    MachineInstruction and = findAnd();
    if (and == null) {
      return;
    }
    if (and.opcode() == lanes.and() && !isExec(and.operand(1)) && isExec(and.operand(2))) {
      and.insertOperand(1, and.removeOperand(2));
    }
    if (!isExec(and.operand(1))) {
      return;
    }
    Operand mask = and.operand(2);
    PhysicalRegister register = mask.physical();
    if (register == null) {
      if (isAllOrNone(mask)) {
        fold(and, mask.immediate());
      }
      return;
    }
    MachineInstruction writer = and.previousOutsideBundle();
    while (writer != null && !writer.writes(register)) {
      writer = writer.previousOutsideBundle();
    }
    if (writer == null || !defines(writer, register)) {
      return;
    }
    if (and.opcode() == lanes.and() && register == lanes.vcc() && writer.has(Trait.VOPC)) {
      if (!isTouchedBetween(writer, and, lanes.exec(), true)
          && !(mended && (isSccLive(and) || mayRepairVccz(writer, and)))) {
        and.remove();
      }
    } else if (writer.has(Trait.MOVE_IMMEDIATE)
        && isAllOrNone(writer.operand(1))
        // A move to a half of the mask may name the whole as an implicit result.
        && (!mended || writer.operand(0).physical() == register)) {
      long value = writer.operand(1).immediate();
      if (mask.isKill()
          && !(mended && isExec(mask))
          && !isTouchedBetween(writer, and, register, false)) {
        and.replaceOperand(2, Operand.immediate(value));
        writer.remove();
      }
      if (isExec(mask)) {
        dropAnd(and, value);
        if (branch.is(Op.S_CBRANCH_VCCNZ) == ((masked(and, value) & value) != 0)) {
          retarget(Op.S_BRANCH);
        } else {
          branch.remove();
        }
      } else {
        fold(and, value);
      }
    }
  }

  private @Nullable MachineInstruction findAnd() {
    MachineInstruction at = branch.previousOutsideBundle();
    for (int i = 0; i < REACH && at != null && !at.writes(lanes.exec()); i++) {
      if (at.writes(lanes.vcc())) {
        return at.opcode() == lanes.and() || at.opcode() == lanes.andNot() ? at : null;
      }
      at = at.previousOutsideBundle();
    }
    return null;
  }

  private static boolean isSccLive(MachineInstruction and) {
    return !and.operand(and.explicitOperandCount()).isDead();
  }

  /** A scalar load that finishes after the comparison can corrupt VCCZ, which the AND sets anew. */
  private boolean mayRepairVccz(MachineInstruction comparison, MachineInstruction and) {
    if (!block.function().target().has(Feature.SCALAR_LOAD_VCCZ_BUG)) {
      return false;
    }
    for (MachineInstruction at = comparison; at != null && at != and; at = at.next()) {
      if (WaitForm.of(at) != null) {
        return true;
      }
    }
    return false;
  }

  private long masked(MachineInstruction and, long constant) {
    return and.opcode() == lanes.andNot() ? ~constant : constant;
  }

  private void fold(MachineInstruction and, long constant) {
    dropAnd(and, constant);
    boolean onZero = branch.is(Op.S_CBRANCH_VCCZ);
    if (masked(and, constant) == 0) {
      decide(onZero);
    } else {
      retarget(onZero ? Op.S_CBRANCH_EXECZ : Op.S_CBRANCH_EXECNZ);
    }
  }

  /** Removes the AND if nothing needs its SCC, and leaves a move if VCC lives on. */
  private void dropAnd(MachineInstruction and, long constant) {
    if (isSccLive(and) || isTouchedBetween(and, branch, lanes.vcc(), false)) {
      return;
    }
    if (!branch.operand(1).isKill()) {
      InstructionBuilder.before(and, lanes.move())
          .def(lanes.vcc())
          .add(
              masked(and, constant) == 0
                  ? Operand.immediate(0)
                  : Operand.register(lanes.exec(), 0));
    }
    and.remove();
  }

  private void decide(boolean isTaken) {
    MachineBlock destination = branch.operand(0).block();
    if (!isTaken) {
      removeEdge(destination);
      branch.remove();
      return;
    }
    for (MachineInstruction later = branch.next();
        later != null && later.has(Trait.BRANCH);
        later = branch.next()) {
      later.remove();
    }
    for (MachineBlock other : List.copyOf(block.successors())) {
      if (other != destination) {
        removeEdge(other);
      }
    }
    retarget(Op.S_BRANCH);
  }

  private void removeEdge(MachineBlock successor) {
    if (block.successors().contains(successor)) {
      block.removeSuccessor(successor);
    }
  }

  private void retarget(int opcode) {
    branch.setOpcode(Opcode.of(opcode));
    branch.removeOperand(1);
    for (PhysicalRegister register : branch.opcode().implicitUses()) {
      branch.add(Operand.register(register, Operand.IMPLICIT));
    }
  }

  private boolean isExec(Operand operand) {
    return operand.physical() == lanes.exec();
  }

  private static boolean isAllOrNone(Operand operand) {
    return operand.isImmediate() && (operand.immediate() == 0 || operand.immediate() == -1);
  }

  private static boolean defines(MachineInstruction instruction, PhysicalRegister register) {
    for (Operand operand : instruction.operands()) {
      PhysicalRegister written = operand.physical();
      if (written != null && operand.isDef() && written.contains(register)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isTouchedBetween(
      MachineInstruction first,
      MachineInstruction last,
      PhysicalRegister register,
      boolean byWrite) {
    for (MachineInstruction at = first.next(); at != null && at != last; at = at.next()) {
      if (byWrite ? at.writes(register) : at.reads(register)) {
        return true;
      }
    }
    return false;
  }
}
