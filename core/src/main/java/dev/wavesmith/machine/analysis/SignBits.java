package dev.wavesmith.machine.analysis;

import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_SBYTE;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BUFFER_LOAD_SSHORT;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_SELECT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXTLOAD;
import static dev.wavesmith.isa.opcode.Op.G_SEXT_INREG;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_SUB;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UMAX;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_XOR;

import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;

/** Counts the high bits of a value that are equal, which may be more than its known bits show. */
final class SignBits {
  private SignBits() {}

  static int count(VirtualRegister copy, int depth) {
    VirtualRegister value = BitAnalysis.throughCopies(copy);
    MachineInstruction def = Values.definition(value);
    int width = value.genericType().elementBits();
    if (def != null && def.is(G_CONSTANT)) {
      return width - def.operand(1).constant().signed().bitLength();
    }
    if (def == null || depth <= 0 || def.is(G_ANYEXT)) {
      return 1;
    }
    if (def.is(G_SMIN) || def.is(G_SMAX) || def.is(G_UMIN) || def.is(G_UMAX)) {
      // llc does not ask the known bits of these, which could say more.
      return least(def, 1, depth);
    }
    int fromSources =
        switch (def.opcode().id()) {
          case G_SEXT, G_TRUNC -> count(def.reg(1), depth - 1) + width - def.type(1).elementBits();
          case G_SEXT_INREG, G_ASSERT_SEXT ->
              Math.max(count(def.reg(1), depth - 1), width + 1 - (int) def.operand(2).immediate());
          case G_SEXTLOAD ->
              SourceBits.loadedBits(def) == 0 ? 1 : width + 1 - SourceBits.loadedBits(def);
          case G_AMDGPU_BUFFER_LOAD_SBYTE -> width - 7;
          case G_AMDGPU_BUFFER_LOAD_SSHORT -> width - 15;
          case G_AND, G_OR, G_XOR, G_BUILD_VECTOR, G_CONCAT_VECTORS -> least(def, 1, depth);
          case G_SELECT -> least(def, 2, depth);
          case G_ADD, G_SUB -> least(def, 1, depth) - 1;
          case G_ASHR ->
              Math.min(
                  width,
                  count(def.reg(1), depth - 1)
                      + amount(
                          BitAnalysis.known(def.reg(2), BitAnalysis.ALL, depth - 1).ones(), width));
          case G_SHL ->
              count(def.reg(1), depth - 1)
                  - amount(BitAnalysis.known(def.reg(2), BitAnalysis.ALL, depth - 1).most(), width);
          default -> 1;
        };
    return Math.max(fromSources, BitAnalysis.known(value, BitAnalysis.ALL, depth).signBits());
  }

  private static int amount(BigInteger amount, int width) {
    return amount.min(BigInteger.valueOf(width)).intValue();
  }

  private static int least(MachineInstruction def, int first, int depth) {
    int least = Integer.MAX_VALUE;
    for (int i = first; i < def.operandCount() && least > 1; i++) {
      least = Math.min(least, count(def.reg(i), depth - 1));
    }
    return least;
  }
}
