package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.isa.opcode.Op.G_FFREXP;
import static dev.wavesmith.isa.opcode.Op.G_FPEXT;
import static dev.wavesmith.isa.opcode.Op.G_FSQRT;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.ir.Attributes;
import dev.wavesmith.isa.opcode.IntrinsicTrait;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;

/** Whether single-precision denormals can reach an instruction that would flush them. */
final class Denormals {
  private static final String FLUSHED = "preserve-sign";

  private Denormals() {}

  static boolean mayReach(Builder b, VirtualRegister value) {
    return !mode(b.function()).endsWith(FLUSHED) && !isNever(value);
  }

  /**
   * Whether an exponential must be able to give a denormal. llc 22 asks instead whether its
   * argument can be one, and so flushes the powers of halves and of logarithms.
   */
  static boolean mayBeDue(Builder b, VirtualRegister argument) {
    return b.has(NEWER_LOWERINGS) ? !mode(b.function()).startsWith(FLUSHED) : mayReach(b, argument);
  }

  /** Whether the function must work in any mode that its caller has set. */
  static boolean areUpToTheCaller(Builder b) {
    return b.has(NEWER_LOWERINGS) && mode(b.function()).contains("dynamic");
  }

  /** The attributes read "OUTPUT,INPUT", or give one mode for both. */
  private static String mode(MachineFunction function) {
    Attributes attributes = function.ir().attributes();
    String environment = attributes.get("denormal_fpenv");
    if (environment != null) {
      // Releases after LLVM 22 write "ieee, float: preservesign|ieee": the last part is for
      // singles.
      return environment.replaceAll(".*:", "").trim().replace("preservesign", FLUSHED);
    }
    String mode = attributes.get("denormal-fp-math-f32");
    if (mode == null) {
      mode = attributes.get("denormal-fp-math");
    }
    return mode == null ? "ieee" : mode;
  }

  private static boolean isNever(VirtualRegister value) {
    MachineInstruction source = Values.definition(value);
    return source != null
        && switch (source.opcode().id()) {
          case G_INTRINSIC ->
              source.operand(source.defCount()).intrinsic().has(IntrinsicTrait.NO_DENORMAL_RESULT);
          case G_FSQRT -> true;
          case G_FFREXP -> source.reg(0) == value;
          case G_FPEXT -> source.type(1).equals(S16);
          default -> false;
        };
  }
}
