package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import java.util.BitSet;

/**
 * What {@link ScalarReadHazard} knows at one point: the SGPR pairs that a VALU has read, and those
 * of their registers whose last write may not have landed. Registers go by their source codes.
 */
final class PendingSgprs {
  private static final int SALU = DependencyWait.SA_SDST.fields;
  private static final int VALU = DependencyWait.VA_SDST.fields;
  private static final int VALU_VCC = DependencyWait.VA_VCC.fields;
  private static final int FIRST_TTMP = 108;
  private static final int CODES = 124;

  /** A bit for each pair. */
  long watched;

  /** Whether a flat or scratch access may be in flight; such a short wait is not worth a cull. */
  boolean flatInFlight;

  private final BitSet bySalu = new BitSet();
  private final BitSet byValu = new BitSet();

  /** The counters that cover the last write of VCC. */
  private int vcc;

  /** Whether to take every trap temporary for s0, as LLVM does; that only adds waits. */
  private final boolean confusesTtmps;

  PendingSgprs(boolean confusesTtmps) {
    this.confusesTtmps = confusesTtmps;
  }

  /** The source code of a scalar register that the hazard can touch, or -1. */
  private int code(PhysicalRegister register) {
    if (register.file() == RegisterFile.SGPR) {
      return register.index();
    }
    if (register.file() == RegisterFile.TTMP) {
      return confusesTtmps ? 0 : FIRST_TTMP + register.index();
    }
    boolean named = register.file() == RegisterFile.SPECIAL && register.packed() != Register.NONE;
    return named && Register.index(register.packed()) < CODES
        ? Register.index(register.packed())
        : -1;
  }

  /** Takes a read in, and gives the counters that it must wait for, as fields of the wait. */
  int read(PhysicalRegister register, boolean valu) {
    int code = code(register);
    if (!isWatched(code)) {
      watched |= valu && code >= 0 ? 1L << (code / 2) : 0;
      return 0;
    }
    boolean isVcc = Operands.Bank.VCC.has(register);
    // The SALU does wait for the VALU's writes, and then they have all landed.
    if (!valu && !isVcc) {
      byValu.clear();
    } else if (!valu && (vcc & VALU_VCC) != 0) {
      vcc = 0;
    }
    return (anyOf(bySalu, code, register) ? SALU : 0)
        | (valu && anyOf(byValu, code, register) ? VALU : 0)
        | (isVcc ? vcc : 0);
  }

  void write(PhysicalRegister register, boolean valu) {
    int code = code(register);
    if (!isWatched(code)) {
      return;
    }
    if (Operands.Bank.VCC.has(register)) {
      vcc = valu ? VALU_VCC : SALU;
    } else {
      (valu ? byValu : bySalu).set(code, code + register.dwords());
    }
  }

  /** The counters that cover all pending writes. */
  int counters() {
    return vcc | (bySalu.isEmpty() ? 0 : SALU) | (byValu.isEmpty() ? 0 : VALU);
  }

  /** Takes in a wait that has these fields at zero. */
  void drain(int zeroBits) {
    if ((zeroBits & SALU) == SALU) {
      bySalu.clear();
    }
    if ((zeroBits & VALU) == VALU) {
      byValu.clear();
    }
    vcc &= ~zeroBits;
  }

  /** Adds what holds on another path. */
  void merge(PendingSgprs other) {
    watched |= other.watched;
    flatInFlight |= other.flatInFlight;
    bySalu.or(other.bySalu);
    byValu.or(other.byValu);
    vcc |= other.vcc;
  }

  PendingSgprs copy() {
    PendingSgprs copy = new PendingSgprs(confusesTtmps);
    copy.merge(this);
    return copy;
  }

  boolean isSameAs(PendingSgprs other) {
    return watched == other.watched
        && flatInFlight == other.flatInFlight
        && vcc == other.vcc
        && bySalu.equals(other.bySalu)
        && byValu.equals(other.byValu);
  }

  private boolean isWatched(int code) {
    return code >= 0 && (watched >>> (code / 2) & 1) != 0;
  }

  private static boolean anyOf(BitSet pending, int code, PhysicalRegister register) {
    int next = pending.nextSetBit(code);
    return next >= 0 && next < code + register.dwords();
  }
}
