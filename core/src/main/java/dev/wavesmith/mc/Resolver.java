package dev.wavesmith.mc;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns each fixup of a placed program into bytes or into a relocation. */
final class Resolver {
  /** A relocation whose symbol has no index yet. */
  record Pending(
      Section section, long offset, RelocationType type, @Nullable Symbol symbol, long addend) {}

  private final Symbols symbols;
  private final Evaluator evaluator;
  private final Strictness strictness;
  private final Diagnostics diagnostics;
  private final boolean explicitAddends;
  private final boolean padsBranches;
  private final List<Pending> relocations = new ArrayList<>();

  Resolver(
      Symbols symbols,
      Evaluator evaluator,
      Strictness strictness,
      Diagnostics diagnostics,
      boolean explicitAddends,
      boolean padsBranches) {
    this.symbols = symbols;
    this.evaluator = evaluator;
    this.strictness = strictness;
    this.diagnostics = diagnostics;
    this.explicitAddends = explicitAddends;
    this.padsBranches = padsBranches;
  }

  List<Pending> relocations() {
    return relocations;
  }

  /** Whether no linker can change the distance from {@code section} to {@code label}. */
  static boolean isFixedIn(Symbol label, Section section) {
    return label.section == section && label.binding() == Elf.STB_LOCAL;
  }

