package dev.wavesmith.codegen.late;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.hazard.HardwareField;
import dev.wavesmith.source.InputError;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sets the rounding of 16- and 64-bit floats in the MODE register for the instructions that depend
 * on it. Within a block each change is made where it is needed. A block's first need is left until
 * the modes at the ends of all blocks are known, and costs nothing if every predecessor meets it. A
 * call or a return needs the mode that the program itself has set, or else the default.
 */
public final class SetRoundingMode implements FunctionPass {

  public static final PassInfo INFO = PassInfo.of("si-mode-register", SetRoundingMode::new);

  private static final int FIELD_SHIFT = 2;
  private static final int FIELD = 3 << FIELD_SHIFT;
  private static final int BOTH_ROUNDING_FIELDS = 0xf;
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
      int lost = other.unmet(this);
      return lost == 0 ? this : without(lost);
    }

    /** The bits that must be written to get from here to another mode. */
    int unmet(Mode wanted) {
      return wanted.known & (~known | (bits ^ wanted.bits));
    }
  }

  /** The effect of a block: the bits that it sets, and those whose old values do not survive. */
  private record Change(Mode result, int lost) {
    static final Change NONE = new Change(UNKNOWN, 0);

    Mode from(Mode entry) {
      return entry.without(lost).then(result);
    }
  }

  /** What a block does to the mode, and what it asks of its predecessors. */
  private static final class Summary {
    Mode change = UNKNOWN;
    Mode expected = UNKNOWN;
    @Nullable MachineInstruction expecting;
  }

  /** Whether the function has modes of its own that callers and callees must not see. */
  private boolean restores;

  @Override
  public void run(MachineFunction function, PassContext context) {
    // Code that cares for the dynamic mode must not have it changed behind its back.
    if (function.ir().attributes().has("strictfp") || !mayNeedMode(function)) {
      return;
    }
    restores = context.mendsLatePasses() && hasOwnModes(function);
    // What the mode would be without this pass is what other functions expect.
    Change[] written = new Change[function.blockNumberLimit()];
    for (MachineBlock block : function.blocks()) {
      written[block.number()] = restores ? explicitWrites(block) : Change.NONE;
    }
    FixedPoint<MachineBlock, Mode> programModes = modesAtEntries(function, written);
    Summary[] summaries = new Summary[written.length];
    Change[] changes = new Change[written.length];
    for (MachineBlock block : function.blocks()) {
      Summary summary = setWithin(block, programModes.at(block));
      summaries[block.number()] = summary;
      changes[block.number()] =
          new Change(summary.change, restores ? written[block.number()].lost : 0);
    }
    FixedPoint<MachineBlock, Mode> modes = modesAtEntries(function, changes);
    for (MachineBlock block : function.blocks()) {
      Summary summary = summaries[block.number()];
      if (summary.expecting != null) {
        set(
            summary.expecting,
            Objects.requireNonNullElse(modes.at(block), UNKNOWN),
            summary.expected);
      }
    }
  }

  /** What holds at the start of each block that something reaches. */
  private static FixedPoint<MachineBlock, Mode> modesAtEntries(
      MachineFunction function, Change[] changes) {
    FixedPoint<MachineBlock, Mode> flow = FixedPoint.inRounds(Order.ofAll(function));
    for (MachineBlock block : function.blocks()) {
      if (block.predecessors().isEmpty() || block == function.entry()) {
        flow.set(block, NEAREST);
      }
    }
    flow.solve((block, mode) -> changes[block.number()].from(mode), Mode::sharedWith);
    return flow;
  }

  private static boolean mayNeedMode(MachineFunction function) {
    return hasOwnModes(function) || function.contents().mayHave(Trait.DOUBLE_ROUNDING);
  }

  private static boolean hasOwnModes(MachineFunction function) {
    for (Opcode opcode : function.contents().opcodes()) {
      if (roundsTowardZero(opcode) || opcode.name().startsWith("FPTRUNC_ROUND_")) {
        return true;
      }
    }
    return false;
  }

  private static boolean roundsTowardZero(Opcode opcode) {
    int id = opcode.id();
    return id == Op.V_INTERP_P1LL_F16 || id == Op.V_INTERP_P1LV_F16 || id == Op.V_INTERP_P2_F16;
  }

  private Change explicitWrites(MachineBlock block) {
    Mode change = UNKNOWN;
    int lost = 0;
    for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
      if (setsMode(at)) {
        change = afterWrite(change, at);
        lost |= writtenBits(at);
      }
    }
    return new Change(change, lost);
  }

  private Summary setWithin(MachineBlock block, @Nullable Mode programModeAtEntry) {
    Summary summary = new Summary();
    Mode programMode = Objects.requireNonNullElse(programModeAtEntry, NEAREST);
    boolean mayDefer = true;
    boolean followsDeferred = false;
    for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
      boolean leaves = restores && leavesFunction(at);
      Mode needed = leaves ? modeToRestore(programMode, at) : lowerAndGetNeed(at);
      if (setsMode(at)) {
        // llc does not rely on the predecessors in a block whose only need an explicit write
        // follows.
        if (followsDeferred) {
          set(Objects.requireNonNull(summary.expecting), UNKNOWN, summary.expected);
          summary.expecting = null;
        }
        // A function without modes of its own keeps one that the program takes from a register.
        mayDefer = (mayDefer || followsDeferred) && !at.operand(0).isImmediate() && !restores;
        followsDeferred = false;
        summary.change = afterWrite(summary.change, at);
        programMode = afterWrite(programMode, at);
      } else if (summary.change.unmet(needed) != 0) {
        MachineInstruction position =
            at.has(Trait.TERMINATOR) ? Objects.requireNonNull(block.firstTerminator()) : at;
        if (mayDefer) {
          summary.expecting = position;
          summary.expected = needed;
        } else {
          set(position, followsDeferred ? UNKNOWN : summary.change, needed);
        }
        followsDeferred = mayDefer;
        mayDefer = false;
        summary.change = summary.change.then(needed);
      }
    }
    return summary;
  }

  private static boolean leavesFunction(MachineInstruction instruction) {
    return instruction.hasInBundle(Trait.CALL)
        || (instruction.hasInBundle(Trait.RETURN)
            && !instruction.opcode().name().startsWith("S_ENDPGM"));
  }

  private static Mode modeToRestore(Mode programMode, MachineInstruction exit) {
    if ((programMode.known & FIELD) != FIELD) {
      throw new InputError(
          exit.span(),
          "cannot restore the rounding mode here: the function sets one that is not a constant,"
              + " and has instructions that need another");
    }
    return programMode.without(~FIELD);
  }

  /**
   * The mode that an instruction needs. A pseudo that names its mode becomes a plain conversion.
   */
  private Mode lowerAndGetNeed(MachineInstruction instruction) {
    if (roundsTowardZero(instruction.opcode())) {
      return Mode.rounding(TOWARD_ZERO);
    }
    return switch (instruction.opcode().id()) {
      case Op.FPTRUNC_ROUND_F16_F32_PSEUDO -> lower(instruction, Op.V_CVT_F16_F32_e32);
      case Op.FPTRUNC_ROUND_F16_F32_PSEUDO_fake16_e32 ->
          lower(instruction, Op.V_CVT_F16_F32_fake16_e32);
      case Op.FPTRUNC_ROUND_F16_F32_PSEUDO_t16_e64 -> lower(instruction, Op.V_CVT_F16_F32_t16_e64);
      case Op.FPTRUNC_ROUND_F32_F64_PSEUDO -> lower(instruction, Op.V_CVT_F32_F64_e32);
      default -> mayRound(instruction) ? NEAREST : UNKNOWN;
    };
  }

  /** LLVM's mark is missing from some that do round, such as {@code v_fmac_f64}. */
  private boolean mayRound(MachineInstruction instruction) {
    String operation = instruction.opcode().operation();
    return instruction.has(Trait.DOUBLE_ROUNDING)
        || (restores
            && instruction.reads(PhysicalRegister.MODE)
            && !instruction.has(Trait.COMPARE)
            && (operation.contains("_F16") || operation.contains("_F64")));
  }

  private static Mode lower(MachineInstruction pseudo, int conversion) {
    Operand mode = pseudo.removeOperand(pseudo.opcode().operandCount() - 1);
    pseudo.setOpcode(Opcode.of(conversion));
    return Mode.rounding(mode.immediate());
  }

  private boolean setsMode(MachineInstruction instruction) {
    return HardwareField.isWriteOfMode(instruction)
        || (restores && instruction.is(Op.S_ROUND_MODE));
  }

  private static int writtenBits(MachineInstruction write) {
    if (write.is(Op.S_ROUND_MODE)) {
      return BOTH_ROUNDING_FIELDS;
    }
    long place = write.operand(1).immediate();
    return (int) ((2L << HardwareRegister.SIZE_MINUS_ONE.get(place)) - 1)
        << HardwareRegister.OFFSET.get(place);
  }

  private static Mode afterWrite(Mode before, MachineInstruction write) {
    int mask = writtenBits(write);
    Operand value = write.operand(0);
    return value.isImmediate()
        ? before.then(
            new Mode(mask, ((int) value.immediate() << Integer.numberOfTrailingZeros(mask)) & mask))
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
