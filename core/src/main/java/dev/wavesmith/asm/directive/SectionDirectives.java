package dev.wavesmith.asm.directive;

import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Strings;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.SectionSyntax;
import dev.wavesmith.mc.Symbol;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The directives that choose the section to write to. */
public final class SectionDirectives {
  private static final long WRITABLE = Elf.SHF_ALLOC | Elf.SHF_WRITE;
  private static final String NO_END = "expected end of directive";

  private final Parser parser;
  private final Lexer lexer;
  private final Output output;

  public SectionDirectives(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.output = parser.output;
  }

  public void parse(Directive directive, int start) {
    switch (directive) {
      case SECTION -> section(false, start);
      case PUSHSECTION -> section(true, start);
      case POPSECTION -> {
        if (!output.popSection()) {
          throw lexer.error(".popsection without corresponding .pushsection");
        }
      }
      case PREVIOUS -> {
        if (!output.switchToPrevious()) {
          throw lexer.error(".previous without corresponding .section");
        }
      }
      default -> {
        int subsection = lexer.isAtEndOfStatement() ? 0 : parseSubsection();
        lexer.expect(Token.END_OF_STATEMENT, NO_END);
        output.switchSection(
            directive == Directive.SUBSECTION
                ? output.currentSection()
                : output.section(usualHeader(directive.spelling())),
            subsection);
      }
    }
  }

  private int parseSubsection() {
    int start = lexer.start;
    long number = parser.expressions.parseAbsolute();
    if (number < 0 || number > Integer.MAX_VALUE) {
      throw lexer.error(start, "subsection number " + number + " is not within [0,2147483647]");
    }
    return (int) number;
  }

  /** The type and flags that a section has by its name alone. */
  private static Section.Header usualHeader(String name) {
    int dot = name.indexOf('.', 1);
    int type = name.startsWith(".note") ? Elf.SHT_NOTE : Elf.SHT_PROGBITS;
    return switch (dot < 0 ? name : name.substring(0, dot)) {
      case ".text", ".init", ".fini" ->
          Section.Header.of(name, type, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR);
      case ".rodata", ".rodata1" -> Section.Header.of(name, type, Elf.SHF_ALLOC);
      case ".data", ".data1" -> Section.Header.of(name, type, WRITABLE);
      case ".bss" -> Section.Header.of(name, Elf.SHT_NOBITS, WRITABLE);
      case ".tdata" -> Section.Header.of(name, type, WRITABLE | Elf.SHF_TLS);
      case ".tbss" -> Section.Header.of(name, Elf.SHT_NOBITS, WRITABLE | Elf.SHF_TLS);
      case ".init_array", ".fini_array", ".preinit_array" ->
          Section.Header.of(
              name, SectionSyntax.type(name.substring(1, dot < 0 ? name.length() : dot)), WRITABLE);
      default -> Section.Header.of(name, type, 0);
    };
  }

  private void section(boolean push, int start) {
    Section.Header header = usualHeader(parseName());
    boolean described = lexer.accept(Token.COMMA);
    int subsection = 0;
    if (described && push && lexer.kind != Token.STRING) {
      subsection = parseSubsection();
      described = lexer.accept(Token.COMMA);
    }
    described &=
        !lexer.text().equals("\"\"") || lexer.peek() == Token.COMMA || !lexer.accept(Token.STRING);
    if (described) {
      header = parseDescription(header);
    }
    lexer.expect(Token.END_OF_STATEMENT, NO_END);
    Section section = output.section(header);
    if (push) {
      output.pushSection();
    }
    output.switchSection(section, subsection);
    if (described) {
      checkSame(header.name(), "type", "0x", section.header().type(), header.type(), start);
      checkSame(header.name(), "flags", "0x", section.header().flags(), header.flags(), start);
      checkSame(
          header.name(), "entsize", "", section.header().entrySize(), header.entrySize(), start);
    }
  }

  private void checkSame(String name, String what, String prefix, long old, long now, int start) {
    if (old != now) {
      String expected = Long.toString(old, prefix.isEmpty() ? 10 : 16).toUpperCase(Locale.ROOT);
      parser.report(
          start, "changed section " + what + " for " + name + ", expected: " + prefix + expected);
    }
  }

  /** A name may be any tokens that touch, as in {@code .note.GNU-stack}. */
  private String parseName() {
    if (lexer.kind == Token.STRING) {
      return parser.parseName("expected identifier").text();
    }
    int start = lexer.start;
    int end = start;
    while (lexer.start == end && lexer.kind != Token.COMMA && !lexer.isAtEndOfStatement()) {
      end = lexer.end;
      lexer.next();
    }
    if (end == start) {
      throw lexer.error("expected identifier");
    }
    return lexer.text(start, end);
  }

