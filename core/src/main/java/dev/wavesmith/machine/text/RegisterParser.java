package dev.wavesmith.machine.text;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterBank;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.LowLevelType.Kind;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads register operands, and keeps what a function's text says about each virtual register. */
final class RegisterParser {
  private static final String EXPECTED_TYPE =
      "expected sN, pA, <M x sN>, <M x pA>, <vscale x M x sN>, or <vscale x M x pA> for GlobalISel type";
  private static final String EXPECTED_VECTOR = "expected <M x sN> or <M x pA> for vector type";

  /** Registers with larger numbers are kept in a map. */
  private static final int DENSE_LIMIT = 1 << 22;

  /** A virtual register and how the text introduced it. */
  private static final class Entry {
    final VirtualRegister register;
    final long writtenNumber;
    final Span firstMention;
    boolean declared;

    Entry(VirtualRegister register, long writtenNumber, Span firstMention) {
      this.register = register;
      this.writtenNumber = writtenNumber;
      this.firstMention = firstMention;
    }
  }

  private final MachineFunction function;
  private final MirLexer lexer;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Entry> byName = new HashMap<>();
  private @Nullable Entry[] byNumber = new Entry[64];

  /** The N of the {@code (tied-def N)} on the operand just read, or -1. */
  int tiedDef;

  /** Whether the operand just read defines a generic register without stating its type. */
  boolean lacksType;

  RegisterParser(MachineFunction function, MirLexer lexer) {
    this.function = function;
    this.lexer = lexer;
  }

  boolean atRegister() {
    return lexer.token == MirLexer.PHYSICAL_REGISTER
        || lexer.token == MirLexer.VIRTUAL_REGISTER
        || lexer.token == MirLexer.NAMED_VIRTUAL_REGISTER
        || lexer.isWord("_");
  }

  boolean atOperand() {
    return (lexer.token == MirLexer.WORD && lexer.word.registerFlags != 0) || atRegister();
  }

  /** Reads a register with its flags, subregister index, class and type. */
  Operand operand(boolean isDef) {
    int flags = isDef ? Operand.DEF : 0;
    while (lexer.token == MirLexer.WORD && lexer.word.registerFlags != 0) {
      if ((flags | lexer.word.registerFlags) == flags) {
        throw lexer.error("duplicate '" + lexer.word.text + "' register flag");
      }
      flags |= lexer.word.registerFlags;
      lexer.next();
    }
    if (!atRegister()) {
      throw lexer.error("expected a register after register flags");
    }
    Operand operand = bareRegister(flags);
    tiedDef = -1;
    lacksType = false;
    if (lexer.token != ',' || operand.virtual() != null) {
      suffixes(operand);
    }
    if (operand.isDef() ? operand.isKill() : operand.isDead()) {
      throw lexer.error(
          operand.isDef() ? "cannot have a killed def operand" : "cannot have a dead use operand");
    }
    return operand;
  }

  Operand bareRegister(int flags) {
    if (lexer.token == MirLexer.VIRTUAL_REGISTER
        || lexer.token == MirLexer.NAMED_VIRTUAL_REGISTER) {
      Entry entry =
          lexer.token == MirLexer.VIRTUAL_REGISTER
              ? numbered(lexer.smallNumber(), null)
              : named(lexer.word.text, -1, null);
      lexer.next();
      return Operand.register(entry.register, flags);
    }
    PhysicalRegister register = lexer.accept(MirLexer.WORD) ? null : physicalOrNone();
    return register == null ? Operand.noRegister(flags) : Operand.register(register, flags);
  }

  @Nullable PhysicalRegister physicalOrNone() {
    if (lexer.token != MirLexer.PHYSICAL_REGISTER) {
      throw lexer.error("expected a named register");
    }
    Word name = lexer.word;
    if (name.register == null) {
      name.register = PhysicalRegister.named(name.text);
      if (name.register == null && !name.text.equals("noreg")) {
        throw lexer.error("unknown register name '" + name.text + "'");
      }
    }
    lexer.next();
    return name.register;
  }

  PhysicalRegister physical() {
    int start = lexer.start;
    PhysicalRegister register = physicalOrNone();
    if (register == null) {
      throw lexer.errorAt(start, "expected a named register");
    }
    return register;
  }

