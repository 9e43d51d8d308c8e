package dev.wavesmith.rules.wait;

import dev.wavesmith.rules.Standing;

/** The reasons to wait for a counter. */
public enum WaitRule {
  READ_IN_FLIGHT(
      "read-in-flight",
      Standing.NEEDED,
      "A register is read before the instruction that writes it has finished."),
  OVERWRITE_IN_FLIGHT(
      "overwrite-in-flight",
      Standing.NEEDED,
      "A register is written while an earlier result is on its way and may land on top of it."),
  OVERWRITE_IN_ORDER(
      "overwrite-in-order",
      Standing.CAUTIOUS,
      "A load writes a register that an earlier load is still to write. They return in order."),
  OVERWRITE_SOURCE(
      "overwrite-source",
      Standing.NEEDED,
      "A register is written before an export, a GDS access or a store has read it."),
  READ_BESIDE_PARAMETER_LOAD(
      "read-beside-parameter-load",
      Standing.CAUTIOUS,
      "A register that an export holds is read while a parameter load shares the counter."),
  FLAT_MAY_BE_LDS(
      "flat-may-be-lds",
      Standing.CAUTIOUS,
      "The result of a flat load is touched with no wait for LDS, where its address may point."),
  OVERWRITE_REPLAY_SOURCE(
      "overwrite-replay-source",
      Standing.NEEDED,
      "A source of a memory instruction is written while a page fault may still replay it."),
  EXEC_BEFORE_EXPORT(
      "exec-before-export",
      Standing.NEEDED,
      "EXEC is written before an export or a GDS access, which reads it late, has finished."),
  VCCZ_DURING_SCALAR_LOAD(
      "vccz-during-scalar-load",
      Standing.NEEDED,
      "A branch reads VCCZ while a scalar load, which corrupts it on GFX6 and GFX7, is in flight."),
  CALLEE_ENTRY(
      "callee-entry",
      Standing.NEEDED,
      "A function starts to work while its caller may still be loading the arguments."),
  RETURN_IN_FLIGHT(
      "return-in-flight",
      Standing.NEEDED,
      "A function returns while a register is in flight, which its caller does not expect."),
  RETURN_WHILE_BUSY(
      "return-while-busy",
      Standing.CAUTIOUS,
      "A function returns before an operation without a result has finished."),
  LDS_AFTER_DMA(
      "lds-after-dma",
      Standing.CAUTIOUS,
      "LDS is accessed while a load into LDS, perhaps to the same place, is in flight."),
  LDS_AFTER_UNSCOPED_DMA(
      "lds-after-unscoped-dma",
      Standing.MISSED_BY_LLVM,
      "An access with alias information follows a load into LDS that has none."),
  LDS_WRITE_AT_BARRIER(
      "lds-write-at-barrier",
      Standing.CAUTIOUS,
      "A wave reaches a barrier while its write to LDS is in flight, so others may miss it."),
  BUSY_AT_BARRIER(
      "busy-at-barrier",
      Standing.CAUTIOUS,
      "A wave reaches a barrier with memory in flight, on a GPU that cannot take a fault there."),
  INVALIDATE_DURING_LOAD(
      "invalidate-during-load",
      Standing.CAUTIOUS,
      "A cache is invalidated while a load may still fill it."),
  GEOMETRY_DONE(
      "geometry-done",
      Standing.CAUTIOUS,
      "A geometry shader reports that it is done while its memory accesses are in flight."),
  GDS_ALONE(
      "gds-alone",
      Standing.CAUTIOUS,
      "An ordered count, a wave sync or a GS register access overlaps with other work.");

  private final String label;
  private final Standing standing;
  private final String sentence;

  WaitRule(String label, Standing standing, String sentence) {
    this.label = label;
    this.standing = standing;
    this.sentence = sentence;
  }

  /** The name that reports and suppressions use. */
  public String label() {
    return label;
  }

  public Standing standing() {
    return standing;
  }

  /** Whether the rule matters only when XNACK is on. */
  public boolean needsXnack() {
    return this == OVERWRITE_REPLAY_SOURCE;
  }

  /** What goes wrong, in a kernel author's words. */
  public String sentence() {
    return sentence;
  }
}
