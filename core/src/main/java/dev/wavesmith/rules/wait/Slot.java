package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;

/** What can be in flight: a register unit, by its number, or one of these. */
final class Slot {
  /** The latest event of a queue. */
  static final int LATEST = PhysicalRegister.UNITS;

  /** The latest access that counts as both memory and LDS. */
  static final int FLAT = LATEST + 1;

  static final int GDS = LATEST + 2;

  /** An event that must finish before any further instruction. */
  static final int BLOCKING = LATEST + 3;

  /** The latest write to LDS. */
  static final int LDS = LATEST + 4;

  /** The latest write to a part of LDS that no alias scope describes. */
  static final int UNSCOPED_LDS = LATEST + 5;

  /** The latest write to LDS that has an alias scope. */
  static final int SCOPED_LDS = LATEST + 6;

  /** The latest read of LDS. */
  static final int LDS_READ = LATEST + 7;

  /** The first transfer into LDS that the wave has started. */
  static final int FIRST_FILL = LATEST + 8;

  /** The first transfer out of LDS that the wave has started. */
  static final int FIRST_DRAIN = LATEST + 9;

  /** The latest flat access with a result, where it is taken to go to memory. */
  static final int FLAT_RESULT = LATEST + 10;

  static final int SCALAR_STORE = LATEST + 11;

  static final int SCALAR_INVALIDATE = LATEST + 12;

  static final int SCRATCH_STORE = LATEST + 13;

  /** The latest transfer into LDS that started while no other was in flight. */
  static final int LEADING_FILL = LATEST + 14;

  /** A write of EXEC after an earlier one that found VALUs in flight. */
  static final int SECOND_EXEC_WRITE = LATEST + 15;

  /** The latest access that is no atomic, in the queue of translations. */
  static final int PLAIN_ACCESS = LATEST + 16;

  private static final int SOURCES = LATEST + 17;
  private static final int ACCESS_SOURCES = SOURCES + RegisterFile.VGPR.count();

  static final int BITS = 13;

  private Slot() {}

  /** How many slots a queue needs. */
  static int count(boolean withSources) {
    return withSources ? ACCESS_SOURCES + RegisterFile.VGPR.count() : SOURCES;
  }

  /** The latest VALU that reads a VGPR, or the latest access that has its LDS address there. */
  static int source(int vgpr) {
    return SOURCES + vgpr;
  }

  /** In expert mode, the latest access that reads a VGPR, in the queue that shows its end. */
  static int accessSource(int vgpr) {
    return ACCESS_SOURCES + vgpr;
  }
}
