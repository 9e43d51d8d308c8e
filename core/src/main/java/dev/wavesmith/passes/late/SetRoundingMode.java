package dev.wavesmith.passes.late;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.symbolic.HardwareRegister;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.passes.Pass;
import dev.wavesmith.passes.PassContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sets the rounding of 16- and 64-bit floats in the MODE register for the instructions that depend
 * on it. Within a block each change is made where it is needed. A block's first need is left until
 * the modes at the ends of all blocks are known, and costs nothing if every predecessor meets it.
 */
public final class SetRoundingMode implements Pass {
  private static final int FIELD_SHIFT = 2;
  private static final int FIELD = 3 << FIELD_SHIFT;
  private static final int TOWARD_ZERO = 3;
  private static final Mode UNKNOWN = new Mode(0, 0);
  private static final Mode NEAREST = Mode.rounding(0);

  /** The bits of the register that are known, and their values. */
  private record Mode(int known, int bits) {
    static Mode rounding(long mode) {
      return new Mode(FIELD, ((int) mode << FIELD_SHIFT) & FIELD);
    }

    Mode then(Mode change) {
      return new Mode(known | change.known, (bits & ~change.known) | change.bits);
    }

    Mode without(int mask) {
      return new Mode(known & ~mask, bits & ~mask);
    }

    Mode sharedWith(Mode other) {
      return without(other.unmet(this));
    }

    /** The bits that must be written to get from here to another mode. */
    int unmet(Mode wanted) {
      return wanted.known & (~known | (bits ^ wanted.bits));
    }
  }

  /** What a block does to the mode, and what it asks of its predecessors. */
  private static final class Summary {
    Mode change = UNKNOWN;
    Mode expected = UNKNOWN;
    @Nullable MachineInstruction expecting;
    @Nullable Mode entry;
  }

  @Override
  public void run(MachineFunction function, PassContext context) {
    // Code that cares for the dynamic mode must not have it changed behind its back.
    if (function.ir().attributes().has("strictfp") || !mayNeedMode(function)) {
      return;
    }
    Summary[] summaries = new Summary[function.blockNumberLimit()];
    Deque<MachineBlock> work = new ArrayDeque<>();
    for (MachineBlock block : function.blocks()) {
      summaries[block.number()] = setWithin(block);
      if (block.predecessors().isEmpty() || block == function.entry()) {
        summaries[block.number()].entry = NEAREST;
        work.add(block);
      }
    }
    while (!work.isEmpty()) {
      MachineBlock block = work.remove();
      Summary summary = summaries[block.number()];
      Mode exit = Objects.requireNonNull(summary.entry).then(summary.change);
      for (MachineBlock successor : block.successors()) {
        Mode entry = summaries[successor.number()].entry;
        if (entry == null || exit.unmet(entry) != 0) {
          summaries[successor.number()].entry = entry == null ? exit : entry.sharedWith(exit);
          work.add(successor);
        }
      }
    }
    for (MachineBlock block : function.blocks()) {
      Summary summary = summaries[block.number()];
      if (summary.expecting != null) {
        set(
            summary.expecting,
            Objects.requireNonNullElse(summary.entry, UNKNOWN),
            summary.expected);
      }
    }
  }

  private static boolean mayNeedMode(MachineFunction function) {
    for (Opcode opcode : function.contents().opcodes()) {
      if (opcode.has(Trait.DOUBLE_ROUNDING)
          || opcode.name().startsWith("V_INTERP_")
          || opcode.name().startsWith("FPTRUNC_ROUND_")) {
        return true;
      }
    }
    return false;
  }

  private static Summary setWithin(MachineBlock block) {
    Summary summary = new Summary();
    boolean mayDefer = true;
    boolean followsDeferred = false;
    for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
      Mode needed = lowerAndGetNeed(at);
      if (setsMode(at)) {
        // llc does not rely on the predecessors in a block whose only need an explicit write
        // follows.
        if (followsDeferred) {
          set(Objects.requireNonNull(summary.expecting), UNKNOWN, summary.expected);
          summary.expecting = null;
        }
        // Nor does it undo a mode from a register, if the block was entered with the one needed.
        mayDefer = (mayDefer || followsDeferred) && !at.operand(0).isImmediate();
        followsDeferred = false;
        summary.change = afterWrite(summary.change, at);
      } else if (summary.change.unmet(needed) != 0) {
        if (mayDefer) {
          summary.expecting = at;
          summary.expected = needed;
        } else {
          set(at, followsDeferred ? UNKNOWN : summary.change, needed);
        }
        followsDeferred = mayDefer;
        mayDefer = false;
        summary.change = summary.change.then(needed);
      }
    }
    return summary;
  }

  /**
   * The mode that an instruction needs. A pseudo that names its mode becomes a plain conversion.
   */
  private static Mode lowerAndGetNeed(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.V_INTERP_P1LL_F16, Op.V_INTERP_P1LV_F16, Op.V_INTERP_P2_F16 ->
          Mode.rounding(TOWARD_ZERO);
      case Op.FPTRUNC_ROUND_F16_F32_PSEUDO -> lower(instruction, Op.V_CVT_F16_F32_e32);
      case Op.FPTRUNC_ROUND_F16_F32_PSEUDO_fake16_e32 ->
          lower(instruction, Op.V_CVT_F16_F32_fake16_e32);
      case Op.FPTRUNC_ROUND_F16_F32_PSEUDO_t16_e64 -> lower(instruction, Op.V_CVT_F16_F32_t16_e64);
      case Op.FPTRUNC_ROUND_F32_F64_PSEUDO -> lower(instruction, Op.V_CVT_F32_F64_e32);
      default -> instruction.has(Trait.DOUBLE_ROUNDING) ? NEAREST : UNKNOWN;
    };
  }

  private static Mode lower(MachineInstruction pseudo, int conversion) {
    Operand mode = pseudo.removeOperand(pseudo.opcode().operandCount() - 1);
    pseudo.setOpcode(Opcode.of(conversion));
    return Mode.rounding(mode.immediate());
  }

  private static boolean setsMode(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_SETREG_B32,
          Op.S_SETREG_B32_mode,
          Op.S_SETREG_IMM32_B32,
          Op.S_SETREG_IMM32_B32_mode ->
          HardwareRegister.ID.get(instruction.operand(1).immediate()) == HardwareRegister.MODE;
      default -> false;
    };
  }

  private static Mode afterWrite(Mode before, MachineInstruction write) {
    long place = write.operand(1).immediate();
    int offset = HardwareRegister.OFFSET.get(place);
    int mask = (int) ((2L << HardwareRegister.SIZE_MINUS_ONE.get(place)) - 1) << offset;
    Operand value = write.operand(0);
    return value.isImmediate()
        ? before.then(new Mode(mask, ((int) value.immediate() << offset) & mask))
        : before.without(mask);
  }

  private static void set(MachineInstruction position, Mode current, Mode wanted) {
    int mask = current.unmet(wanted);
    if (mask != 0) {
      int offset = Integer.numberOfTrailingZeros(mask);
      InstructionBuilder.before(position, Opcode.of(Op.S_SETREG_IMM32_B32))
          .immediate((wanted.bits & mask) >> offset)
          .immediate(HardwareRegister.pack(HardwareRegister.MODE, offset, Integer.bitCount(mask)))
          .debugLocation(null);
    }
  }
}
