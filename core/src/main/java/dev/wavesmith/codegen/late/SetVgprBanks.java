package dev.wavesmith.codegen.late;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.VgprBanks;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.hazard.HardwareField;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * On gfx1250, inserts the {@code s_set_vgpr_msb} that let instructions reach VGPRs above 255. A
 * mode has a bank for each of three sources and the result. A field that nothing has needed since
 * the last change is still open, and that change can be amended to set it. All banks are zero
 * between blocks, at calls and in inline assembly.
 */
public final class SetVgprBanks implements FunctionPass {

  public static final PassInfo INFO = PassInfo.of("amdgpu-lower-vgpr-encoding", SetVgprBanks::new);

  private static final int ALL_FIELDS = 0xff;
  private static final int MODE_BITS = 8;
  private static final int RESULT = 3;

  /** The bits of an {@code s_clause} that hold its length, less one. */
  private static final int CLAUSE_LENGTH_MASK = 0x3f;

  private boolean mended;
  private int mode;

  /** The bits of the mode that some instruction relies on. */
  private int fixed;

  private @Nullable MachineInstruction lastChange;
  private @Nullable MachineInstruction clause;
  private int clauseLength;
  private int clauseLeft;

  @Override
  public void run(MachineFunction function, PassContext context) {
    if (function.target().gpu().addressableVgprs() < 4 * VgprBanks.SIZE) {
      return;
    }
    mended = context.mendsLatePasses();
    for (MachineBlock block : function.blocks()) {
      lastChange = null;
      for (MachineInstruction instruction : block) {
        if (!instruction.has(Trait.META) && !instruction.is(Op.BUNDLE)) {
          visit(instruction);
        }
      }
      require(0, ALL_FIELDS, block, null);
    }
  }

  private void visit(MachineInstruction instruction) {
    if (instruction.is(Op.S_ENDPGM) || instruction.is(Op.S_ENDPGM_SAVED)) {
      mode = 0;
      fixed = 0;
    } else if (instruction.has(Trait.TERMINATOR)
        || instruction.has(Trait.CALL)
        || (instruction.isInlineAssembly() && namesVgpr(instruction))) {
      require(0, ALL_FIELDS, instruction.block(), instruction);
    } else if (instruction.is(Op.S_CLAUSE)) {
      clause = instruction;
      clauseLength = (int) (instruction.operand(0).immediate() & CLAUSE_LENGTH_MASK) + 1;
      clauseLeft = clauseLength;
    } else if (mended && HardwareField.isWriteOfMode(instruction)) {
      keepBanksThrough(instruction);
    } else if (instruction.is(Op.S_SETREG_IMM32_B32)
        && instruction.function().target().has(Feature.SETREG_VGPR_MSB_FIXUP)
        && HardwareField.isWriteOfMode(instruction)) {
      keepBanksAsLlvmDoes(instruction);
    } else if (!instruction.isInlineAssembly()) {
      requireOperands(instruction);
      clauseLeft = Math.max(0, clauseLeft - 1);
    }
  }

  private void requireOperands(MachineInstruction instruction) {
    int banks = 0;
    int needed = 0;
    Opcode opcode = instruction.opcode();
    for (int i = 0; i < Math.min(opcode.operandCount(), instruction.operandCount()); i++) {
      PhysicalRegister register = instruction.operand(i).physical();
      int field = register != null && register.file() == RegisterFile.VGPR ? field(opcode, i) : -1;
      if (register != null && field >= 0 && (needed >> (2 * field) & 3) == 0) {
        banks |= (register.index() / VgprBanks.SIZE) << (2 * field);
        needed |= 3 << (2 * field);
      }
    }
    require(banks, needed, instruction.block(), instruction);
  }

  /** Which field of the mode applies to an operand, or -1. */
  private static int field(Opcode opcode, int index) {
    String operation = opcode.operation();
    if (operation.startsWith("V_WMMA_LD_SCALE")) {
      return -1;
    }
    // The addend of an accumulating VOP2 instruction goes with its result.
    boolean isAddend = opcode.operand(index).tiedTo() >= 0 && opcode.withSuffix("_e32") != null;
    return switch (opcode.operand(index).name()) {
      case SRC0, SRC0_X, SRC0_Y, ADDR, VADDR, VADDR0 -> 0;
      case SRC1 -> operation.contains("FMAMK") ? 2 : 1;
      case SRC1_X -> opcode.name().startsWith("V_DUAL_FMAMK") ? 2 : 1;
      case SRC1_Y -> opcode.name().contains("_X_FMAMK") ? 2 : 1;
      case DATA0, VADDR1 -> 1;
      case SRC2 -> isAddend ? -1 : 2;
      case SRC2_X, SRC2_Y -> opcode.operand(index).tiedTo() >= 0 ? -1 : 2;
      case DATA1, VADDR2 -> 2;
      case VDATA -> opcode.has(Trait.FLAT) ? 1 : RESULT;
      case VDST, VDST_X, VDST_Y -> RESULT;
      default -> -1;
    };
  }

