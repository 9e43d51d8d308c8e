package dev.wavesmith.passes.late.schedule;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Sets of register units. A null register is in no set and adds nothing. */
final class Units {
  private Units() {}

  static void add(BitSet units, @Nullable PhysicalRegister register) {
    if (register != null) {
      units.set(register.firstUnit(), register.endUnit());
    }
  }

  static boolean any(BitSet units, @Nullable PhysicalRegister register) {
    int first = register == null ? -1 : units.nextSetBit(register.firstUnit());
    return register != null && first >= 0 && first < register.endUnit();
  }

  static BitSet readBy(MachineInstruction instruction) {
    BitSet units = new BitSet();
    for (int i = 0; i < instruction.operandCount() && !instruction.isDebug(); i++) {
      if (instruction.operand(i).readsRegister()) {
        add(units, instruction.operand(i).physical());
      }
    }
    return units;
  }

  static BitSet liveOut(MachineBlock block) {
    BitSet units = new BitSet();
    for (MachineBlock successor : block.successors()) {
      for (MachineBlock.LiveIn liveIn : successor.liveIns()) {
        if (liveIn.laneMask() == -1) {
          add(units, liveIn.register());
          continue;
        }
        for (int i = 0; i < liveIn.register().unitCount(); i++) {
          if ((liveIn.laneMask() & (1L << i)) != 0) {
            units.set(liveIn.register().firstUnit() + i);
          }
        }
      }
    }
    return units;
  }
}
