package dev.wavesmith.asm.instruction;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterCodes;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Variant;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.source.InputError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Words the error for operands that no form takes. The headline and its place are LLVM's, which
 * weighs the forms of all GPUs; the hint comes from the target's own form that got furthest.
 */
final class Mismatch {
  private static final int NO_FORM = -2;
  private static final String WRONG_MODE = "operands are not valid for this GPU or mode";

  private final Parser parser;
  private final OperandMatcher matcher;
  private final ParsedOperand[] operands;
  private final int first;
  private final int end;

  Mismatch(Parser parser, OperandMatcher matcher, ParsedOperand[] operands, int first, int end) {
    this.parser = parser;
    this.matcher = matcher;
    this.operands = operands;
    this.first = first;
    this.end = end;
  }

  InputError explain(Mnemonic mnemonic, int start) {
    List<Form> forms = mnemonic.formsOfAllGpus();
    int failed = end;
    for (int group = 0; group < 2 * Variant.values().length; group++) {
      int furthest = NO_FORM;
      for (Form form : forms) {
        if (groupOf(form) == group) {
          int at = matcher.matchForeign(form, operands, first, end);
          if (at == OperandMatcher.MATCHES) {
            return parser.lexer.error(start, WRONG_MODE, hint(mnemonic.forms));
          }
          furthest = Math.max(furthest, at);
        }
      }
      failed = furthest == NO_FORM ? failed : furthest;
    }
    return at(failed, start, hint(mnemonic.forms));
  }

  /**
   * The error comes from the last group that has a form. The SDWA of gfx8 is a group of its own.
   */
  private static int groupOf(Form form) {
    return 2 * form.variant.ordinal()
        + (form.is(Property.SDWA) && form.family != Family.GFX8 ? 1 : 0);
  }

  private InputError at(int operand, int start, @Nullable String hint) {
    return operand == end
        ? parser.lexer.error(start, "too few operands for instruction", hint)
        : parser.lexer.error(operands[operand].start, "invalid operand for instruction", hint);
  }

  InputError explainPair(
      Mnemonic x, Mnemonic y, int split, int start, int separator, int secondStart) {
    Mismatch left = new Mismatch(parser, matcher, operands, first, split);
    Mismatch right = new Mismatch(parser, matcher, operands, split, end);
    int furthest = NO_FORM;
    boolean secondIsWrong = false;
    for (Form formX : x.formsOfAllGpus()) {
      int at =
          formX.is(Property.DUAL_X) ? matcher.matchForeign(formX, operands, first, split) : NO_FORM;
      furthest = Math.max(furthest, at);
      secondIsWrong |= at == OperandMatcher.MATCHES;
      for (Form formY :
          at == OperandMatcher.MATCHES && y.variant == null
              ? y.formsOfAllGpus()
              : List.<Form>of()) {
        if (formY.is(Property.DUAL_Y) && formY.size() == formX.size()) {
          int atY = matcher.matchForeign(formY, operands, split, end);
          if (atY == OperandMatcher.MATCHES) {
            return parser.lexer.error(
                start, WRONG_MODE, "this GPU cannot issue these two together");
          }
          furthest = Math.max(furthest, atY);
        }
      }
    }
    if (!x.isHalfOfPair()) {
      return parser.lexer.error(
          separator, "invalid operand for instruction", "only v_dual_ instructions come in pairs");
    } else if (furthest == NO_FORM && !secondIsWrong) {
      return parser.lexer.error(
          start,
          "instruction not supported on this GPU",
          x.name + " can only be the second of a pair");
    } else if (secondIsWrong && (furthest < split || y.variant != null)) {
      return parser.lexer.error(secondStart, "invalid VOPDY instruction");
    }
    if (furthest == split && !secondIsWrong) {
      return parser.lexer.error(separator, "invalid operand for instruction", left.hint(x.forms));
    }
    return at(furthest, start, secondIsWrong ? right.hint(y.forms) : left.hint(x.forms));
  }

