package dev.wavesmith.machine;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One instruction, and a node of its block's list. The list holds the members of bundles too:
 * {@link #next} visits every instruction, and {@link #nextOutsideBundle} steps over members.
 */
public final class MachineInstruction {
  private static final Operand[] NO_OPERANDS = {};

  private final int id;
  private Opcode opcode;
  private Operand[] operands = NO_OPERANDS;
  private int operandCount;
  private int flags;
  private List<MemoryOperand> memoryOperands = List.of();
  private @Nullable Span span;
  private @Nullable Metadata debugLocation;
  private @Nullable InstructionExtras extras;
  private int spelling;
  boolean bundledWithPrevious;
  @Nullable MachineBlock block;
  @Nullable MachineInstruction previous;
  @Nullable MachineInstruction next;

  MachineInstruction(int id, Opcode opcode) {
    this.id = id;
    this.opcode = opcode;
  }

  /** A number below {@link MachineFunction#instructionIdLimit} that suits side tables. */
  public int id() {
    return id;
  }

  public Opcode opcode() {
    return opcode;
  }

  /** Changes the opcode and leaves the operands as they are. */
  public void setOpcode(Opcode opcode) {
    this.opcode = opcode;
    spelling = 0;
    if (block != null) {
      block.function().contents().add(opcode);
    }
  }

  /** Whether the opcode is that constant of {@link Op}. */
  public boolean is(int opcodeId) {
    return opcode.id() == opcodeId;
  }

  /** Whether the opcode has the trait; the members of a bundle are not asked. */
  public boolean has(Trait trait) {
    return opcode.has(trait);
  }

  /** Whether this instruction, or for a bundle's first any of its members, has the trait. */
  public boolean hasInBundle(Trait trait) {
    MachineInstruction member = this;
    while (!member.has(trait)) {
      member = member.next;
      if (bundledWithPrevious || member == null || !member.bundledWithPrevious) {
        return false;
      }
    }
    return true;
  }

  public boolean isDebug() {
    return switch (opcode.id()) {
      case Op.DBG_VALUE, Op.DBG_VALUE_LIST, Op.DBG_INSTR_REF, Op.DBG_PHI, Op.DBG_LABEL -> true;
      default -> false;
    };
  }

  public boolean isPhi() {
    return is(Op.PHI) || is(Op.G_PHI);
  }

  public boolean isInlineAssembly() {
    return is(Op.INLINEASM) || is(Op.INLINEASM_BR);
  }

  /** The number of operands, implicit ones included. */
  public int operandCount() {
    return operandCount;
  }

  /** The operand at a position, which must be below {@link #operandCount}. */
  public Operand operand(int index) {
    return operands[index < operandCount ? index : -1];
  }

  /** The register of an operand that is known to be a virtual one, as generic operands are. */
  public VirtualRegister reg(int index) {
    return operand(index).requireVirtual();
  }

  /** The type of an operand that is known to be a generic register. */
  public LowLevelType type(int index) {
    return reg(index).genericType();
  }

  /** The registers of the operands from {@code start} up to {@code end}, all virtual ones. */
  public List<VirtualRegister> regs(int start, int end) {
    List<VirtualRegister> registers = new ArrayList<>(end - start);
    for (int i = start; i < end; i++) {
      registers.add(reg(i));
    }
    return registers;
  }

  /** The operand that plays this part, or null if the opcode has none. */
  public @Nullable Operand operand(OperandName name) {
    int index = opcode.indexOf(name);
    return index < 0 || index >= operandCount ? null : operands[index];
  }

  /** The immediate that plays this part, or the fallback if there is none. */
  public long immediateOr(OperandName name, long fallback) {
    Operand operand = operand(name);
    return operand != null && operand.isImmediate() ? operand.immediate() : fallback;
  }

  /** The operands as a list that later changes do not affect. Hot loops should use indices. */
  public List<Operand> operands() {
    return Arrays.asList(Arrays.copyOf(operands, operandCount));
  }

  /** The position of one of this instruction's operands, or -1. */
  public int indexOf(@Nullable Operand operand) {
    for (int i = 0; i < operandCount; i++) {
      if (operands[i] == operand) {
        return i;
      }
    }
    return -1;
  }

  /** The number of operands before the trailing implicit registers. */
  public int explicitOperandCount() {
    int count = operandCount;
    while (count > 0 && operands[count - 1].isImplicit()) {
      count--;
    }
    return count;
  }

  /** The number of operands to the left of the equals sign. */
  public int defCount() {
    int count = 0;
    while (count < operandCount && operands[count].isDef() && !operands[count].isImplicit()) {
      count++;
    }
    return count;
  }

  /**
   * Adds an operand: an explicit one goes before the implicit registers. It gets the tie and the
   * early-clobber flag that the opcode asks for at its position.
   */
  public MachineInstruction add(Operand operand) {
    int index = operand.isImplicit() || isInlineAssembly() ? operandCount : explicitOperandCount();
    insertOperand(index, operand);
    if (operand.isRegister() && !operand.isImplicit() && index < opcode.operandCount()) {
      OperandInfo expected = opcode.operand(index);
      if (expected.tiedTo() >= 0 && operand.isUse() && operands[expected.tiedTo()].isDef()) {
        tie(expected.tiedTo(), index);
      }
      if (expected.isEarlyClobber() && operand.isDef()) {
        operand.setFlag(Operand.EARLY_CLOBBER, true);
      }
    }
    if (operand.isUse() && isDebug()) {
      operand.setFlag(Operand.DEBUG, true);
    }
    return this;
  }

  /** Puts an operand at exactly this position, and moves the later ones up. */
  public void insertOperand(int index, Operand operand) {
    if (operand.instruction != null) {
      throw new IllegalArgumentException("the operand is already in an instruction; copy it");
    }
    if (operandCount == operands.length) {
      int expected =
          opcode.operandCount() + opcode.implicitDefs().size() + opcode.implicitUses().size();
      Operand[] larger = new Operand[Math.max(expected, operandCount * 2 + 2)];
      System.arraycopy(operands, 0, larger, 0, operandCount);
      operands = larger;
    }
    if (index < operandCount) {
      System.arraycopy(operands, index, operands, index + 1, operandCount - index);
    }
    operands[index] = operand;
    operandCount++;
    operand.instruction = this;
    if (block != null) {
      operand.link(block.function().contents());
    }
  }

  /** Takes an operand out and unties it. It may then be added to any instruction. */
  public Operand removeOperand(int index) {
    Operand operand = operand(index);
    untie(index);
    if (block != null) {
      operand.unlink();
    }
    operand.instruction = null;
    System.arraycopy(operands, index + 1, operands, index, --operandCount - index);
    return operand;
  }

  public void replaceOperand(int index, Operand operand) {
    removeOperand(index);
    insertOperand(index, operand);
  }

  /** Records that a definition and a use must get the same register. */
  public void tie(int defIndex, int useIndex) {
    untie(defIndex);
    untie(useIndex);
    operands[defIndex].tied = operands[useIndex];
    operands[useIndex].tied = operands[defIndex];
  }

  public void untie(int index) {
    Operand partner = operands[index].tied;
    if (partner != null) {
      partner.tied = null;
      operands[index].tied = null;
    }
  }

  /** Whether some use, even an undefined one, overlaps the register. */
  public boolean reads(PhysicalRegister register) {
    for (int i = 0; i < operandCount; i++) {
      PhysicalRegister used = operands[i].physical();
      if (used != null && !operands[i].isDef() && used.overlaps(register)) {
        return true;
      }
    }
    return false;
  }

  /** Whether some definition overlaps the register, or a register mask gives it up. */
  public boolean writes(PhysicalRegister register) {
    for (int i = 0; i < operandCount; i++) {
      PhysicalRegister named = operands[i].physical();
      if (named != null
          ? operands[i].isDef() && named.overlaps(register)
          : operands[i].clobbers(register)) {
        return true;
      }
    }
    return false;
  }

  /** The union of the {@link InstructionFlag#bit}s. */
  public int flags() {
    return flags;
  }

  public void setFlags(int flags) {
    this.flags = flags;
  }

  public boolean has(InstructionFlag flag) {
    return (flags & flag.bit()) != 0;
  }

  public List<MemoryOperand> memoryOperands() {
    return memoryOperands;
  }

  public void setMemoryOperands(List<MemoryOperand> memoryOperands) {
    this.memoryOperands = List.copyOf(memoryOperands);
  }

  /** Where the instruction, or the one that it was made for, stands in the input. */
  public @Nullable Span span() {
    return span;
  }

  public void setSpan(@Nullable Span span) {
    this.span = span;
  }

  /** The {@code DILocation} in the program that was compiled. */
  public @Nullable Metadata debugLocation() {
    return debugLocation;
  }

  public void setDebugLocation(@Nullable Metadata location) {
    debugLocation = location;
  }

  /** The rare annotations, or null if the instruction never had any. */
  public @Nullable InstructionExtras extras() {
    return extras;
  }

  public InstructionExtras editExtras() {
    if (extras == null) {
      extras = new InstructionExtras();
    }
    return extras;
  }

  /** Which older operand form the input used, or 0. Only the MIR reader and printer look at it. */
  public int spelling() {
    return spelling;
  }

  public void setSpelling(int spelling) {
    this.spelling = spelling;
  }

  /** Whether the instruction is in a block. */
  public boolean isPlaced() {
    return block != null;
  }

  /** The block of a placed instruction. */
  public MachineBlock block() {
    return Objects.requireNonNull(block);
  }

  /** The function of a placed instruction. */
  public MachineFunction function() {
    return block().function();
  }

  public @Nullable MachineInstruction next() {
    return next;
  }

  public @Nullable MachineInstruction previous() {
    return previous;
  }

  /** Takes the instruction out of its block and its bundle. It may be inserted again. */
  public void remove() {
    block().remove(this);
  }

  /** Whether this is a member of a bundle other than its first, which is usually a BUNDLE. */
  public boolean isBundledWithPrevious() {
    return bundledWithPrevious;
  }

  public boolean isBundledWithNext() {
    return next != null && next.bundledWithPrevious;
  }

  public boolean isBundled() {
    return bundledWithPrevious || isBundledWithNext();
  }

  public void setBundledWithPrevious(boolean bundled) {
    bundledWithPrevious = bundled && previous != null;
  }

  /** The first instruction of this one's bundle; itself if it is in none. */
  public MachineInstruction bundleStart() {
    MachineInstruction start = this;
    while (start.bundledWithPrevious && start.previous != null) {
      start = start.previous;
    }
    return start;
  }

  /** The instruction after this one and after the rest of its bundle. */
  public @Nullable MachineInstruction nextOutsideBundle() {
    MachineInstruction after = next;
    while (after != null && after.bundledWithPrevious) {
      after = after.next;
    }
    return after;
  }

  /** The start of the bundle, or the lone instruction, before this one's bundle. */
  public @Nullable MachineInstruction previousOutsideBundle() {
    MachineInstruction before = bundleStart().previous;
    return before == null ? null : before.bundleStart();
  }

  void copyFrom(MachineInstruction original) {
    for (int i = 0; i < original.operandCount; i++) {
      insertOperand(i, original.operands[i].copy());
    }
    for (int i = 0; i < operandCount; i++) {
      if (operands[i].isDef() && original.operands[i].tied != null) {
        tie(i, original.indexOf(original.operands[i].tied));
      }
    }
    flags = original.flags;
    memoryOperands = original.memoryOperands;
    span = original.span;
    debugLocation = original.debugLocation;
    extras = original.extras == null ? null : original.extras.copy();
    spelling = original.spelling;
  }

  /** A short form for debugging; the MIR printer gives the real one. */
  @Override
  public String toString() {
    return opcode + " " + operands();
  }
}
