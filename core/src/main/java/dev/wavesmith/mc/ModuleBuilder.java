package dev.wavesmith.mc;

import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses and orders the symbol table of a placed program, and assembles the finished module. */
final class ModuleBuilder {
  private final List<Section> sections;
  private final Symbols symbols;
  private final Evaluator evaluator;
  private final Diagnostics diagnostics;

  ModuleBuilder(
      List<Section> sections, Symbols symbols, Evaluator evaluator, Diagnostics diagnostics) {
    this.sections = sections;
    this.symbols = symbols;
    this.evaluator = evaluator;
    this.diagnostics = diagnostics;
  }

  /**
   * @param contents the bytes of each section
   * @param significant the symbols for an address-significance table, or null for no table
   */
  ObjectModule build(
      List<byte[]> contents,
      List<Resolver.Pending> relocations,
      @Nullable List<Symbol> significant,
      boolean explicitAddends) {
    List<Symbol> addressed = significant == null ? List.of() : keepAddressed(significant);
    List<ObjectSymbol> table = symbolTable();
    for (Resolver.Pending pending : relocations) {
      int symbol = pending.symbol() == null ? -1 : pending.symbol().tableIndex;
      pending
          .section()
          .relocations
          .add(new Relocation(pending.offset(), pending.type(), symbol, pending.addend()));
    }
    List<ObjectSection> finished = new ArrayList<>();
    for (Section section : sections) {
      finished.add(finish(section, contents.get(section.index)));
    }
    if (significant != null) {
      finished.add(significanceTable(addressed));
    }
    return new ObjectModule(finished, table, explicitAddends);
  }

  private static ObjectSection finish(Section section, byte[] bytes) {
    Section.Header header = section.header();
    Section linked = header.linkedTo() == null ? null : header.linkedTo().section;
    return new ObjectSection(
        header.name(),
        header.type(),
        header.flags(),
        section.alignment,
        header.entrySize(),
        bytes,
        section.size,
        section.relocations,
        header.group() == null ? -1 : header.group().tableIndex,
        header.comdat(),
        linked == null ? -1 : linked.index);
  }

  private static List<Symbol> keepAddressed(List<Symbol> significant) {
    List<Symbol> addressed = new ArrayList<>();
    for (Symbol symbol : significant) {
      if (symbol.order != 0) {
        Symbol kept = symbol.temporary && symbol.section != null ? symbol.section.start() : symbol;
        kept.usedInRelocation = true;
        addressed.add(kept);
      }
    }
    return addressed;
  }

  private static ObjectSection significanceTable(List<Symbol> addressed) {
    TextBuffer indices = new TextBuffer();
    for (Symbol symbol : addressed) {
      if (symbol.tableIndex >= 0) {
        indices.append(Leb128.encode(symbol.tableIndex + 1L, false));
      }
    }
    return new ObjectSection(
        ".llvm_addrsig",
        Elf.SHT_LLVM_ADDRSIG,
        Elf.SHF_EXCLUDE,
        1,
        0,
        indices.toBytes(),
        indices.length(),
        List.of(),
        -1,
        false,
        -1);
  }

  private List<ObjectSymbol> symbolTable() {
    Set<Symbol> signatures = new HashSet<>();
    for (Section section : sections) {
      Symbol group = section.header().group();
      if (group != null) {
        signatures.add(group);
        group.usedInRelocation = true;
      }
    }
    List<ObjectSymbol> table = new ArrayList<>();
    List<ObjectSymbol> globals = new ArrayList<>();
    List<Symbol> globalSymbols = new ArrayList<>();
    for (Symbol symbol : symbols.used()) {
      boolean hidden = symbol.temporary || symbol.type == Elf.STT_SECTION;
      ObjectSymbol entry = null;
      try {
        if (!hidden || symbol.usedInRelocation) {
          entry = entryOf(symbol, signatures.contains(symbol));
        }
      } catch (InputError error) {
        diagnostics.add(error.diagnostic());
      }
      if (entry != null && entry.binding() == Elf.STB_LOCAL) {
        symbol.tableIndex = table.size();
        table.add(entry);
      } else if (entry != null) {
        globals.add(entry);
        globalSymbols.add(symbol);
      }
    }
    for (int index = 0; index < globals.size(); index++) {
      globalSymbols.get(index).tableIndex = table.size() + index;
    }
    table.addAll(globals);
    return table;
  }

  /** The table's entry for a symbol; none for an alias of an undefined one. */
  private @Nullable ObjectSymbol entryOf(Symbol symbol, boolean isSignature) {
    Symbol base = symbol;
    long value = 0;
    if (symbol.variable) {
      base = baseOf(symbol);
      value = evaluator.constant;
      if (base != null && !base.isLabel()) {
        return null;
      }
    }
    int section = ObjectSymbol.ABSOLUTE;
    int binding = symbol.binding();
    int type = symbol.type;
    if (base != null && base.section != null) {
      section = base.section.index;
      value += base.address();
      type = base.type == Elf.STT_SECTION ? type : Output.strongerType(type, base.type);
    } else if (symbol.isCommon()) {
      section = symbol.commonKind;
      value = symbol.commonAlignment;
    } else if (base != null) {
      section = ObjectSymbol.UNDEFINED;
      binding = isSignature && !symbol.hasBinding() ? Elf.STB_LOCAL : binding;
    }
    long size = sizeOf(symbol.size == null && base != null ? base : symbol);
    String name = type == Elf.STT_SECTION ? "" : symbol.name();
    return new ObjectSymbol(name, section, value, size, binding, type, symbol.visibility);
  }

  /** The label or undefined symbol that a variable is an offset from; null if it is a number. */
  private @Nullable Symbol baseOf(Symbol variable) {
    if (!evaluator.isRelocatable(variable)) {
      Symbol cycle = evaluator.cycle;
      throw new InputError(
          variable.definition,
          cycle != null
              ? "cyclic dependency detected for symbol '" + cycle.name() + "'"
              : "expression could not be evaluated");
    }
    if (evaluator.subtracted != null) {
      throw new InputError(
          variable.definition,
          "symbol '"
              + evaluator.subtracted
              + "' could not be evaluated in a subtraction expression");
    }
    Symbol base = evaluator.added;
    if (base != null && base.isCommon()) {
      throw new InputError(
          variable.definition, "Common symbol '" + base + "' cannot be used in assignment expr");
    }
    return base;
  }

  private long sizeOf(Symbol symbol) {
    if (symbol.size == null) {
      return 0;
    }
    if (!evaluator.isAbsolute(symbol.size)) {
      throw new InputError(symbol.sizeSpan, "Size expression must be absolute.");
    }
    return evaluator.value();
  }
}
