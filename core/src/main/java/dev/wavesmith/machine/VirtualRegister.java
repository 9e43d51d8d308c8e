package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.RegisterBank;
import dev.wavesmith.isa.opcode.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A virtual register, with the chain of the operands that name it. An operand is on the chain while
 * its instruction is in a block: definitions first, newest first, then uses, oldest first.
 */
public final class VirtualRegister implements Destination {
  private final int number;
  private final String name;
  private @Nullable RegisterClass registerClass;
  private @Nullable RegisterBank bank;
  private @Nullable LowLevelType type;
  private @Nullable Operand hint;
  private boolean wholeWave;
  private @Nullable Operand first;
  private @Nullable Operand last;

  VirtualRegister(int number, String name) {
    this.number = number;
    this.name = name;
  }

  /** The index in {@link MachineFunction#virtualRegisters}, which suits side tables. */
  public int number() {
    return number;
  }

  /** The name, which is empty for a numbered register. */
  public String name() {
    return name;
  }

  public @Nullable RegisterClass registerClass() {
    return registerClass;
  }

  /** Sets the class, which takes the place of any bank. */
  public void setRegisterClass(@Nullable RegisterClass registerClass) {
    this.registerClass = registerClass;
    bank = null;
  }

  public @Nullable RegisterBank bank() {
    return bank;
  }

  /** Sets the bank, which takes the place of any class. */
  public void setBank(@Nullable RegisterBank bank) {
    this.bank = bank;
    registerClass = null;
  }

  public @Nullable LowLevelType type() {
    return type;
  }

  /** The type of a register that is known to have one. */
  @Override
  public LowLevelType genericType() {
    return Objects.requireNonNull(type);
  }

  public void setType(@Nullable LowLevelType type) {
    this.type = type;
  }

  /** The register that the allocator should prefer, as an operand of no instruction. */
  public @Nullable Operand hint() {
    return hint;
  }

  public void setHint(@Nullable Operand hint) {
    this.hint = hint;
  }

  /** Whether inactive lanes hold values too ({@code WWM_REG}). */
  public boolean isWholeWave() {
    return wholeWave;
  }

  public void setWholeWave(boolean wholeWave) {
    this.wholeWave = wholeWave;
  }

  /** The head of the chain; {@link Operand#nextInChain} walks it. */
  public @Nullable Operand firstOperand() {
    return first;
  }

  /** The first use; all that follow it on the chain are uses too. */
  public @Nullable Operand firstUse() {
    Operand operand = first;
    while (operand != null && operand.isDef()) {
      operand = operand.nextInChain;
    }
    return operand;
  }

  public boolean isDefined() {
    return first != null && first.isDef();
  }

  /** The defining operand, if there is exactly one. */
  public @Nullable Operand uniqueDef() {
    if (first == null || !first.isDef()) {
      return null;
    }
    return first.nextInChain != null && first.nextInChain.isDef() ? null : first;
  }

  /** The instruction of {@link #uniqueDef}. */
  public @Nullable MachineInstruction definition() {
    Operand def = uniqueDef();
    return def == null ? null : def.instruction();
  }

  /** A copy of the chain's uses, so that they can be changed along the way. */
  public List<Operand> uses() {
    List<Operand> uses = new ArrayList<>();
    for (Operand use = firstUse(); use != null; use = use.nextInChain) {
      uses.add(use);
    }
    return uses;
  }

  /** Whether anything but debug instructions reads the register. */
  public boolean isUsed() {
    return skipDebug(firstUse()) != null;
  }

  /** Whether exactly one operand reads the register, apart from debug instructions. */
  public boolean hasOneUse() {
    Operand use = skipDebug(firstUse());
    return use != null && skipDebug(use.nextInChain) == null;
  }

  public void clearKillFlags() {
    for (Operand use = firstUse(); use != null; use = use.nextInChain) {
      use.setKill(false);
    }
  }

  private static @Nullable Operand skipDebug(@Nullable Operand start) {
    Operand use = start;
    while (use != null && use.isDebug()) {
      use = use.nextInChain;
    }
    return use;
  }

  void link(Operand operand) {
    if (first == null || last == null) {
      first = operand;
      last = operand;
    } else if (operand.isDef()) {
      operand.nextInChain = first;
      first.previousInChain = operand;
      first = operand;
    } else {
      operand.previousInChain = last;
      last.nextInChain = operand;
      last = operand;
    }
  }

  void unlink(Operand operand) {
    Operand before = operand.previousInChain;
    Operand after = operand.nextInChain;
    if (before == null) {
      first = after;
    } else {
      before.nextInChain = after;
    }
    if (after == null) {
      last = before;
    } else {
      after.previousInChain = before;
    }
    operand.previousInChain = null;
    operand.nextInChain = null;
  }

  @Override
  public String toString() {
    return name.isEmpty() ? "%" + number : "%" + name;
  }
}
