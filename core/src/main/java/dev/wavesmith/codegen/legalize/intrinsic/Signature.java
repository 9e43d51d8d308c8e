package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;

/**
 * Checks the operands of a call, which MIR does not tie to the intrinsic's declaration. A signature
 * has a letter for each result, an equals sign, and a letter for each source.
 *
 * <p>{@code i} is an immediate and {@code r} a register of any type. {@code h}, {@code w}, {@code
 * d} and {@code q} are registers of 16, 32, 64 and 128 bits, and {@code a} is a scalar of 16 or 32.
 * {@code t} has the type of the first result.
 */
final class Signature {
  private Signature() {}

  /** A call that does not have the signature is unsupported. */
  static void require(MachineInstruction call, String signature) {
    Unsupported.unless(
        call.explicitOperandCount() == signature.length()
            && call.defCount() == signature.indexOf('='));
    for (int i = 0; i < signature.length(); i++) {
      Unsupported.unless(matches(call, call.operand(i), signature.charAt(i)));
    }
  }

  private static boolean matches(MachineInstruction call, Operand operand, char letter) {
    LowLevelType type = operand.type();
    if (type == null) {
      return letter == '=' || (letter == 'i' && operand.isImmediate());
    }
    return switch (letter) {
      case 'r' -> type.bits() > 0;
      case 'h' -> type.equals(S16);
      case 'w' -> type.bits() == 32 && !type.isVector();
      case 'd' -> type.bits() == 64 && !type.isVector();
      case 'q' -> type.bits() == 128;
      case 'a' -> type.equals(S16) || type.equals(S32);
      case 't' -> type.equals(call.operand(0).type());
      default -> false;
    };
  }
}