  /**
   * The forms of a memory instruction differ in how they make the address, so the one that gets
   * furthest may access another place. A form that fits but for the width of one run of registers
   * keeps all that was written.
   */
  private @Nullable String otherWidth(Form[] forms) {
    for (Form form : forms) {
      int at = matcher.match(form, operands, first, end);
      Slot slot = matcher.refusing;
      int written =
          slot == null || at >= end || at < first ? Register.NONE : operands[at].register();
      if (slot == null
          || slot.syntax != Syntax.OPERAND
          || slot.hasVariableWidth()
          || written == Register.NONE
          || Register.file(written) == Register.SPECIAL
          || Register.isHalf(written)) {
        continue;
      }
      int resized =
          Register.of(Register.file(written), Register.index(written), slot.dwords(parser.target));
      ParsedOperand[] changed = operands.clone();
      changed[at] = new ParsedOperand();
      changed[at].set(ParsedOperand.REGISTER, resized, operands[at].start);
      if (operands[at].modifiers == 0
          && isAligned(resized)
          && matcher.match(form, changed, first, end) == OperandMatcher.MATCHES) {
        return "with these operands, operand "
            + (at - first + 1)
            + " must be "
            + SlotDescription.of(slot, parser.target)
            + ", such as "
            + RegisterNames.of(resized);
      }
    }
    return null;
  }

  private static boolean isAligned(int register) {
    return Register.isVector(register)
        || Register.index(register) % RegisterCodes.scalarAlignment(Register.dwords(register)) == 0;
  }

  private @Nullable String hint(Form[] forms) {
    if (forms.length == 0) {
      return "this GPU lacks the instruction";
    }
    String otherWidth = forms[0].format.isMemory() ? otherWidth(forms) : null;
    if (otherWidth != null) {
      return otherWidth;
    }
    int furthest = NO_FORM;
    Slot slot = null;
    for (Form form : forms) {
      int at = matcher.match(form, operands, first, end);
      // Of two forms that get as far, the long one takes more, and the lane patterns are rarely
      // meant.
      if (at > furthest || (at == furthest && form.variant == Variant.E64)) {
        furthest = at;
        slot = matcher.refusing;
      }
    }
    String late = furthest >= first && furthest < end ? whyNoNumber(operands[furthest]) : null;
    if (furthest >= first && furthest < end && isAddressMode(operands[furthest])) {
      return "with "
          + operands[furthest].syntax.spelling
          + ", the address must be in VGPRs: one for idxen or offen, and two for both or for addr64";
    } else if (slot == null && late != null) {
      return late + ", or is a misspelled modifier";
    } else if (slot == null) {
      boolean isModifier =
          furthest >= first && furthest < end && operands[furthest].kind == ParsedOperand.NAMED;
      return isModifier
          ? "this modifier is repeated, out of order, out of range, or not for these operands"
          : "there are too many operands, or one is a misspelled modifier";
    }
    String wanted = SlotDescription.of(slot, parser.target);
    if (furthest == end) {
      return "operand " + (furthest - first + 1) + " is missing: " + wanted;
    }
    String rule = SlotDescription.brokenRule(slot, operands[furthest], parser.target);
    if (rule != null) {
      return rule;
    }
    String need = "operand " + (furthest - first + 1) + " must be " + wanted;
    String remedy =
        late != null
            ? late
            : SlotDescription.otherWaveSize(slot, operands[furthest], parser.target);
    return remedy == null ? need : need + "; " + remedy;
  }

  /** Whether it says how to use an address, in a line that has {@code off} for one. */
  private boolean isAddressMode(ParsedOperand operand) {
    boolean hasNoAddress = false;
    for (int i = first; i < end; i++) {
      hasNoAddress |= operands[i].kind == ParsedOperand.NAMED && operands[i].syntax == Syntax.OFF;
    }
    return hasNoAddress
        && operand.kind == ParsedOperand.NAMED
        && (operand.syntax == Syntax.OFFEN
            || operand.syntax == Syntax.IDXEN
            || operand.syntax == Syntax.ADDR64);
  }

  private @Nullable String whyNoNumber(ParsedOperand operand) {
    Expr value = operand.kind == ParsedOperand.EXPRESSION ? operand.expression : null;
    if (value != null && value.toString().equals(Syntax.OFF.spelling)) {
      return "this instruction takes no off here";
    }
    return value == null ? null : parser.expressions.whyNotAbsolute(value);
  }

  /** A hint for text that is no operand of the instruction at all. */
  static String whyNoOperand(Lexer lexer) {
    return lexer.kind == Token.IDENTIFIER
        ? "this instruction takes no " + lexer.text() + " here on this GPU, or has one already"
        : "this operand takes no neg or abs modifier";
  }
}
