package dev.wavesmith.isa.print;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.ImageDimension;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.BufferFormat;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.isa.operand.Dpp;
import dev.wavesmith.isa.operand.NamedChoice;
import dev.wavesmith.isa.operand.Swizzle;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;

/**
 * Prints the operands that follow the positional ones, each with its leading space. Most are left
 * out at their default.
 */
final class ModifierPrinter {
  private static final String[] OUTPUT_MODIFIERS = {"", " mul:2", " mul:4", " div:2"};

  private final Target target;
  private final Dialect dialect;

  ModifierPrinter(Target target, Dialect dialect) {
    this.target = target;
    this.dialect = dialect;
  }

  void print(Instruction instruction, Slot slot, TextBuffer out) {
    Syntax syntax = slot.syntax;
    long value = instruction.get(slot.role);
    if (syntax.style == Syntax.Style.WORD || (syntax.style == Syntax.Style.FLAG && value != 0)) {
      out.append(' ').append(syntax.spelling);
    } else if (syntax.style == Syntax.Style.NUMBER) {
      printNumber(syntax, value, out);
    } else if (syntax.style == Syntax.Style.LIST) {
      printList(instruction, syntax, out);
    } else if (syntax.style == Syntax.Style.CUSTOM) {
      printCustom(instruction.form(), syntax, value, out);
    }
  }

  private void printNumber(Syntax syntax, long value, TextBuffer out) {
    boolean isMask = syntax == Syntax.ROW_MASK || syntax == Syntax.BANK_MASK;
    if (syntax == Syntax.FI ? value != 1 : value == 0 && !isMask && !printsZero(syntax)) {
      return;
    }
    out.append(' ').append(syntax.spelling).append(':');
    if (syntax == Syntax.DMASK || syntax == Syntax.SMEM_NAMED_OFFSET) {
      printSignedHex(value, out);
    } else if (isMask || (syntax == Syntax.BITOP3 && value > 10)) {
      out.append("0x").hex(value);
    } else {
      out.decimal(value);
    }
  }

  static void printSignedHex(long value, TextBuffer out) {
    out.append(value < 0 ? "-0x" : "0x").hex(Math.abs(value));
  }

  private boolean printsZero(Syntax syntax) {
    return syntax == Syntax.SMEM_NAMED_OFFSET
        || syntax == Syntax.WAIT_EXP
        || syntax == Syntax.WAIT_VA_VDST
        || syntax == Syntax.WAIT_VM_VSRC
        || (syntax == Syntax.WAIT_VDST && !dialect.has(Dialect.Switch.OMIT_ZERO_WAIT_VDST));
  }

  private static void printList(Instruction instruction, Syntax syntax, TextBuffer out) {
    Form form = instruction.form();
    int bit =
        switch (syntax) {
          case OP_SEL -> SourceModifier.OP_SEL;
          case OP_SEL_HI -> SourceModifier.OP_SEL_HI;
          case NEG_LO -> SourceModifier.NEG;
          default -> SourceModifier.NEG_HI;
        };
    int count = form.is(Property.LANE_PERMUTE) ? 2 : SourceModifier.listedSources(form);
    int bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= (instruction.get(Role.modifiersOfSource(i)) & bit) != 0 ? 1 << i : 0;
    }
    if (syntax == Syntax.OP_SEL
        && SourceModifier.listsResult(form)
        && !form.is(Property.LANE_PERMUTE)) {
      bits |= SourceModifier.selectsHighHalf(instruction, Role.VDST) ? 1 << count : 0;
      count++;
    }
    if (bits != (syntax == Syntax.OP_SEL_HI && !form.is(Property.MIX) ? (1 << count) - 1 : 0)) {
      printBits(syntax.spelling, bits, count, out);
    }
  }

  private static void printBits(String name, long bits, int count, TextBuffer out) {
    out.append(' ').append(name).append(':');
    for (int i = 0; i < count; i++) {
      out.append(i == 0 ? '[' : ',').decimal(bits >> i & 1);
    }
    out.append(']');
  }

  private void printCustom(Form form, Syntax syntax, long value, TextBuffer out) {
    switch (syntax) {
      case OMOD -> out.append(OUTPUT_MODIFIERS[(int) value & 3]);
      case DPP_CTRL ->
          Dpp.print(value, form.is(Property.DOUBLE_PRECISION_DPP), target, out.append(' '));
      case DST_UNUSED ->
          NamedChoice.DST_UNUSED.printModifier(value > syntax.max ? 0 : value, target, out);
      case DPP8 -> Dpp.printDpp8(value, out.append(' '));
      case CPOL, SCALAR_CPOL ->
          CachePolicy.printModifier(
              value, CachePolicy.Access.of(form), syntax == Syntax.SCALAR_CPOL, target, out);
      case SWIZZLE -> Swizzle.printModifier(value, target, out);
      case FORMAT -> BufferFormat.printModifier(value, target, out);
      case DIM -> ImageDimension.printModifier(value, out);
      case END_CODE -> {
        if (value != 0) {
          out.append(' ').decimal(value);
        }
      }
      case BLGP -> {
        if (value != 0 && form.is(Property.DOUBLE_MATRIX) && target.has(Feature.GFX940_INSTS)) {
          printBits("neg", value, 3, out);
        } else {
          printNumber(syntax, value, out);
        }
      }
      default -> NamedChoice.of(syntax).printModifier(value, target, out);
    }
  }
}
