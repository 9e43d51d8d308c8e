package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Objects;

/**
 * From gfx90a on, a 64-bit shift reads its amount as if it were a pair. If the amount is in the
 * last VGPR of an allocation block, the pair may reach past what the wave owns, and the amount is
 * lost.
 */
final class ShiftAmountHazard extends Hazard {
  private static final int BLOCK = 8;
  private static final int VGPRS = 256;

  ShiftAmountHazard() {
    super(
        new Heading(
            "shift-amount-in-last-vgpr",
            Chips.FROM_CDNA2,
            Standing.NEEDED,
            List.of(Reference.LLVM_22, Reference.llvmPullRequest(183839)),
            "A 64-bit shift must not take its amount from the last VGPR that the wave owns. LLVM"
                + " avoids the last of any eight whose successor is unused. After gfx90a this is a warning: only a later change to LLVM asks for it, and gives no reason."),
        Kind.ANY,
        Kind.SHIFT_64,
        new MoveAmount());
  }

  @Override
  void find(MachineInstruction shift, Search search) {
    PhysicalRegister amount = operand(shift, OperandName.SRC0).physical();
    boolean isMissed = !Chips.CDNA2.includes(search.function.target());
    if ((isMissed && !search.thorough)
        || amount == null
        || amount.file() != RegisterFile.VGPR
        || amount.index() % BLOCK != BLOCK - 1) {
      return;
    }
    int next = amount.index() + 1;
    if (next < VGPRS && search.usesAny(RegisterFile.VGPR, next, next + 1)) {
      return;
    }
    boolean ownsMore =
        next < VGPRS
            && (search.usesAny(RegisterFile.VGPR, next, VGPRS)
                || search.usesAny(RegisterFile.AGPR, 0, RegisterFile.AGPR.count()));
    Standing firm = isMissed ? Standing.REPORTED : standing();
    search.report(new Finding(this, ownsMore ? Standing.CAUTIOUS : firm, null, shift, amount, 1));
  }

  private static Operand operand(MachineInstruction shift, OperandName name) {
    return Objects.requireNonNull(shift.operand(name));
  }

  private static PhysicalRegister vgpr(int index, int dwords) {
    return Objects.requireNonNull(PhysicalRegister.of(RegisterFile.VGPR, index, dwords));
  }

  /** Puts the amount into the result, or if the shift works in place, swaps it away and back. */
  private static final class MoveAmount implements Cure {
    @Override
    public String advice(Finding finding) {
      return "keep the shift amount in another VGPR";
    }

    @Override
    public boolean needsChecking() {
      return true;
    }

    @Override
    public void apply(Finding finding) {
      MachineInstruction shift = finding.second();
      Operand amount = operand(shift, OperandName.SRC0);
      PhysicalRegister result = shift.operand(0).requirePhysical();
      if (operand(shift, OperandName.SRC1).physical() == result) {
        swapAround(shift, amount, result);
        return;
      }
      PhysicalRegister low = vgpr(result.index(), 1);
      PlainCure.insert(shift, Op.V_MOV_B32_e32).def(low).add(amount.copy());
      rename(amount, low, Operand.KILL);
    }

    private static void swapAround(
        MachineInstruction shift, Operand amount, PhysicalRegister result) {
      PhysicalRegister last = amount.requirePhysical();
      // An amount that is half of the shifted value takes the other half with it.
      int dwords = result.overlaps(last) ? 2 : 1;
      int spare = 0;
      while (Operands.ALL.overlap(shift, vgpr(spare, dwords)) != null) {
        spare += dwords;
      }
      PlainCure.insert(shift, Op.S_WAITCNT).immediate(0); // a load may be filling the spare
      for (int i = 0; i < dwords; i++) {
        swap(
            PlainCure.insert(shift, Op.V_SWAP_B32),
            vgpr(spare + i, 1),
            vgpr(last.index() - dwords + 1 + i, 1),
            Operand.UNDEF);
      }
      for (int i = dwords - 1; i >= 0; i--) {
        swap(
            InstructionBuilder.after(shift, Opcode.of(Op.V_SWAP_B32)),
            vgpr(last.index() - dwords + 1 + i, 1),
            vgpr(spare + i, 1),
            0);
      }
      rename(amount, vgpr(spare + dwords - 1, 1), Operand.UNDEF);
      if (dwords == 2) {
        rename(shift.operand(0), vgpr(spare, 2), 0);
        rename(operand(shift, OperandName.SRC1), vgpr(spare, 2), Operand.UNDEF);
      }
    }

    private static void swap(
        InstructionBuilder swap, PhysicalRegister a, PhysicalRegister b, int useFlags) {
      swap.def(a).def(b).use(b, useFlags).use(a, useFlags);
    }

    private static void rename(Operand operand, PhysicalRegister register, int flag) {
      operand.setRegister(register);
      operand.setFlag(Operand.KILL | Operand.RENAMABLE, false);
      operand.setFlag(flag, true);
    }
  }
}
