package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_FADD;
import static dev.wavesmith.isa.opcode.Op.G_FCANONICALIZE;
import static dev.wavesmith.isa.opcode.Op.G_FCONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FCOS;
import static dev.wavesmith.isa.opcode.Op.G_FDIV;
import static dev.wavesmith.isa.opcode.Op.G_FMA;
import static dev.wavesmith.isa.opcode.Op.G_FMAD;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM_IEEE;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM_IEEE;
import static dev.wavesmith.isa.opcode.Op.G_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_FPEXT;
import static dev.wavesmith.isa.opcode.Op.G_FPTRUNC;
import static dev.wavesmith.isa.opcode.Op.G_FREM;
import static dev.wavesmith.isa.opcode.Op.G_FSIN;
import static dev.wavesmith.isa.opcode.Op.G_FSUB;

import dev.wavesmith.ir.FloatBits;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;

/** Proves from the instructions behind a value that it is no NaN, or no signaling one. */
final class Nans {
  private static final long QUIET_BIT = 1L << 51;

  /** The minima and maxima that one proof may still look through. It keeps the pass linear. */
  private int budget = 64;

  private Nans() {}

  static boolean isNever(VirtualRegister value) {
    return new Nans().excludes(value, false);
  }

  static boolean neverSignals(VirtualRegister value) {
    return new Nans().excludes(value, true);
  }

  private boolean excludes(VirtualRegister value, boolean onlySignaling) {
    MachineInstruction source = Values.definition(value);
    if (source == null || source.has(InstructionFlag.NO_NANS)) {
      return source != null;
    }
    return switch (source.opcode().id()) {
      case G_FCONSTANT -> {
        TypedConstant constant = source.operand(1).constant();
        long bits = FloatBits.toDouble(constant.type(), constant.longValue());
        yield !Double.isNaN(constant.doubleValue()) || (onlySignaling && (bits & QUIET_BIT) != 0);
      }
      case G_BUILD_VECTOR ->
          source.regs(1, source.operandCount()).stream().allMatch(e -> excludes(e, onlySignaling));
      case G_FMINNUM, G_FMAXNUM ->
          budget-- > 0
              && (excludes(source.reg(1), onlySignaling) || excludes(source.reg(2), onlySignaling));
      case G_FMINNUM_IEEE, G_FMAXNUM_IEEE ->
          onlySignaling
              || (budget-- > 0
                  && (wins(source.reg(1), source.reg(2)) || wins(source.reg(2), source.reg(1))));
      case G_FADD,
          G_FSUB,
          G_FMUL,
          G_FDIV,
          G_FREM,
          G_FMA,
          G_FMAD,
          G_FSIN,
          G_FCOS,
          G_FPEXT,
          G_FPTRUNC,
          G_FCANONICALIZE ->
          onlySignaling;
      default -> false;
    };
  }

  private boolean wins(VirtualRegister number, VirtualRegister other) {
    return excludes(number, false) && excludes(other, true);
  }
}
