package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.DualPorts;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;

/** Holds two instructions that issue together to the rules of {@link DualPorts}. */
final class PairChecks {
  private static final int SEPARATE = -1;

  /** The result, as an index beside those of the three sources. */
  private static final int RESULT = DualPorts.COUNT;

  private PairChecks() {}

  static boolean hasSeparateBanks(BoundInstruction x, BoundInstruction y) {
    return firstConflict(x, y) == SEPARATE;
  }

  /**
   * Whether a pair that conflicts in the short encoding, and is now bound in the long one, should
   * stay there.
   */
  static boolean prefersLong(BoundInstruction x, BoundInstruction y) {
    int conflict = firstConflict(x, y);
    return conflict == SEPARATE || conflict == RESULT;
  }

  static void check(BoundInstruction x, BoundInstruction y) {
    boolean isLong = x.form().is(Property.LONG);
    if (isLong) {
      VectorChecks.checkNoAbs(x, "ABS not allowed in VOPD3 instructions", false);
      VectorChecks.checkNoAbs(y, "ABS not allowed in VOPD3 instructions", false);
    }
    int conflict = firstConflict(x, y);
    if (conflict == RESULT) {
      throw y.error(
          Role.VDST,
          isLong
              ? "dst registers must be distinct"
              : "one dst register must be even and the other odd",
          null);
    } else if (conflict != SEPARATE) {
      BoundInstruction blamed =
          roleAt(y.form(), conflict) == Role.VDST && roleAt(x.form(), conflict) != Role.VDST
              ? x
              : y;
      throw blamed.error(
          roleAt(blamed.form(), conflict),
          "src" + conflict + " operands must use different VGPR banks",
          "a VGPR's bank is its number modulo " + DualPorts.banksOf(conflict, isLong));
    }
  }

  private static int firstConflict(BoundInstruction x, BoundInstruction y) {
    boolean isLong = x.form().is(Property.LONG);
    if (DualPorts.resultsClash(
        x.instruction.register(Role.VDST), y.instruction.register(Role.VDST), isLong)) {
      return RESULT;
    }
    if (x.form().is(Property.DUAL_MOVE)
        && y.form().is(Property.DUAL_MOVE)
        && DualPorts.movesNeverClash(x.target)) {
      return SEPARATE;
    }
    for (int port = 0; port < DualPorts.COUNT; port++) {
      int a = x.instruction.register(roleAt(x.form(), port));
      int b = y.instruction.register(roleAt(y.form(), port));
      boolean shared =
          a == b && DualPorts.sharesSource(x.target, x.parser.strictness.copiesFaults());
      if (!shared && DualPorts.sourcesClash(a, b, port, isLong)) {
        return port;
      }
    }
    return SEPARATE;
  }

  /** What a source port reads: the operands in the order of the text, then any accumulator. */
  private static Role roleAt(Form form, int source) {
    if (source + 1 < form.slotCount()) {
      return form.slot(source + 1).role;
    }
    return source == 2 && form.is(Property.ACCUMULATES) ? Role.VDST : Role.NONE;
  }
}
