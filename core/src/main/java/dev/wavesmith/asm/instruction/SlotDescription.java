package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Says in words what a slot takes, for hints. */
final class SlotDescription {
  private SlotDescription() {}

  static String of(Slot slot, Target target) {
    return switch (slot.syntax) {
      case OPERAND -> ofSource(slot, target);
      case VCC -> target.waveSize() == 32 ? "vcc_lo, in wave32" : "vcc, in wave64";
      case LITERAL -> "a " + slot.type.bits + "-bit constant";
      case IMM16, HEX16, VERSION, WAIT_EVENT -> "a 16-bit integer";
      case UNSIGNED16 -> "an integer from 0 to 65535";
      case BRANCH -> "a label";
      case SMRD_OFFSET -> "an SGPR or an offset from 0 to 255";
      case SMRD_LITERAL, SMEM_OFFSET -> "an SGPR or an offset";
      case SMEM_NUMBER -> "an integer";
      case CPOL, SCALAR_CPOL -> "a cache policy";
      case EXPORT_TARGET -> "an export target, such as mrt0";
      case EXPORT_SOURCE -> "a VGPR or off";
      case DPP_CTRL, DPP8 -> "a DPP control";
      default ->
          slot.syntax.spelling.isEmpty()
              ? "the " + slot.syntax.name().toLowerCase(Locale.ROOT) + " operand"
              : slot.syntax.spelling;
    };
  }

  private static String ofSource(Slot slot, Target target) {
    if (slot.allows(Allowance.ONLY_M0)) {
      return "m0";
    }
    int dwords = slot.dwords(target);
    List<String> choices = new ArrayList<>();
    if (slot.allows(Allowance.VGPR)) {
      choices.add(
          slot.allows(Allowance.HALF) ? "half a VGPR" : registers(slot, dwords, "a", "VGPR"));
    }
    if (slot.takesAgprs(target)) {
      choices.add(registers(slot, dwords, "an", "AGPR"));
    }
    if (slot.allows(Allowance.SCALAR)) {
      choices.add(
          registers(slot, dwords, "an", "SGPR")
              + (slot.allows(Allowance.LANE_MASK)
                  ? " (a wave" + target.waveSize() + " lane mask)"
                  : ""));
    }
    if (slot.allows(Allowance.INLINE)) {
      choices.add(
          slot.allows(Allowance.LITERAL)
              ? "a " + Math.min(32, slot.type.bits) + "-bit constant"
              : "an inline constant");
    }
    return String.join(" or ", choices);
  }

  private static String registers(Slot slot, int dwords, String article, String kind) {
    return slot.hasVariableWidth()
        ? "a run of " + kind + "s"
        : dwords == 1 ? article + " " + kind : dwords + " " + kind + "s";
  }

  static String alignmentRule(int register, Target target) {
    return "a "
        + 32 * Register.dwords(register)
        + "-bit "
        + (Register.file(register) == Register.VGPR ? "VGPR" : "AGPR")
        + " operand must start at an even register on "
        + target.gpu().llvmName()
        + "; use "
        + RegisterNames.of(register - 1);
  }

  /** The remedy for a wave64 lane mask on a GPU that defaults to wave32. */
  static @Nullable String otherWaveSize(Slot slot, ParsedOperand operand, Target target) {
    int register = operand.register();
    boolean isWideMask =
        (slot.syntax == Syntax.VCC || slot.allows(Allowance.LANE_MASK))
            && register != Register.NONE
            && !Register.isVector(register)
            && Register.dwords(register) == 2;
    return isWideMask && target.isWave32() ? "wave64 code needs -mattr=+wavefrontsize64" : null;
  }

  /** The rule that a register of the right kind and width breaks, if there is one. */
  static @Nullable String brokenRule(Slot slot, ParsedOperand operand, Target target) {
    int register = operand.register();
    int dwords = Register.dwords(register);
    int index = Register.index(register);
    if (slot.syntax != Syntax.OPERAND || register == Register.NONE) {
      return null;
    } else if (slot.takes(register, target)) {
      return "this operand takes no such modifier";
    } else if (Register.isVector(register)
        && dwords > 1
        && index % 2 != 0
        && slot.takes(register - 1, target)) {
      return alignmentRule(register, target);
    } else if (Register.isVector(register) && index > 127 && slot.allows(Allowance.LOW128)) {
      return "the 32-bit encoding reaches only v0 to v127 for 16-bit operands; use the _e64 form";
    }
    return null;
  }
}
