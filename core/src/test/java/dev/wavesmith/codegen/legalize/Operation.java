package dev.wavesmith.codegen.legalize;

import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import java.math.BigInteger;
import java.util.List;

/**
 * An instruction applied to one element of each source.
 *
 * @param name the opcode without {@code G_}, or the intrinsic
 * @param width the size of the first result's element
 */
record Operation(String name, MachineInstruction instruction, int width, List<Bits> sources) {
  /** The results of an operation outside its domain, such as a division by zero. */
  static final List<BigInteger> UNDEFINED = List.of();

  static BigInteger truth(boolean holds) {
    return holds ? BigInteger.ONE : BigInteger.ZERO;
  }

  Bits source(int index) {
    return sources.get(index);
  }

  int immediate() {
    return (int) instruction.operand(instruction.operandCount() - 1).immediate();
  }

  Predicate predicate() {
    return instruction.operand(1).predicate();
  }
}
