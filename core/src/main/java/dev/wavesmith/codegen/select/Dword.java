package dev.wavesmith.codegen.select;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One 32-bit part of a virtual register in SSA code.
 *
 * @param index which part, counted from the low end
 */
record Dword(VirtualRegister register, int index) {
  private static final int BITS = 32;

  /** A part of what an operand reads, or null if that is not a defined virtual register's. */
  static @Nullable Dword of(@Nullable Operand operand, int index) {
    VirtualRegister register = operand == null ? null : operand.virtual();
    if (operand == null || register == null || operand.isUndef()) {
      return null;
    }
    SubregisterIndex part = operand.subregister();
    if (part != null && part.bits() < BITS) {
      return null;
    }
    return new Dword(register, index + (part == null ? 0 : part.offset() / BITS));
  }

  /** The place that the value came from, looking through COPY and REG_SEQUENCE. */
  Dword origin() {
    // Unreachable code may copy in a circle, which the second, slower walker runs into.
    Dword ahead = this;
    Dword behind = this;
    for (boolean both = false; ; both = !both) {
      Dword source = ahead.copiedFrom();
      if (source == null || source.isSame(behind)) {
        return ahead;
      }
      ahead = source;
      behind = both ? Objects.requireNonNull(behind.copiedFrom()) : behind;
    }
  }

  private @Nullable Dword copiedFrom() {
    MachineInstruction definition = register.definition();
    if (definition == null || definition.operand(0).virtual() != register) {
      return null;
    } else if (definition.is(Op.COPY)) {
      return of(definition.operand(1), index);
    }
    for (int i = 1; definition.is(Op.REG_SEQUENCE) && i + 1 < definition.operandCount(); i += 2) {
      SubregisterIndex part = SubregisterIndex.withId(definition.operand(i + 1).immediate());
      if (part != null
          && part.offset() <= index * BITS
          && part.offset() + part.bits() >= (index + 1) * BITS) {
        return of(definition.operand(i), index - part.offset() / BITS);
      }
    }
    return null;
  }

  boolean isSame(@Nullable Dword other) {
    return other != null && register == other.register && index == other.index;
  }

  /** The instruction whose first result this is, if it has one of the opcodes. */
  @Nullable MachineInstruction resultOf(int... opcodeIds) {
    MachineInstruction definition = register.definition();
    for (int id : opcodeIds) {
      if (definition != null && definition.is(id) && definition.operand(0).virtual() == register) {
        return definition;
      }
    }
    return null;
  }

  /** The 32 bits that an operand is known to hold, or null. */
  static @Nullable Integer constant(@Nullable Operand operand) {
    if (operand != null && operand.isImmediate()) {
      return (int) operand.immediate();
    }
    Dword read = of(operand, 0);
    Dword origin = read == null ? null : read.origin();
    MachineInstruction move =
        origin == null
            ? null
            : origin.resultOf(
                Op.S_MOV_B32,
                Op.S_MOV_B64,
                Op.V_MOV_B32_e32,
                Op.V_MOV_B32_e64,
                Op.V_MOV_B64_PSEUDO);
    // How a 32-bit literal fills the high half of a 64-bit move depends on the GPU; zero is safe.
    if (origin == null
        || move == null
        || !move.operand(1).isImmediate()
        || (origin.index > 0 && move.operand(1).immediate() >>> (BITS - 1) != 0)) {
      return null;
    }
    return origin.index == 0 ? (int) move.operand(1).immediate() : 0;
  }

  /** A new use of this part. Earlier uses are then no longer the last. */
  Operand newUse() {
    register.clearKillFlags();
    RegisterClass registerClass = register.registerClass();
    boolean whole = registerClass != null && registerClass.bits() == BITS;
    return Operand.register(register, 0)
        .setSubregister(whole ? null : SubregisterIndex.of(index * BITS, BITS));
  }
}
