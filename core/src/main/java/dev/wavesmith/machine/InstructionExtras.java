package dev.wavesmith.machine;

import dev.wavesmith.ir.Metadata;
import org.jspecify.annotations.Nullable;

/** The rare annotations that follow an instruction's operands in MIR. */
public final class InstructionExtras {
  /** The label just before the instruction. */
  public @Nullable String preSymbol;

  /** The label just after the instruction. */
  public @Nullable String postSymbol;

  public @Nullable Metadata heapAllocationMarker;
  public @Nullable Metadata pcSections;

  /** The memory model relaxation annotations. */
  public @Nullable Metadata mmra;

  public long cfiType;

  /** The number that debug references use for the instruction, or 0. */
  public long debugNumber;

  InstructionExtras() {}

  InstructionExtras copy() {
    InstructionExtras copy = new InstructionExtras();
    copy.preSymbol = preSymbol;
    copy.postSymbol = postSymbol;
    copy.heapAllocationMarker = heapAllocationMarker;
    copy.pcSections = pcSections;
    copy.mmra = mmra;
    copy.cfiType = cfiType;
    return copy;
  }
}
