package dev.wavesmith.mc;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the assembler and the code emitter write a program: as text ({@link TextOutput}) or as an
 * object ({@link ObjectOutput}). It starts in {@code .text}. A method throws {@link InputError} for
 * what cannot be written; spans say where in the input that came from.
 */
public abstract sealed class Output permits TextOutput, ObjectOutput {
  /** In place of a byte to pad with: pad with instructions that do nothing. */
  public static final int NO_OPS = -1;

  /** A section and one of its subsections. */
  private record Position(Section section, int subsection) {}

  private record Saved(Position current, @Nullable Position previous) {}

  private static final int ENTRIES_PER_SECTION = 4;

  final Target target;
  final Limits limits;
  final Evaluator evaluator;
  final Symbols symbols = new Symbols();

  private final Map<String, Section> sections = new HashMap<>();
  private final ArrayDeque<Saved> stack = new ArrayDeque<>();
  private Position current;
  private @Nullable Position previous;

  Output(Target target, Limits limits) {
    this.target = target;
    this.limits = limits;
    this.evaluator = new Evaluator(limits);
    current = new Position(text(), 0);
  }

  public final Target target() {
    return target;
  }

  public final Symbols symbols() {
    return symbols;
  }

  /** How many records besides symbols and bytes are held: a measure of the memory in use. */
  public int entryCount() {
    return ENTRIES_PER_SECTION * sections.size() + stack.size();
  }

  public final Section text() {
    return section(Section.Header.of(".text", Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR));
  }

  /** The section with this name, group, link and unique id, made as described if there is none. */
  public final Section section(Section.Header header) {
    String key =
        header.name() + '\0' + header.group() + '\0' + header.linkedTo() + '\0' + header.uniqueId();
    Section section = sections.get(key);
    if (section == null) {
      Symbol named = symbols.get(header.name());
      Symbol start = named.isDefined() ? new Symbol(header.name(), false) : named;
      section = new Section(header, start);
      start.section = section;
      start.type = Elf.STT_SECTION;
      start.binding = Elf.STB_LOCAL;
      sections.put(key, section);
    }
    return section;
  }

  public final Section currentSection() {
    return current.section();
  }

  public final void switchSection(Section section) {
    switchSection(section, 0);
  }

  public final void switchSection(Section section, int subsection) {
    previous = current;
    moveTo(new Position(section, subsection));
  }

  /** Returns to the section before the last switch, and says whether there was one. */
  public final boolean switchToPrevious() {
    Position position = previous;
    if (position != null) {
      switchSection(position.section(), position.subsection());
    }
    return position != null;
  }

  public final void pushSection() {
    stack.push(new Saved(current, previous));
  }

  /**
   * Returns to the section of the matching {@link #pushSection}, and says whether there was one.
   */
  public final boolean popSection() {
    Saved saved = stack.poll();
    if (saved != null) {
      previous = saved.previous();
      moveTo(saved.current());
    }
    return saved != null;
  }

  private void moveTo(Position position) {
    boolean changed =
        position.section() != current.section() || position.subsection() != current.subsection();
    current = position;
    enter(position.section(), position.subsection(), changed);
  }

  abstract void enter(Section section, int subsection, boolean changed);

  /** Defines {@code symbol} as the current place. */
  public final void label(Symbol symbol, @Nullable Span span) {
    if (symbol.isDefined() || symbol.isCommon()) {
      throw new InputError(span, "symbol '" + symbol.name() + "' is already defined");
    }
    symbol.section = currentSection();
    writeLabel(symbol);
  }

  abstract void writeLabel(Symbol symbol);

  /** Defines a new private label as the current place. */
  public final Symbol here() {
    Symbol symbol = symbols.temporary();
    label(symbol, null);
    return symbol;
  }

  /** Makes an undefined symbol a variable with a number as its value. */
  public final void assign(Symbol symbol, long value, boolean redefinable) {
    symbols.predefine(symbol, value);
    symbol.redefinable = redefinable;
    writeAssignment(symbol);
  }

