package dev.wavesmith.mc;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects a program's bytes, symbols and fixups, and finishes them into an {@link ObjectModule}.
 */
public final class ObjectOutput extends Output {
  /** A fixup and the place of the instruction or datum that it belongs to. */
  record PlacedFixup(Fragment fragment, int offset, Fixup fixup) {}

  /** A relocation that {@code .reloc} asked for. */
  record Request(
      Section section, Expr offset, RelocationType type, Expr value, @Nullable Span span) {}

  private final Diagnostics diagnostics;
  private final Strictness strictness;
  private final boolean padsBranches;
  private final List<Section> sections = new ArrayList<>();
  private final List<PlacedFixup> fixups = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();
  private final List<Symbol> mentioned = new ArrayList<>();
  private @Nullable List<Symbol> significant;

  /** The first fragment of the current subsection, and the one being filled. */
  private Fragment head;

  private Fragment fragment;
  private int fragmentCount;

  /** The sum of {@link Fragment#counted}, which stops a runaway before layout can. */
  private long countedBytes;

  public ObjectOutput(
      Target target, Limits limits, Strictness strictness, Diagnostics diagnostics) {
    super(target, limits);

    this.diagnostics = diagnostics;
    this.strictness = strictness;
    this.padsBranches = target.has(Feature.OFFSET_3F_BUG);
    head = open(text(), 0);
    fragment = head;
    text().alignAtLeast(Integer.BYTES);
  }

  /** The fragment that is being filled. */
  Fragment fragment() {
    return fragment;
  }

  @Override
  public int entryCount() {
    return super.entryCount() + fixups.size() + requests.size() + fragmentCount;
  }

  /** Places what there is so far, so that tables about it can use its addresses. */
  public void layOut() {
    // What is wrong now is still wrong in finish(), which reports it.
    new Layout(sections, evaluator, limits).settle(new Diagnostics());
  }

  /** Lays out the sections and resolves the fixups. The result is void if errors were reported. */
  public ObjectModule finish() {
    Layout layout = new Layout(sections, evaluator, limits);
    layout.settle(diagnostics);
    List<byte[]> contents = layout.join();
    boolean explicitAddends = target.triple().isHsa();
    Resolver resolver =
        new Resolver(symbols, evaluator, strictness, diagnostics, explicitAddends, padsBranches);
    for (PlacedFixup placed : fixups) {
      resolver.resolve(placed, contents.get(placed.fragment().section.index));
    }
    for (Request request : requests) {
      resolver.resolve(request);
    }
    return new ModuleBuilder(sections, symbols, evaluator, diagnostics)
        .build(contents, resolver.relocations(), significant, explicitAddends);
  }

  @Override
  void enter(Section section, int subsection, boolean changed) {
    head = open(section, subsection);
    fragment = head.last;
  }

  private Fragment open(Section section, int subsection) {
    if (section.index < 0) {
      section.index = sections.size();
      sections.add(section);
      Fragment first = new Fragment(section);
      first.placed = true;
      section.subsections.put(0, first);
      section.start().fragment = first;
      Symbol group = section.header().group();
      if (group != null) {
        symbols.use(group);
      }
      symbols.use(section.start());
    }
    Fragment first = section.subsections.get(subsection);
    if (first == null) {
      first = new Fragment(section);
      fragmentCount++;
      section.subsections.put(subsection, first);
    }
    return first;
  }

  @Override
  void writeLabel(Symbol symbol) {
    symbols.use(symbol);
    symbol.fragment = fragment;
    symbol.offset = fragment.size;
    if (fragment.section.has(Elf.SHF_TLS)) {
      symbol.type = Elf.STT_TLS;
    }
  }

  @Override
  void writeAssignment(Symbol symbol) {
    symbols.use(symbol);
    if (symbol.value != null) {
      mention(symbol.value);
    }
  }

  private void mention(Expr expr) {
    expr.collectSymbols(mentioned);
    for (int index = 0; index < mentioned.size(); index++) {
      symbols.use(mentioned.get(index));
    }
    mentioned.clear();
  }

