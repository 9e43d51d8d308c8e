package dev.wavesmith.asm.instruction;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Fixup;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the instructions of one assembly. */
public final class InstructionParser {
  private final Parser parser;
  private final Lexer lexer;

  /** The target whose forms a mnemonic has. */
  private final Target forms;

  private final RegisterParser registers;
  private final SourceParser sources;
  private final NamedOperandParser named;
  private final MemoryOperandParser memory;
  private final OperandMatcher matcher;
  private final OperandBinder binder;
  private final InstructionChecks checks;
  private final BoundInstruction first;
  private final BoundInstruction second;

  private ParsedOperand[] operands = {};
  private int count;

  public InstructionParser(Parser parser) {
    this.parser = parser;
    lexer = parser.lexer;
    // Register halves are in the hardware from gfx11 on, and newer compilers always write them.
    forms = parser.strictness.copiesFaults() ? parser.target : parser.target.withHalves();
    registers = new RegisterParser(parser);
    sources = new SourceParser(parser, registers);
    named = new NamedOperandParser(parser);
    memory = new MemoryOperandParser(parser, registers, sources, this);
    Constants constants = new Constants(parser.target);
    matcher = new OperandMatcher(parser.target, constants);
    binder = new OperandBinder(constants);
    checks = new InstructionChecks(parser.target, parser.strictness);
    first = new BoundInstruction(new Instruction(), parser);
    second = new BoundInstruction(first.instruction.second(), parser);
  }

  /**
   * Reads from just past the mnemonic up to the end of the statement, or throws.
   *
   * @param start where the mnemonic is
   * @return an instruction that the next call overwrites
   */
  public Instruction parse(Word name, int start) {
    Mnemonic mnemonic = mnemonic(name, start);
    count = 0;
    parseOperands(mnemonic, 0);
    if (mnemonic.forms[0].format == Format.VOPD || !lexer.isAtEndOfStatement()) {
      return parsePair(mnemonic, start);
    }
    for (Form form : mnemonic.forms) {
      if (bind(form, 0, count, first, start)) {
        checks.check(first);
        return first.instruction;
      }
    }
    throw new Mismatch(parser, matcher, operands, 0, count).explain(mnemonic, start);
  }

  /** The fixup for the last instruction's operand whose value is not known yet, if it has one. */
  public @Nullable Fixup fixup(int instructionSize) {
    for (int i = 0; i < count; i++) {
      ParsedOperand operand = operands[i];
      if (operand.kind == ParsedOperand.EXPRESSION && operand.expression != null) {
        return Fixup.inInstruction(
            first.form().size(), instructionSize, operand.expression, lexer.at(operand.start));
      }
    }
    return null;
  }

  public int operandCount() {
    return count;
  }

  /** The register that the last instruction names in an operand, or {@link Register#NONE}. */
  public int registerAt(int operand) {
    return operands[operand].register();
  }

  /** Where an operand of the last instruction is in the text. */
  public int startOf(int operand) {
    return operands[operand].start;
  }

  /**
   * The bit of the last instruction's encoding at which the number of a VGPR operand lies, or -1 if
   * a rule relates it to the other VGPRs.
   */
  public int freeVgprField(int operand) {
    Form form = first.form();
    for (int i = 0; i < form.slotCount() && !InstructionChecks.relatesVgprs(form); i++) {
      if (first.written(form.slot(i).role) == operands[operand]) {
        return form.positionOfLowByte(form.slot(i).role);
      }
    }
    return -1;
  }

  private Mnemonic mnemonic(Word name, int start) {
    if (name.mnemonic instanceof Mnemonic known) {
      return known;
    }
    Mnemonic mnemonic = new Mnemonic(name.text(), forms);
    if (mnemonic.forms.length == 0) {
      throw UnknownMnemonic.explain(mnemonic, parser, start);
    }
    name.mnemonic = mnemonic;
    return mnemonic;
  }

  /** Reads operands up to the end of the statement, or to the {@code ::} within a pair. */
  private void parseOperands(Mnemonic mnemonic, int moreAllowances) {
    Format format = mnemonic.forms[0].format;
    for (int base = count; !lexer.isAtEndOfStatement() && lexer.kind != Token.COLON; ) {
      if (format != Format.MTBUF && acceptPlainRegisters(mnemonic, base)) {
        continue;
      }
      int position = count - base;
      if (!memory.parse(format, position)) {
        parseOperand(mnemonic.at(position), position == 0 ? 0 : moreAllowances, nextOperand());
      }
      lexer.accept(Token.COMMA);
    }
  }

