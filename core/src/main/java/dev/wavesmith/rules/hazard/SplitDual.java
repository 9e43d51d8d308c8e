package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.source.InputError;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cure that turns a dual instruction into its two halves, one after the other. */
final class SplitDual implements Cure {
  static final Cure CURE = new SplitDual();

  private static final String PREFIX = "V_DUAL_";
  private static final String JOINT = "_X_";

  private SplitDual() {}

  /** Reports a dual instruction. One that cannot be split is refused when compiling. */
  static void report(Hazard rule, Standing standing, MachineInstruction dual, Search search) {
    if (isCircular(dual) && !search.trustsGuards) {
      throw new InputError(dual.span(), "cannot cure " + rule + ": the halves swap registers");
    }
    search.report(new Finding(rule, standing, null, dual, null, 1));
  }

  /** Whether each half overwrites a source of the other, so that neither can go first. */
  static boolean isCircular(MachineInstruction dual) {
    return yReadsResultOfX(dual) && reads(dual, "_X", dual.operand(1));
  }

  static boolean yReadsResultOfX(MachineInstruction dual) {
    return reads(dual, "_Y", dual.operand(0));
  }

  private static boolean reads(MachineInstruction dual, String half, Operand result) {
    for (int i = 2; i < dual.opcode().operandCount(); i++) {
      PhysicalRegister source = dual.operand(i).physical();
      if (source != null
          && source.overlaps(result.requirePhysical())
          && Operands.nameAt(dual, i).name().endsWith(half)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String advice(Finding finding) {
    MachineInstruction dual = finding.second();
    return isCircular(dual)
        ? "give one half another register for its result"
        : "write its halves as two instructions"
            + (yReadsResultOfX(dual) ? ", the second first" : "");
  }

  @Override
  public List<Edit> edits(Finding finding) {
    MachineInstruction dual = finding.second();
    return isCircular(dual) ? List.of() : List.of(new Edit.Split(yReadsResultOfX(dual)));
  }

  @Override
  public boolean needsChecking() {
    return true;
  }

  /** The instruction itself becomes the later half, so that a scan goes on from it. */
  @Override
  public void apply(Finding finding) {
    MachineInstruction dual = finding.second();
    if (isCircular(dual)) {
      return;
    }
    boolean swaps = yReadsResultOfX(dual);
    writeHalf(dual, !swaps);
    MachineInstruction later = writeHalf(dual, swaps);
    while (dual.operandCount() > 0) {
      dual.removeOperand(dual.operandCount() - 1);
    }
    dual.setOpcode(later.opcode());
    for (Operand operand : later.operands()) {
      dual.add(operand.copy());
    }
    later.remove();
  }

  private static MachineInstruction writeHalf(MachineInstruction dual, boolean isX) {
    Opcode opcode = opcodeOfHalf(dual, isX);
    InstructionBuilder half = InstructionBuilder.before(dual, opcode).flags(dual.flags());
    for (int i = 0; i < opcode.operandCount(); i++) {
      Operand operand = operandOfHalf(dual, opcode.operand(i).name(), isX);
      Operand copy = operand == null ? Operand.immediate(0) : operand.copy();
      if (copy.isRegister()) {
        copy.setFlag(Operand.KILL, false); // The other half may come later, and read it too.
      }
      half.add(copy);
    }
    return half.instruction();
  }

  /**
   * The name of a pair is {@code V_DUAL_<X>_X_<Y>}, then {@code _e96} if it is long, then a GPU.
   */
  private static Opcode opcodeOfHalf(MachineInstruction dual, boolean isX) {
    String pair = dual.opcode().name();
    int joint = pair.indexOf(JOINT);
    boolean isLong = dual.has(Trait.VOPD3);
    String name =
        isX
            ? pair.substring(PREFIX.length(), joint)
            : pair.substring(joint + JOINT.length(), pair.lastIndexOf(isLong ? "_e96" : "_gfx"));
    if (isLong) {
      name = name.replace("_e32", "_e64").replace("BITOP2", "BITOP3");
    }
    Opcode opcode = Opcode.named("V_" + name);
    return Objects.requireNonNull(opcode, name);
  }

  private static @Nullable Operand operandOfHalf(
      MachineInstruction dual, OperandName name, boolean isX) {
    return switch (name) {
      case VDST -> dual.operand(isX ? 0 : 1);
      case SRC0 -> dual.operand(isX ? OperandName.SRC0_X : OperandName.SRC0_Y);
      case SRC1 -> dual.operand(isX ? OperandName.SRC1_X : OperandName.SRC1_Y);
      case SRC2 -> dual.operand(isX ? OperandName.SRC2_X : OperandName.SRC2_Y);
      case SRC0_MODS -> dual.operand(isX ? OperandName.SRC0_X_MODS : OperandName.SRC0_Y_MODS);
      case SRC1_MODS -> dual.operand(isX ? OperandName.SRC1_X_MODS : OperandName.SRC1_Y_MODS);
      case SRC2_MODS -> dual.operand(isX ? OperandName.SRC2_X_MODS : OperandName.SRC2_Y_MODS);
      case IMM ->
          dual.operand(isX && dual.operand(OperandName.IMM_X) != null ? OperandName.IMM_X : name);
      case BITOP3 -> dual.operand(name);
      default -> null;
    };
  }
}
