package dev.wavesmith.isa.print;

import dev.wavesmith.isa.Exports;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Variant;
import dev.wavesmith.isa.VgprBanks;
import dev.wavesmith.isa.operand.AluDelay;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.isa.operand.ExportTarget;
import dev.wavesmith.isa.operand.GprIndexMode;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.isa.operand.Interpolation;
import dev.wavesmith.isa.operand.Message;
import dev.wavesmith.isa.operand.MicrocodeVersion;
import dev.wavesmith.isa.operand.WaitCount;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Prints instructions for one target. */
public final class InstructionPrinter {
  private final Target target;
  private final SourcePrinter sources;
  private final ModifierPrinter modifiers;

  public InstructionPrinter(Target target, Dialect dialect) {
    this.target = target;
    sources = new SourcePrinter(target);
    modifiers = new ModifierPrinter(target, dialect);
  }

  /**
   * Prints the mnemonic and the operands, with nothing before or after.
   *
   * @param symbol the text of the operand that holds {@link Instruction#SYMBOL}, if one does
   */
  public void print(Instruction instruction, @Nullable String symbol, TextBuffer out) {
    printOne(instruction, symbol, out);
    if (instruction.isPair()) {
      printOne(instruction.second(), symbol, out.append(" :: "));
    }
  }

  /** The offset in the text at which the last instruction's register in this role starts. */
  public int startOfRegister(Role role) {
    return sources.registerStarts[role.ordinal()];
  }

  /** Notes an instruction of a listing, so that later VGPRs above 255 get their full names. */
  public void follow(Instruction instruction) {
    if (target.has(Feature.GFX1250_INSTS)) {
      sources.vgprMode = VgprBanks.modeAfter(instruction, sources.vgprMode);
    }
  }

  /** Whether a double with a high half of zero is written as {@code lit64(...)}, as is usual. */
  public void setMarksSmallDoubles(boolean marks) {
    sources.marksSmallDoubles = marks;
  }

  /** Sets the mode of {@link VgprBanks} for the instructions that follow. */
  public void setVgprMode(int mode) {
    sources.vgprMode = mode;
  }

  private void printOne(Instruction instruction, @Nullable String symbol, TextBuffer out) {
    Form form = instruction.form();
    out.append(form.mnemonic());
    if (form.is(Property.EXTRA_SPACE)) {
      out.append(' ');
    }
    for (int i = 0, count = form.slotCount(); i < count; i++) {
      Slot slot = form.slot(i);
      if (!slot.syntax.isPositional()) {
        modifiers.print(instruction, slot, out);
        continue;
      }
      out.append(i == 0 ? " " : separator(form.slot(i - 1).syntax, slot.syntax));
      if (instruction.kind(slot.role) == Instruction.SYMBOL) {
        out.append(String.valueOf(symbol));
      } else if (slot.syntax == Syntax.VERSION
          && instruction.kind(slot.role) == Instruction.CONSTANT) {
        MicrocodeVersion.print(instruction.get(slot.role), target, out);
      } else if (slot.syntax == Syntax.VCC) {
        // Where both wave sizes are allowed, only the extended encodings remember which was
        // written.
        boolean keepsPair =
            form.variant != Variant.PLAIN && instruction.register(slot.role) == Register.VCC;
        out.append(target.isWave32() && !keepsPair ? "vcc_lo" : "vcc");
      } else if (slot.holdsConstant()) {
        sources.print(instruction, slot, out);
      } else if (slot.syntax == Syntax.EXPORT_SOURCE) {
        printExportSource(Exports.shown(instruction, slot.role), out);
      } else {
        printPositional(slot.syntax, instruction.get(slot.role), out);
      }
    }
  }

  private static String separator(Syntax before, Syntax after) {
    return before == Syntax.LIST_START || after == Syntax.LIST_END
        ? ""
        : before == Syntax.EXPORT_TARGET ? " " : ", ";
  }

  private static void printExportSource(int register, TextBuffer out) {
    if (register == Register.NONE) {
      out.append(Syntax.EXPORT_SOURCE.spelling);
    } else {
      RegisterNames.print(register, out);
    }
  }

  private void printPositional(Syntax syntax, long value, TextBuffer out) {
    switch (syntax) {
      case SMRD_OFFSET, SMRD_LITERAL, SMEM_OFFSET -> ModifierPrinter.printSignedHex(value, out);
      case EXPORT_TARGET -> ExportTarget.print(value, target, out);
      case IMM16, SMEM_NUMBER -> sources.printInteger(value, out);
      case HEX16, UNSIGNED16, VERSION, WAIT_EVENT -> out.append("0x").hex(value & 0xffff);
      case BRANCH -> out.decimal(value);

      case WAITCNT -> WaitCount.print(value, target, out);
      case DEPCTR -> DependencyCounter.print(value, target, out);
      case DELAY_ALU -> AluDelay.print(value, target, out);
      case HWREG -> HardwareRegister.print(value, target, out);
      case SENDMSG -> Message.print(value, target, out);
      case GPR_IDX -> GprIndexMode.print(value, target, out);
      case INTERP_SLOT -> Interpolation.printSlot(value, target, out);
      case ATTRIBUTE -> Interpolation.printAttribute(value >> 2, value, out);
      default -> out.append(syntax.spelling);
    }
  }
}
