package dev.wavesmith.codegen.legalize.build;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.BitAnalysis;
import dev.wavesmith.machine.build.GenericBuilder;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Dialect;

/**
 * The builder that the legalizer's actions get, which also knows the pass and its work.
 *
 * <p>When an action returns, its instruction is erased if anything was built, unless it was
 * {@linkplain #edit edited} or {@linkplain #settle settled}.
 */
public final class Builder extends GenericBuilder {
  private final Workspace workspace;

  public Builder(Workspace workspace) {
    this(workspace, 0, false);
  }

  private Builder(Workspace workspace, int flags, boolean isVerbatim) {
    super(workspace.editor, flags, isVerbatim);
    this.workspace = workspace;
  }

  @Override
  public Builder verbatim() {
    return new Builder(workspace, flags, true);
  }

  @Override
  public Builder withFlags(int flags) {
    return new Builder(workspace, flags, isVerbatim);
  }

  public boolean has(Dialect.Switch departure) {
    return context().dialect().has(departure);
  }

  /** The optimization level, the flags and the diagnostics. */
  public PassContext context() {
    return workspace.context;
  }

  /** An analysis that looks as far as the optimization level allows. */
  public BitAnalysis bits() {
    return new BitAnalysis(context().optimizationLevel() == 0 ? 2 : 6);
  }

  /** Moves to just before the last phi of a block, given any of its phis. */
  public void moveToLastPhi(MachineInstruction phi) {
    moveBefore(workspace.lastPhi(phi));
  }

  /** Moves past one instruction: at the start of an action, past the action's own. */
  public void stepForward() {
    MachineInstruction position = editor.position();
    if (position != null) {
      moveAfter(position);
    }
  }

  /** Announces that an instruction is changed in place. The rules will see it again. */
  @Override
  public void edit(MachineInstruction instruction) {
    workspace.record(instruction, Workspace.Outcome.EDITED);
  }

  /** Announces that the action's instruction stays and is legal, whatever was changed or built. */
  public void settle(MachineInstruction instruction) {
    workspace.record(instruction, Workspace.Outcome.SETTLED);
  }

  /** Has an instruction looked at again, because it or one of its sources has changed. */
  public void revisit(MachineInstruction instruction) {
    editor.changed(instruction);
  }

  /** The IEEE type of a size. An instruction on numbers of any other size is unsupported. */
  public static IrType floatType(int bits) {
    Unsupported.unless(Types.hasIeee(bits));
    return Types.ieee(bits);
  }

  @Override
  public VirtualRegister floatConstant(Destination result, double value) {
    Unsupported.unless(Types.hasIeee(result.genericType().elementBits()));
    return super.floatConstant(result, value);
  }

  /**
   * An offset address in a register of its own, which is a copy where the block has the sum
   * already.
   */
  public VirtualRegister ownOffsetInObject(VirtualRegister address, long bytes) {
    LowLevelType type = address.genericType();
    return bytes == 0
        ? address
        : offsetInObject(newRegister(type), address, constant(Types.asScalar(type), bytes));
  }
}