  void resolve(ObjectOutput.PlacedFixup placed, byte[] contents) {
    Fixup fixup = placed.fixup();
    int at = (int) placed.fragment().address + placed.offset() + fixup.offset();
    try {
      long value = valueOf(fixup, placed.fragment().section, at);
      Fragment.put(contents, at, value, fixup.kind().size());
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
  }

  void resolve(ObjectOutput.Request request) {
    boolean known = evaluator.isRelocatable(request.offset()) && evaluator.resolveAlias();
    Symbol base = evaluator.added;
    Section section = base == null ? request.section() : base.section;
    if (!known || section == null || evaluator.subtracted != null) {
      diagnostics.error(request.span(), ".reloc offset is not relocatable");
      return;
    }
    long offset = evaluator.constant + (base == null ? 0 : base.address());
    if (offset < 0 || offset > section.size) {
      diagnostics.error(request.span(), ".reloc offset is outside its section");
    } else if (!evaluator.isRelocatable(request.value()) || evaluator.subtracted != null) {
      diagnostics.error(request.span(), "expected relocatable expression");
    } else {
      relocate(section, offset, request.type(), evaluator.added, evaluator.constant);
    }
  }

  /** What goes into the bytes at {@code at}; a relocation is recorded if that is not all. */
  private long valueOf(Fixup fixup, Section section, int at) {
    if (!evaluator.isRelocatable(fixup.value())) {
      Symbol undefined = fixup.value().firstUndefined();
      String capitals = undefined == null ? null : NameHints.forCapitals(undefined.name());
      throw new InputError(
          Diagnostic.error(fixup.span(), "expected relocatable expression")
              .withHint(capitals != null ? capitals : evaluator.whyUndefined(fixup.value())));
    }
    Symbol symbol = evaluator.added;
    Symbol base = evaluator.subtracted;
    Specifier specifier = evaluator.specifier;
    long addend = evaluator.constant;
    boolean pcRelative = fixup.kind().isPcRelative(fixup.value());
    if (base != null) {
      addend += at - addressOfBase(base, section, fixup);
      pcRelative = true;
    } else if (symbol == null && (!pcRelative || isMeantAsNumber(fixup))) {
      return checked(addend, fixup);
    } else if (pcRelative && specifier == null && symbol != null) {
      if (symbol.binding() == Elf.STB_LOCAL
          && evaluator.resolveAlias()
          && evaluator.added != null
          && evaluator.added.section == section) {
        long distance = evaluator.added.address() + evaluator.constant - at;
        return fixup.kind() == FixupKind.BRANCH ? branchWords(distance, fixup) : distance;
      }
    }
    if (symbol != null && !symbol.isDefined()) {
      checkUndefined(symbol, specifier, fixup);
    }
    RelocationType type = typeOf(fixup, symbol, specifier, pcRelative);
    if (specifier != null) {
      checkSpecifier(specifier, base != null, fixup);
    }
    long inPlace = relocate(section, at, type, symbol, addend);
    return fixup.kind() == FixupKind.BRANCH ? branchWords(inPlace, fixup) : inPlace;
  }

  private void checkSpecifier(Specifier specifier, boolean subtracts, Fixup fixup) {
    String suffix = "@" + specifier.spelling();
    if (specifier.relocation().size() > fixup.kind().size()) {
      strictness.report(
          Diagnostic.error(fixup.span(), suffix + " would overwrite the bytes after this value")
              .withHint("it needs 8 bytes; take the address in halves, with @lo and @hi"),
          diagnostics);
    } else if (subtracts && specifier.isAbsolute()) {
      strictness.report(
          Diagnostic.error(fixup.span(), "no relocation can subtract a label from " + suffix),
          diagnostics);
    }
  }

  private long addressOfBase(Symbol base, Section section, Fixup fixup) {
    boolean known = evaluator.isRelocatable(Expr.of(base)) && evaluator.resolveAlias();
    Symbol label = evaluator.added;
    if (!known || label == null || !label.isLabel()) {
      throw new InputError(
          fixup.span(),
          "symbol '" + base.name() + "' can not be undefined in a subtraction expression");
    }
    if (label.section != section) {
      throw new InputError(fixup.span(), "Cannot represent a difference across sections");
    }
    return label.address() + evaluator.constant;
  }

  /** Decides about an operand that names a number defined later, which LLVM makes PC-relative. */
  private boolean isMeantAsNumber(Fixup fixup) {
    return (fixup.kind().isLiteral() || fixup.kind() == FixupKind.BRANCH)
        && !strictness.copiesFaults();
  }

  private long checked(long value, Fixup fixup) {
    int size = fixup.kind().size();
    if (!ObjectOutput.fits(value, size)) {
      strictness.report(
          Diagnostic.error(fixup.span(), value + " does not fit in " + 8 * size + " bits"),
          diagnostics);
    }
    return value;
  }

  private long branchWords(long distance, Fixup fixup) {
    long words = (distance - Integer.BYTES) / Integer.BYTES;
    if (words != (short) words) {
      throw new InputError(
          Diagnostic.error(fixup.span(), "branch size exceeds simm16")
              .withHint("a branch reaches 128 KiB each way; go further with s_setpc_b64"));
    }
    if (distance % Integer.BYTES != 0) {
      strictness.report(
          Diagnostic.error(fixup.span(), "the branch's destination is not aligned to 4 bytes"),
          diagnostics);
    }
    if (padsBranches && words * Integer.BYTES == Gap.BranchPadding.FAULTY_DISTANCE) {
      // An alignment before the destination has swallowed the no-op that pads the branch.
      strictness.report(
          Diagnostic.error(fixup.span(), "a branch by 0x3f words goes wrong on this GPU")
              .withHint("put s_nop 0 before the branch, since its destination is aligned"),
          diagnostics);
    }
    return words;
  }

  private void checkUndefined(Symbol symbol, @Nullable Specifier specifier, Fixup fixup) {
    String name = symbol.name();
    if (fixup.kind() == FixupKind.BRANCH) {
      Diagnostic error = undefined("undefined label '" + name + "'", name, fixup);
      throw new InputError(
          symbol.hasBinding()
              ? error.withHint("a branch cannot leave its file; use s_getpc_b64 with @rel32")
              : error);
    }
    if (symbol.temporary) {
      throw new InputError(undefined("Undefined temporary symbol " + name, name, fixup));
    }
    boolean declared = specifier != null || symbol.hasBinding() || symbol.isCommon();
    if (fixup.kind().isLiteral() && !declared && !isScratchResource(symbol)) {
      strictness.report(undefined("undefined symbol '" + name + "'", name, fixup), diagnostics);
    }
  }

  private Diagnostic undefined(String message, String name, Fixup fixup) {
    Diagnostic error = Diagnostic.error(fixup.span(), message);
    return error.withHint(NameHints.forUndefined(name, symbols, diagnostics.count()));
  }

  /** The driver patches these two names with the words of the scratch buffer's descriptor. */
  private static boolean isScratchResource(Symbol symbol) {
    return symbol.name().equals("SCRATCH_RSRC_DWORD0")
        || symbol.name().equals("SCRATCH_RSRC_DWORD1");
  }

  private static RelocationType typeOf(
      Fixup fixup, @Nullable Symbol symbol, @Nullable Specifier specifier, boolean pcRelative) {
    if (symbol != null && isScratchResource(symbol)) {
      return RelocationType.ABS32_LO;
    }
    if (specifier != null && fixup.kind().size() >= Integer.BYTES) {
      return specifier.relocation();
    }
    if (fixup.kind() == FixupKind.BRANCH) {
      return RelocationType.REL16;
    }
    return switch (fixup.kind().size()) {
      case 4 -> pcRelative ? RelocationType.REL32 : RelocationType.ABS32;
      case 8 -> pcRelative ? RelocationType.REL64 : RelocationType.ABS64;
      default -> throw new InputError(fixup.span(), "an address needs 4 or 8 bytes");
    };
  }

  /** Records a relocation, and returns the part of it that the section's bytes must hold. */
  private long relocate(
      Section section, long offset, RelocationType type, @Nullable Symbol symbol, long addend) {
    Symbol against = symbol;
    long total = addend;
    if (symbol != null
        && symbol.binding() == Elf.STB_LOCAL
        && evaluator.isRelocatable(Expr.of(symbol))
        && evaluator.resolveAlias()) {
      // A local symbol is replaced by its section, unless the linker may rearrange that section.
      Symbol label = evaluator.added;
      Section home = label == null ? null : label.section;
      if (label != null
          && home != null
          && !home.has(Elf.SHF_TLS)
          && !(home.has(Elf.SHF_MERGE) && addend != 0)) {
        against = home.start();
        total += label.address() + evaluator.constant;
      }
    }
    if (against != null) {
      against.usedInRelocation = true;
      symbols.use(against);
    }
    relocations.add(new Pending(section, offset, type, against, explicitAddends ? total : 0));
    return explicitAddends ? 0 : total;
  }
}
