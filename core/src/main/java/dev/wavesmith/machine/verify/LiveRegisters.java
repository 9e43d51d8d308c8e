package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.Operand;
import java.util.BitSet;

/**
 * The physical registers that hold a value, in whole or in part.
 *
 * <p>As in LLVM, ending every part of a register one by one does not end the register itself. So
 * beside a bit for each unit there is one for each joint between two units that were set together.
 */
final class LiveRegisters {
  private final BitSet bits = new BitSet();

  void clear() {
    bits.clear();
  }

  void set(PhysicalRegister register, boolean live) {
    bits.set(start(register), end(register), live);
  }

  boolean hasPartOf(PhysicalRegister register) {
    int next = bits.nextSetBit(start(register));
    return next >= 0 && next < end(register);
  }

  /** Ends all that a call with this register mask may change. */
  void clobber(Operand mask) {
    for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
      if (clobbers(mask, bit / 2) || clobbers(mask, (bit + 1) / 2)) {
        bits.clear(bit);
      }
    }
  }

  private static boolean clobbers(Operand mask, int unit) {
    PhysicalRegister register = PhysicalRegister.covering(unit & ~1, 2);
    return register == null || mask.clobbers(register);
  }

  private static int start(PhysicalRegister register) {
    return 2 * register.firstUnit();
  }

  private static int end(PhysicalRegister register) {
    return 2 * (register.firstUnit() + register.unitCount()) - 1;
  }
}