  /** Reads the commonest operands, and their commas, without making tokens of them. */
  private boolean acceptPlainRegisters(Mnemonic mnemonic, int base) {
    byte[] text = lexer.bytes();
    int at = lexer.start;
    boolean afterComma = true;
    while (afterComma && !mnemonic.at(count - base).symbolic) {
      int register = registers.scanPlain(text, at);
      if (register == Register.NONE) {
        break;
      }
      nextOperand().set(ParsedOperand.REGISTER, register, at);
      at = registers.plainEnd;
      afterComma = text[at] == ',';
      at += !afterComma ? 0 : text[at + 1] == ' ' ? 2 : 1;
    }
    if (at == lexer.start) {
      return false;
    }
    lexer.rewind(at);
    if (!afterComma) {
      lexer.accept(Token.COMMA);
    }
    return true;
  }

  ParsedOperand nextOperand() {
    if (count == operands.length) {
      operands = Arrays.copyOf(operands, 2 * count + 8);
      for (int i = count; i < operands.length; i++) {
        operands[i] = new ParsedOperand();
      }
    }
    return operands[count++];
  }

  private void parseOperand(Mnemonic.Position position, int moreAllowances, ParsedOperand operand) {
    int start = lexer.start;
    if (!position.symbolic && registers.isAtRegister()) {
      operand.set(ParsedOperand.REGISTER, registers.parse(), start);
      return;
    }
    for (Syntax syntax : position.named) {
      if (syntax == Syntax.BRANCH ? parseBranchTarget(operand) : named.parse(syntax, operand)) {
        return;
      }
    }
    if (!sources.parse(operand, position.allowances | moreAllowances)) {
      throw lexer.error(start, "not a valid operand.", Mismatch.whyNoOperand(lexer));
    }
  }

  private boolean parseBranchTarget(ParsedOperand operand) {
    if (registers.isAtRegister() || !sources.parseWithoutLit(operand)) {
      return false;
    }
    if (operand.kind == ParsedOperand.EXPRESSION) {
      if (!(operand.expression instanceof Expr.Reference)) {
        throw lexer.error(operand.start, "expected an absolute expression or a label");
      }
    } else if (operand.constantKind == Instruction.CONSTANT && !Constants.fits(operand.value, 16)) {
      throw lexer.error(operand.start, "expected a 16-bit signed jump offset");
    }
    return true;
  }

  private boolean bind(Form form, int from, int to, BoundInstruction into, int start) {
    if (matcher.match(form, operands, from, to) != OperandMatcher.MATCHES) {
      return false;
    }
    into.reset(form, start);
    binder.bind(form, matcher.inSlot, into);
    return true;
  }

  private Instruction parsePair(Mnemonic x, int start) {
    int split = count;
    if (lexer.isAtEndOfStatement()) {
      throw lexer.error(
          start,
          "too few operands for instruction",
          "a dual-issue pair is written 'v_dual_... :: v_dual_...'");
    } else if (lexer.bytes()[lexer.end] != ':') {
      throw lexer.error("unknown token in expression");
    }
    int separator = lexer.start;
    lexer.next();
    lexer.next();
    int secondStart = lexer.start;
    Word name = lexer.word;
    lexer.expect(Token.IDENTIFIER, "expected a VOPDY instruction after ::");
    Mnemonic y = name.mnemonic instanceof Mnemonic known ? known : new Mnemonic(name.text(), forms);
    if (y.forms.length > 0) {
      name.mnemonic = y;
    }
    // Where some partner could be negated, a minus is read, and refused with its operand.
    parseOperands(
        y.isHalfOfPair() ? y : x,
        x.half(Property.DUAL_X, true) == null ? 0 : Allowance.NEG_ABS.bit);
    if (!lexer.isAtEndOfStatement()) {
      throw lexer.error("unknown token in expression");
    }
    // The longer encoding is for pairs that the shorter one cannot hold.
    boolean fitsShort = bindPair(x, y, split, false, start, secondStart);
    if (!fitsShort || !PairChecks.hasSeparateBanks(first, second)) {
      boolean fitsLong = bindPair(x, y, split, true, start, secondStart);
      if (fitsShort && !(fitsLong && PairChecks.prefersLong(first, second))) {
        bindPair(x, y, split, false, start, secondStart);
      } else if (!fitsLong) {
        throw new Mismatch(parser, matcher, operands, 0, count)
            .explainPair(x, y, split, start, separator, secondStart);
      }
    }
    checks.checkPair(first, second);
    return first.instruction;
  }

  private boolean bindPair(
      Mnemonic x, Mnemonic y, int split, boolean isLong, int start, int secondStart) {
    Form formX = x.half(Property.DUAL_X, isLong);
    Form formY = y.half(Property.DUAL_Y, isLong);
    return y.isHalfOfPair()
        && formX != null
        && formY != null
        && bind(formX, 0, split, first, start)
        && bind(formY, split, count, second, secondStart);
  }
}