  @Override
  public void common(Symbol symbol, long size, long alignment, @Nullable Span span) {
    if (symbol.binding != Elf.STB_LOCAL) {
      declareCommon(symbol, ObjectSymbol.COMMON, size, alignment, span);
      return;
    }
    pushSection();
    switchSection(
        section(Section.Header.of(".bss", Elf.SHT_NOBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE)));
    try {
      align(alignment, 0, 1, 0, span);
      label(symbol, span);
      space(Expr.of(size), 0, span);
    } finally {
      popSection();
    }
    symbol.type = Elf.STT_OBJECT;
    symbol.size = Expr.of(size);
  }

  @Override
  public void localCommon(Symbol symbol, long size, @Nullable Span span) {
    symbol.binding = Elf.STB_LOCAL;
    common(symbol, size, 1, span);
  }

  @Override
  public void lds(Symbol symbol, long size, long alignment, @Nullable Span span) {
    declareCommon(symbol, ObjectSymbol.LDS, size, alignment, span);
  }

  private void declareCommon(
      Symbol symbol, int kind, long size, long alignment, @Nullable Span span) {
    if (symbol.isCommon()
        && (symbol.commonKind != kind
            || symbol.commonAlignment != alignment
            || !(symbol.size instanceof Expr.Constant old && old.value == size))) {
      throw new InputError(span, "Symbol: " + symbol.name() + " redeclared as different type");
    }
    if (kind == ObjectSymbol.COMMON) {
      symbols.use(symbol);
    }
    symbol.commonKind = kind;
    symbol.commonAlignment = alignment;
    symbol.type = Elf.STT_OBJECT;
    symbol.size = Expr.of(size);
  }

  /** Adds zeros to the current fragment and returns their offset in it. */
  private int extend(long count, @Nullable Span span) {
    Fragment into = fragment;
    int at = into.size;
    if (count > into.bytes.length - at) {
      long capacity = limits.maxArrayBytes();
      if (count > capacity - at) {
        throw limits.tooLarge(span, "section " + into.section.name());
      }
      if (!into.section.isZeroFilled()) {
        countedBytes += at + count - into.counted;
        into.counted = at + (int) count;
        limits.requireOutputFits(countedBytes, span);
        into.bytes = Arrays.copyOf(into.bytes, (int) Math.min(capacity, 2L * at + count + 64));
      }
    }
    into.size = at + (int) count;
    return at;
  }

  /** Whether bytes are to be stored: in a section of zeros they are not, and must be zero. */
  private boolean stores(boolean areZero, @Nullable Span span) {
    if (!fragment.section.isZeroFilled()) {
      return true;
    }
    if (!areZero) {
      throw new InputError(
          span, "BSS section '" + fragment.section.name() + "' cannot have non-zero bytes");
    }
    return false;
  }

  @Override
  public void bytes(byte[] data) {
    int at = extend(data.length, null);
    if (stores(
        fragment.section.isZeroFilled() && Arrays.equals(data, new byte[data.length]), null)) {
      System.arraycopy(data, 0, fragment.bytes, at, data.length);
    }
  }

  @Override
  public void integer(long value, int size) {
    int at = extend(size, null);
    if (stores(value == 0, null)) {
      Fragment.put(fragment.bytes, at, value, size);
    }
  }

  /** Whether a number can be read from {@code size} bytes, as signed or as unsigned. */
  public static boolean fits(long value, int size) {
    return size == Long.BYTES || value >>> (8 * size) == 0 || value >> (8 * size - 1) == -1;
  }

  @Override
  public void value(Expr value, int size, @Nullable Span span) {
    mention(value);
    if (evaluator.isAbsolute(value)) {
      if (!fits(evaluator.value(), size)) {
        throw new InputError(span, "value evaluated as " + evaluator.value() + " is out of range.");
      }
      integer(evaluator.value(), size);
    } else if (stores(false, span)) {
      Fixup fixup = new Fixup(0, FixupKind.ofData(size), value, span);
      fixups.add(new PlacedFixup(fragment, extend(size, span), fixup));
    }
  }

  @Override
  public void leb128(Expr value, boolean signed, @Nullable Span span) {
    if (evaluator.isAbsolute(value)) {
      bytes(Leb128.encode(evaluator.value(), signed));
    } else {
      mention(value);
      add(new Gap.VariableNumber(value, signed, span), false);
    }
  }

