package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.DualPorts;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;

/** Holds two instructions that issue together to the rules of {@link DualPorts}. */
final class PairChecks {
  private PairChecks() {}

  static boolean hasSeparateBanks(BoundInstruction x, BoundInstruction y) {
    return firstConflict(x, y) == DualPorts.NO_CLASH;
  }

  /**
   * Whether a pair that conflicts in the short encoding, and is now bound in the long one, should
   * stay there.
   */
  static boolean prefersLong(BoundInstruction x, BoundInstruction y) {
    int conflict = firstConflict(x, y);
    return conflict == DualPorts.NO_CLASH || conflict == DualPorts.RESULT;
  }

  static void check(BoundInstruction x, BoundInstruction y) {
    boolean isLong = x.form().is(Property.LONG);
    if (isLong) {
      VectorChecks.checkNoAbs(x, "ABS not allowed in VOPD3 instructions", false);
      VectorChecks.checkNoAbs(y, "ABS not allowed in VOPD3 instructions", false);
    }
    int conflict = firstConflict(x, y);
    if (conflict == DualPorts.RESULT) {
      throw y.error(
          Role.VDST,
          isLong
              ? "dst registers must be distinct"
              : "one dst register must be even and the other odd",
          null);
    } else if (conflict != DualPorts.NO_CLASH) {
      BoundInstruction blamed =
          DualPorts.roleAt(y.form(), conflict) == Role.VDST
                  && DualPorts.roleAt(x.form(), conflict) != Role.VDST
              ? x
              : y;
      throw blamed.error(
          DualPorts.roleAt(blamed.form(), conflict),
          "src" + conflict + " operands must use different VGPR banks",
          "a VGPR's bank is its number modulo " + DualPorts.banksOf(conflict, isLong));
    }
  }

  private static int firstConflict(BoundInstruction x, BoundInstruction y) {
    return DualPorts.firstClash(
        x.instruction, y.instruction, x.target, x.parser.strictness.copiesFaults());
  }
}
