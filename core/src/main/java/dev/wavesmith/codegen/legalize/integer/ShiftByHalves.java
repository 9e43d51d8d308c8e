package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/** Shifts a wide value as two halves. */
final class ShiftByHalves {
  private final Builder b;
  private final int opcode;
  private final LowLevelType half;
  private final VirtualRegister low;
  private final VirtualRegister high;

  private ShiftByHalves(Builder b, MachineInstruction mi, LowLevelType half) {
    this.b = b;
    this.half = half;
    opcode = mi.opcode().id();
    List<VirtualRegister> halves = Parts.splitEvenly(b, mi.reg(1), half);
    low = halves.get(0);
    high = halves.get(1);
  }

  static void shift(Builder b, MachineInstruction mi) {
    LowLevelType half = LowLevelType.scalar(mi.type(0).bits() / 2);
    int amount = Shifts.constantAmount(mi);
    if (amount < 0) {
      VirtualRegister size = b.constant(S32, half.bits());
      b.merge(mi.reg(0), new ShiftByHalves(b, mi, half).by(mi.reg(2), size));
    } else {
      b.merge(mi.reg(0), new ShiftByHalves(b, mi, half).by(amount));
    }
  }

  private List<VirtualRegister> by(int amount) {
    int size = half.bits();
    if (amount == 0) {
      return List.of(low, high);
    }
    if (amount > 2 * size) {
      return List.of(fill(), fill());
    }
    if (opcode == G_SHL) {
      return amount >= size
          ? List.of(fill(), shift(G_SHL, low, amount - size))
          : List.of(
              shift(G_SHL, low, amount),
              b.or(half, shift(G_SHL, high, amount), shift(G_LSHR, low, size - amount)));
    }
    return amount >= size
        ? List.of(shift(opcode, high, amount - size), fill())
        : List.of(
            b.or(half, shift(G_LSHR, low, amount), shift(G_SHL, high, size - amount)),
            shift(opcode, high, amount));
  }

  /** Computes the result for a short amount and for a long one, and chooses. */
  private List<VirtualRegister> by(VirtualRegister amount, VirtualRegister size) {
    VirtualRegister excess = b.sub(S32, amount, size);
    VirtualRegister lack = b.sub(S32, size, amount);
    VirtualRegister zero = b.constant(S32, 0);
    VirtualRegister isShort = b.compare(Predicate.ULT, S1, amount, size);
    // With no amount, the bits that cross over would be shifted by the whole size.
    VirtualRegister isNone = b.compare(Predicate.EQ, S1, amount, zero);
    boolean left = opcode == G_SHL;
    VirtualRegister giver = left ? low : high;
    VirtualRegister shortGiver = b.op(opcode, half, giver, amount);
    VirtualRegister shortTaker =
        b.or(
            half, b.lshr(half, low, left ? lack : amount), b.shl(half, high, left ? amount : lack));
    VirtualRegister longGiver = fill();
    VirtualRegister longTaker = b.op(opcode, half, giver, excess);
    return left
        ? List.of(
            b.select(half, isShort, shortGiver, longGiver),
            b.select(half, isNone, high, b.select(half, isShort, shortTaker, longTaker)))
        : List.of(
            b.select(half, isNone, low, b.select(half, isShort, shortTaker, longTaker)),
            b.select(half, isShort, shortGiver, longGiver));
  }

  private VirtualRegister shift(int direction, VirtualRegister value, int amount) {
    return amount == 0 ? value : b.op(direction, half, value, b.constant(S32, amount));
  }

  private VirtualRegister fill() {
    return Shifts.fill(b, opcode, high);
  }
}