  private void require(int banks, int needed, MachineBlock block, @Nullable MachineInstruction at) {
    int changed = (mode ^ banks) & needed;
    if (changed == 0 || (lastChange != null && (changed & fixed) == 0)) {
      mode ^= changed;
      fixed |= needed;
      if (changed != 0) {
        amend(Objects.requireNonNull(lastChange));
      }
      return;
    }
    // The upper byte repeats the mode that ends here.
    lastChange = insert(block, placeFor(at), banks | mode << MODE_BITS);
    mode = banks;
    fixed = needed;
  }

  private void amend(MachineInstruction change) {
    Operand value = change.operand(0);
    if (change.is(Op.S_SET_VGPR_MSB)) {
      value.setImmediate((value.immediate() & ~ALL_FIELDS) | mode);
    } else {
      value.setImmediate(withBanks(value.immediate()));
    }
  }

  /** A value for the MODE register with the current banks in it. */
  private long withBanks(long value) {
    int rotated = (mode << 2 | mode >> (MODE_BITS - 2)) & ALL_FIELDS;
    return HardwareField.BANKS.with(value, rotated);
  }

  /**
   * MODE holds the banks. On gfx1250 a write of any part of it also sets them, from the bits of the
   * value that they would have in a write of the whole register.
   */
  private void keepBanksThrough(MachineInstruction write) {
    long field = write.operand(1).immediate();
    int offset = HardwareRegister.OFFSET.get(field);
    int size = HardwareRegister.SIZE_MINUS_ONE.get(field) + 1;
    boolean coversBanks = HardwareField.coversAny(write, HardwareField.BANKS);
    if (!coversBanks && !write.function().target().has(Feature.SETREG_VGPR_MSB_FIXUP)) {
      return;
    }
    lastChange = null;
    Operand value = write.operand(0);
    boolean bitsAreFree = offset == 0 || size <= HardwareField.BANKS.shift();
    if (value.isImmediate() && bitsAreFree) {
      amend(write);
    }
    // Where the field is written as it should be, other bits of the value land in the banks.
    if (!value.isImmediate()
        || withBanks(value.immediate()) != value.immediate()
        || (coversBanks && offset != 0)) {
      lastChange = insert(write.block(), write.next(), mode | mode << MODE_BITS);
    }
  }

  /** LLVM 22 minds only constants, and lets the write stand for a change of the banks. */
  private void keepBanksAsLlvmDoes(MachineInstruction write) {
    long field = write.operand(1).immediate();
    long value = write.operand(0).immediate();
    if (HardwareRegister.SIZE_MINUS_ONE.get(field) < HardwareField.BANKS.shift()) {
      lastChange = write;
      amend(write);
    } else {
      lastChange = withBanks(value) == value ? null : insert(write.block(), write.next(), mode);
    }
  }

  /** A change may not open a clause, and issues for free only before a run of waits. */
  private @Nullable MachineInstruction placeFor(@Nullable MachineInstruction user) {
    MachineInstruction position = user;
    MachineInstruction before = user == null ? null : user.previous();
    if (mended && before != null && before.opcode().operation().startsWith("V_WMMA_LD_SCALE")) {
      position = before; // It must stay next to its WMMA, and has no banks.
    }
    if (clause != null && clauseLeft > 0) {
      Operand length = clause.operand(0);
      if (clauseLeft == clauseLength) {
        position = clause.bundleStart();
      } else if (length.immediate() >> MODE_BITS != 0) {
        clause.remove(); // nor may it open a group of a clause with breaks
        clauseLeft = 0;
      } else {
        int longest = clause.function().target().longestClause();
        length.setImmediate(clauseLength < longest ? clauseLength : length.immediate());
        clauseLength++;
      }
    }
    while (position != null && isWait(position.previous())) {
      position = position.previous();
    }
    return position;
  }

  /** The instruction that runs before a position if no branch leads there, or null. */
  private static @Nullable MachineInstruction codeBefore(
      MachineBlock block, @Nullable MachineInstruction position) {
    MachineInstruction at = position == null ? block.last() : position.previous();
    for (MachineBlock current = block; current != null; ) {
      for (; at != null; at = at.previous()) {
        if (!at.has(Trait.META) && !at.is(Op.BUNDLE)) {
          return at;
        }
      }
      current = current.previous();
      at = current == null ? null : current.last();
    }
    return null;
  }

  private static boolean isWait(@Nullable MachineInstruction instruction) {
    String name = instruction == null ? "" : instruction.opcode().name();
    return name.startsWith("S_BARRIER")
        || name.equals("S_DELAY_ALU")
        || (name.startsWith("S_WAIT") && !name.equals("S_WAITCNT_DEPCTR"));
  }

  private MachineInstruction insert(
      MachineBlock block, @Nullable MachineInstruction position, int immediate) {
    MachineInstruction before = codeBefore(block, position);
    if (mended && before != null && HardwareField.isWriteOfMode(before)) {
      // The two would issue together, and the change be lost.
      InstructionBuilder.at(block, position, Opcode.of(Op.S_NOP)).immediate(0).debugLocation(null);
    }
    return InstructionBuilder.at(block, position, Opcode.of(Op.S_SET_VGPR_MSB))
        .immediate(immediate)
        .debugLocation(null)
        .instruction();
  }

  private static boolean namesVgpr(MachineInstruction instruction) {
    for (Operand operand : instruction.operands()) {
      PhysicalRegister register = operand.physical();
      if (register != null && register.file() == RegisterFile.VGPR) {
        return true;
      }
    }
    return false;
  }
}