  @Override
  public void space(Expr count, int value, @Nullable Span span) {
    add(new Gap.Fill(count, value & 0xff, 1, span), evaluator.isAbsolute(count));
  }

  @Override
  public void fill(Expr count, int size, long value, @Nullable Span span) {
    boolean known = evaluator.isAbsolute(count);
    if (known && evaluator.value() < 0) {
      diagnostics.warning(span, "'.fill' directive with negative repeat count has no effect");
    } else if (size > 0) {
      add(new Gap.Fill(count, known ? value & 0xffffffffL : value, size, span), known);
    }
  }

  @Override
  public void alignCode(long alignment, long limit, @Nullable Span span) {
    alignSection(alignment, span);
    add(Gap.Alignment.ofCode(alignment, limit, span), fragment.placed);
  }

  @Override
  public void align(long alignment, long value, int size, long limit, @Nullable Span span) {
    alignSection(alignment, span);
    add(new Gap.Alignment(alignment, value, size, limit, span), fragment.placed);
  }

  @Override
  public void alignToSize(long preferred, Symbol end, int filling, @Nullable Span span) {
    requireAlignmentFits(preferred, span);
    add(new Gap.SizeAlignment(preferred, end, fragment.section, filling, span), false);
  }

  private void alignSection(long alignment, @Nullable Span span) {
    requireAlignmentFits(alignment, span);
    fragment.section.alignAtLeast(alignment);
  }

  private void requireAlignmentFits(long alignment, @Nullable Span span) {
    if (alignment > limits.maxArrayBytes()) {
      throw limits.tooLarge(span, "the alignment");
    }
  }

  @Override
  public void origin(Expr offset, int value, @Nullable Span span) {
    add(new Gap.Origin(offset, fragment.section, value, span), false);
  }

  /** Writes a gap now if its size is known, and otherwise ends the fragment with it. */
  private void add(Gap gap, boolean known) {
    boolean stored = stores(gap.isZero(), gap.span);
    if (known) {
      gap.size = gap.measure(fragment.size, evaluator);
      int at = extend(gap.size, gap.span);
      if (stored) {
        gap.write(fragment.bytes, at);
      }
    } else {
      Fragment next = new Fragment(fragment.section);
      fragmentCount++;
      fragment.gap = gap;
      fragment.next = next;
      head.last = next;
      fragment = next;
    }
  }

  @Override
  public void relocation(
      Expr offset, RelocationType type, String name, @Nullable Expr value, @Nullable Span span) {
    Expr relocated = value == null ? Expr.of(0) : value;
    mention(relocated);
    requests.add(new Request(fragment.section, offset, type, relocated, span));
  }

  @Override
  public void ident(byte[] text) {
    pushSection();
    switchSection(
        section(
            Section.Header.of(".comment", Elf.SHT_PROGBITS, Elf.SHF_MERGE | Elf.SHF_STRINGS, 1)));
    if (fragment.size == 0) {
      integer(0, 1);
    }
    bytes(Arrays.copyOf(text, text.length + 1));
    popSection();
  }

  @Override
  public void addressSignificant(@Nullable Symbol symbol) {
    if (significant == null) {
      significant = new ArrayList<>();
    }
    if (symbol != null) {
      significant.add(symbol);
    }
  }

  @Override
  public @Nullable TextBuffer instructionText() {
    return null;
  }

  @Override
  public void instruction(byte[] code, int length, @Nullable Fixup fixup) {
    Fragment into = fragment;
    int at = into.size;
    if (length <= into.bytes.length - at) {
      into.size = at + length;
    } else if (stores(false, null)) {
      extend(length, null);
    }
    System.arraycopy(code, 0, into.bytes, at, length);
    if (fixup != null) {
      mention(fixup.value());
      fixups.add(new PlacedFixup(fragment, at, fixup));
      if (padsBranches && fixup.kind() == FixupKind.BRANCH) {
        add(new Gap.BranchPadding(fixup.value(), fragment.section), false);
      }
    }
  }
}
