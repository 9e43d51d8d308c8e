package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;

/**
 * The rules that let two instructions issue together: they must read and write different VGPR
 * banks.
 */
final class PairChecks {
  private static final int SEPARATE = -1;

  /** The result, as an index beside those of the three sources. */
  private static final int RESULT = 3;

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
          "a VGPR's bank is its number modulo " + bankCount(x, conflict));
    }
  }

  private static int firstConflict(BoundInstruction x, BoundInstruction y) {
    int resultX = x.instruction.register(Role.VDST);
    int resultY = y.instruction.register(Role.VDST);
    if (x.form().is(Property.LONG)
        ? Register.overlap(resultX, resultY)
        : (resultX ^ resultY) % 2 == 0) {
      return RESULT;
    }
    if (x.form().is(Property.DUAL_MOVE)
        && y.form().is(Property.DUAL_MOVE)
        && x.target.has(Feature.VOPD_MOVE_PORT)) {
      return SEPARATE;
    }
    for (int index = 0; index < 3; index++) {
      int a = x.instruction.register(roleAt(x.form(), index));
      int b = y.instruction.register(roleAt(y.form(), index));
      boolean shared = a == b && mayShareSource(x);
      if (Register.isVector(a)
          && Register.isVector(b)
          && !shared
          && sharesBank(a, b, bankCount(x, index))) {
        return index;
      }
    }
    return SEPARATE;
  }

  /** LLVM 22 lets both halves read one VGPR only on gfx1250; the RDNA4 manual allows it too. */
  private static boolean mayShareSource(BoundInstruction x) {
    return x.parser.strictness.copiesFaults()
        ? x.target.has(Feature.GFX1250_INSTS)
        : x.target.has(Feature.VOPD_SHARED_SOURCE);
  }

  private static int bankCount(BoundInstruction x, int source) {
    return source == 2 && !x.form().is(Property.LONG) ? 2 : 4;
  }

  private static boolean sharesBank(int a, int b, int banks) {
    for (int i = 0; i < Register.dwords(a); i++) {
      for (int k = 0; k < Register.dwords(b); k++) {
        if ((Register.index(a) + i) % banks == (Register.index(b) + k) % banks) {
          return true;
        }
      }
    }
    return false;
  }

  /** What a source port reads: the operands in the order of the text, then any accumulator. */
  private static Role roleAt(Form form, int source) {
    if (source + 1 < form.slotCount()) {
      return form.slot(source + 1).role;
    }
    return source == 2 && form.is(Property.ACCUMULATES) ? Role.VDST : Role.NONE;
  }
}