  /** Parses {@code "flags", @type, entry size, linked symbol, group, comdat, unique, id}. */
  private Section.Header parseDescription(Section.Header usual) {
    long flags = usual.flags() | parseFlags();
    boolean typed = lexer.accept(Token.COMMA);
    int type = typed ? parseType() : usual.type();
    if (!typed && (flags & (Elf.SHF_MERGE | Elf.SHF_GROUP)) != 0) {
      String kind = (flags & Elf.SHF_MERGE) != 0 ? "Mergeable" : "Group";
      throw lexer.error(kind + " section must specify the type");
    }
    long entrySize = (flags & Elf.SHF_MERGE) != 0 ? parseEntrySize() : 0;
    Symbol linkedTo = (flags & Elf.SHF_LINK_ORDER) != 0 ? parseLinkedSymbol() : null;
    Symbol group = null;
    boolean comdat = false;
    if ((flags & Elf.SHF_GROUP) != 0) {
      lexer.expect(Token.COMMA, "expected group name");
      group = parser.symbol(parser.parseName("invalid group name"));
      comdat = lexer.accept(Token.COMMA);
      if (comdat && !lexer.accept("comdat")) {
        throw lexer.error("Linkage must be 'comdat'");
      }
    }
    long uniqueId = lexer.accept(Token.COMMA) ? parseUniqueId() : Section.NOT_UNIQUE;
    return new Section.Header(
        usual.name(), type, flags, entrySize, group, comdat, linkedTo, uniqueId);
  }

  private long parseFlags() {
    if (lexer.kind == Token.HASH) {
      return parseFlagWords();
    }
    if (lexer.kind != Token.STRING) {
      throw lexer.error("expected string");
    }
    String letters = Strings.contents(lexer);
    lexer.next();
    long flags = 0;
    for (int index = 0; index < letters.length(); index++) {
      long flag = SectionSyntax.flag(letters.charAt(index));
      if (flag == 0) {
        throw lexer.error("unknown flag");
      }
      flags |= flag;
    }
    return flags;
  }

  /** Parses flags in the form {@code #alloc, #write}. */
  private long parseFlagWords() {
    long flags = 0;
    do {
      lexer.expect(Token.HASH, "unknown flag");
      flags |=
          switch (lexer.text()) {
            case "alloc" -> Elf.SHF_ALLOC;
            case "write" -> Elf.SHF_WRITE;
            case "execinstr" -> Elf.SHF_EXECINSTR;
            case "tls" -> Elf.SHF_TLS;
            default -> throw lexer.error("unknown flag");
          };
      lexer.next();
    } while (lexer.accept(Token.COMMA));
    return flags;
  }

  private int parseType() {
    if (lexer.kind != Token.STRING && !lexer.accept(Token.AT) && !lexer.accept(Token.PERCENT)) {
      throw lexer.error("expected '@<type>', '%<type>' or \"<type>\"");
    }
    if (lexer.kind == Token.INTEGER) {
      return (int) parser.expressions.parseAbsolute();
    }
    int start = lexer.start;
    int type = SectionSyntax.type(parser.parseName("expected identifier").text());
    if (type == 0) {
      throw lexer.error(start, "unknown section type");
    }
    return type;
  }

  private long parseEntrySize() {
    lexer.expect(Token.COMMA, "expected the entry size");
    long size = parser.expressions.parseAbsolute();
    if (size <= 0) {
      throw lexer.error("entry size must be positive");
    }
    return size;
  }

  private @Nullable Symbol parseLinkedSymbol() {
    lexer.expect(Token.COMMA, "expected linked-to symbol");
    int start = lexer.start;
    if (lexer.text().equals("0")) {
      lexer.next();
      return null;
    }
    Symbol symbol = parser.symbol(parser.parseName("invalid linked-to symbol"));
    if (!symbol.isLabel()) {
      throw lexer.error(start, "linked-to symbol is not in a section: " + symbol);
    }
    return symbol;
  }

  private long parseUniqueId() {
    if (!lexer.accept("unique")) {
      throw lexer.error("expected 'unique'");
    }
    lexer.expect(Token.COMMA, "expected commma");
    long id = parser.expressions.parseAbsolute();
    if (id < 0 || id >= 0xffffffffL) {
      throw lexer.error(id < 0 ? "unique id must be positive" : "unique id is too large");
    }
    return id;
  }
}