  private void suffixes(Operand operand) {
    VirtualRegister register = operand.virtual();
    if (lexer.accept('.')) {
      if (lexer.token != MirLexer.WORD) {
        throw lexer.error("expected a subregister index after '.'");
      }
      if (operand.setSubregister(SubregisterIndex.named(lexer.word.text)).subregister() == null) {
        throw lexer.error("use of unknown subregister index '" + lexer.word.text + "'");
      }
      lexer.next();
      if (register == null) {
        throw lexer.error("subregister index expects a virtual register");
      }
    }
    if (lexer.token == ':') {
      if (register == null) {
        throw lexer.error("register class specification expects a virtual register");
      }
      lexer.next();
      classOrBank(entries.get(register.number()));
    }
    if (lexer.accept('(')) {
      tieOrType(operand);
    } else if (register != null
        && operand.isDef()
        && register.registerClass() == null
        && entries.get(register.number()).declared) {
      lacksType = true;
    }
  }

  private void tieOrType(Operand operand) {
    if (!operand.isDef() && lexer.acceptWord("tied-def")) {
      tiedDef =
          (int)
              Math.min(
                  Integer.MAX_VALUE,
                  lexer.takeUnsigned("expected an integer literal after 'tied-def'")
                      & Long.MAX_VALUE);
      lexer.expect(')');
      if (!lexer.accept('(')) {
        return;
      }
    } else if (!operand.isDef() && !atType()) {
      throw lexer.error("expected tied-def or low-level type after '('");
    }
    VirtualRegister register = operand.virtual();
    if (register == null) {
      throw lexer.error("unexpected type on physical register");
    }
    LowLevelType type = type();
    lexer.expect(')');
    LowLevelType earlier = register.type();
    if (earlier != null && !type.matches(earlier)) {
      throw lexer.error("inconsistent type for generic virtual register");
    } else if (earlier == null || type.kind() != Kind.ANY) {
      register.setType(type);
    }
  }

  private void classOrBank(Entry entry) {
    String problem = lexer.token == MirLexer.WORD ? constrain(entry, lexer.word.text) : "";
    if (problem != null) {
      throw lexer.error(
          problem.isEmpty() ? "expected '_', register class, or register bank name" : problem);
    }
    lexer.next();
  }

  /** Gives a register a class or bank. Returns any conflict; an empty one for an unknown name. */
  private @Nullable String constrain(Entry entry, String name) {
    VirtualRegister register = entry.register;
    RegisterClass written = name.equals("_") ? null : RegisterClass.named(name);
    RegisterClass earlier = register.registerClass();
    if (written != null) {
      RegisterClass today = OldSpellings.registerClass(written);
      if (entry.declared && earlier != today) {
        return earlier == null
            ? "register class specification on generic register"
            : "conflicting register classes, previously: " + earlier.name();
      }
      register.setRegisterClass(today);
      if (written != today) {
        function.spellings().oldClasses.put(register, written);
      } else if (entry.declared) {
        function.spellings().oldClasses.remove(register);
      }
    } else {
      RegisterBank bank = name.equals("_") ? null : RegisterBank.named(name);
      if (bank == null && !name.equals("_")) {
        return "";
      } else if (earlier != null) {
        return "register bank specification on normal register";
      } else if (entry.declared && register.bank() != bank) {
        return "conflicting generic register banks";
      }
      register.setBank(bank);
    }
    entry.declared = true;
    return null;
  }

  /** Declares a register of the {@code registers} list. */
  VirtualRegister declare(long number, YamlNode id, YamlNode className) {
    Entry entry = numbered(number, id.span);
    if (entry.declared) {
      throw new InputError(id.span, "redefinition of virtual register '%" + number + "'");
    } else if (constrain(entry, className.text()) != null) {
      throw new InputError(
          className.span,
          "use of undefined register class or register bank '" + className.text() + "'");
    }
    return entry.register;
  }