  /** Makes an undefined symbol a variable. */
  public final void assign(Symbol symbol, Expr value, boolean redefinable, @Nullable Span span) {
    if (value instanceof Expr.Constant number) {
      assign(symbol, number.value, redefinable);
    } else {
      symbol.variable = true;
      symbol.redefinable = redefinable;
      symbol.value = value;
      symbol.definition = span;
      writeAssignment(symbol);
      symbol.value = evaluator.shortened(value);
    }
  }

  abstract void writeAssignment(Symbol symbol);

  public void attribute(Symbol symbol, SymbolAttribute attribute) {
    symbols.use(symbol);
    if (attribute.isType()) {
      symbol.type = strongerType(symbol.type, attribute.elfValue);
    } else if (attribute.isBinding()) {
      symbol.binding = attribute.elfValue;
    } else if (attribute != SymbolAttribute.NO_DEAD_STRIP) {
      symbol.visibility = attribute.elfValue;
    }
  }

  /** Of two types given to one symbol, the one that says more; ELF numbers them in that order. */
  static int strongerType(int first, int second) {
    return Math.max(first, second);
  }

  /** Sets a symbol's ELF binding, type and visibility, and prints nothing. Pass -1 to keep one. */
  public final void describe(Symbol symbol, int binding, int type, int visibility) {
    symbol.binding = binding < 0 ? symbol.binding : binding;
    symbol.type = type < 0 ? symbol.type : type;
    symbol.visibility = visibility < 0 ? symbol.visibility : visibility;
  }

  public void size(Symbol symbol, Expr size, @Nullable Span span) {
    symbol.size = size;
    symbol.sizeSpan = span;
  }

  /** Reserves zeros that the linker places, or that go in {@code .bss} if the symbol is local. */
  public abstract void common(Symbol symbol, long size, long alignment, @Nullable Span span);

  /** Reserves zeros in {@code .bss} for a local symbol. */
  public abstract void localCommon(Symbol symbol, long size, @Nullable Span span);

  /** Declares a variable in LDS, which the loader places. */
  public abstract void lds(Symbol symbol, long size, long alignment, @Nullable Span span);

  public abstract void bytes(byte[] data);

  /** Writes the low {@code size} bytes of a number: 1, 2, 4 or 8. */
  public abstract void integer(long value, int size);

  public abstract void value(Expr value, int size, @Nullable Span span);

  /** Writes a variable-length number. */
  public abstract void leb128(Expr value, boolean signed, @Nullable Span span);

  /** Writes {@code count} bytes of {@code value}. */
  public abstract void space(Expr count, int value, @Nullable Span span);

  /**
   * Writes {@code count} units of {@code size} bytes, each starting with 32 bits of {@code value}.
   */
  public abstract void fill(Expr count, int size, long value, @Nullable Span span);

  /** Pads with {@code s_nop}; not at all if that takes more than a {@code limit} other than 0. */
  public abstract void alignCode(long alignment, long limit, @Nullable Span span);

  /** Pads with {@code value} in units of {@code size} bytes. */
  public abstract void align(long alignment, long value, int size, long limit, @Nullable Span span);

  /**
   * Aligns what lies between here and {@code end} to the power of two that holds it, but to no more
   * than {@code preferred}.
   *
   * @param filling a byte, or {@link #NO_OPS}
   */
  public abstract void alignToSize(long preferred, Symbol end, int filling, @Nullable Span span);

  /** Pads with bytes of {@code value} up to an offset in the section. */
  public abstract void origin(Expr offset, int value, @Nullable Span span);

  /**
   * Asks for a relocation as {@code .reloc} does.
   *
   * @param name the type as the input spelled it
   */
  public abstract void relocation(
      Expr offset, RelocationType type, String name, @Nullable Expr value, @Nullable Span span);

  /** Records the name of the tool that made the input. */
  public abstract void ident(byte[] text);

  /** Asks for a table of the symbols whose addresses matter, and adds to it unless given null. */
  public abstract void addressSignificant(@Nullable Symbol symbol);

  /**
   * Where to print the next instruction before {@link #instruction}, or null if no text is wanted.
   */
  public abstract @Nullable TextBuffer instructionText();

  /** Writes the instruction whose encoding is the first {@code length} bytes of {@code code}. */
  public abstract void instruction(byte[] code, int length, @Nullable Fixup fixup);
}