  private Entry numbered(long number, @Nullable Span mention) {
    if (number < 0 || number >= DENSE_LIMIT) {
      return named(Long.toString(number), number, mention);
    }
    int index = (int) number;
    if (index >= byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, Math.max(index + 1, byNumber.length * 2));
    }
    Entry entry = byNumber[index];
    if (entry == null) {
      entry = create("", number, mention);
      byNumber[index] = entry;
    }
    return entry;
  }

  private Entry named(String key, long number, @Nullable Span mention) {
    Entry entry = byName.get(key);
    if (entry == null) {
      entry = create(number == -1 ? key : "", number, mention);
      byName.put(key, entry);
    }
    return entry;
  }

  private Entry create(String name, long number, @Nullable Span mention) {
    Entry entry =
        new Entry(
            function.newVirtualRegister(name),
            number,
            mention != null ? mention : lexer.span(lexer.start, lexer.start));
    entries.add(entry);
    return entry;
  }

  /** Fails unless every register has been given a usable class, a bank or {@code _}. */
  void requireAllDeclared() {
    for (Entry entry : entries) {
      RegisterClass registerClass = entry.register.registerClass();
      if (!entry.declared || (registerClass != null && !registerClass.isAllocatable())) {
        String name =
            entry.register.name().isEmpty()
                ? Long.toString(entry.writtenNumber)
                : entry.register.name();
        String problem =
            registerClass == null
                ? "Cannot determine class/bank of"
                : "Cannot use non-allocatable class '" + registerClass.name() + "' for";
        throw new InputError(
            entry.firstMention,
            problem + " virtual register " + name + " in function '" + function.name() + "'");
      }
    }
  }

  private boolean atType() {
    return lexer.token == '<'
        || (lexer.token == MirLexer.WORD
            && (lexer.word.type != null
                || lexer.word.text.charAt(0) == 'p'
                || scalarKind() != null));
  }

  /** The kind of scalar that the current word starts with, if any. */
  private @Nullable Kind scalarKind() {
    for (Kind kind : Kind.values()) {
      if (lexer.word.text.startsWith(kind.prefix())) {
        return kind;
      }
    }
    return null;
  }

  /** Reads a low-level type. */
  LowLevelType type() {
    int start = lexer.start;
    if (!atType()) {
      throw lexer.error(EXPECTED_TYPE);
    } else if (!lexer.accept('<')) {
      return elementType();
    } else if (lexer.isWord("vscale")) {
      throw lexer.error("scalable vectors are not supported");
    } else if (lexer.token != MirLexer.INTEGER) {
      throw lexer.errorAt(start, EXPECTED_VECTOR);
    }
    long count = lexer.number;
    if (count <= 0 || count > 0xffff || lexer.overflows) {
      throw lexer.error("invalid number of vector elements");
    }
    lexer.next();
    if (!lexer.acceptWord("x") || lexer.token == '<' || !atType()) {
      throw lexer.errorAt(start, EXPECTED_VECTOR);
    }
    LowLevelType element = elementType();
    if (element.bits() == 0 || element.bits() * count > Integer.MAX_VALUE / 2) {
      throw lexer.errorAt(lexer.previousEnd, "invalid size for scalar element in vector");
    } else if (!lexer.accept('>')) {
      throw lexer.errorAt(start, EXPECTED_VECTOR);
    }
    return LowLevelType.vector((int) count, element);
  }

  private LowLevelType elementType() {
    Word word = lexer.word;
    LowLevelType type = word.type;
    if (type == null) {
      Kind kind = scalarKind();
      int first = kind == null ? 1 : kind.prefix().length();
      long size = 0;
      for (int i = first; i < Math.max(first + 1, word.text.length()); i++) {
        if (i == word.text.length() || !Character.isDigit(word.text.charAt(i))) {
          throw lexer.error(
              kind == null || kind == Kind.ANY
                  ? "expected integers after 's'/'p' type character"
                  : EXPECTED_TYPE);
        }
        size = Math.min(size * 10 + word.text.charAt(i) - '0', Integer.MAX_VALUE);
      }
      if (kind == null ? size >= 1 << 24 : !kind.hasSize(size)) {
        throw lexer.error(
            kind != null ? "invalid size for scalar type" : "invalid address space number");
      }
      type =
          kind != null
              ? LowLevelType.scalar((int) size).withKind(kind)
              : LowLevelType.pointer((int) size);
      word.type = type;
    }
    lexer.next();
    return type;
  }
}
