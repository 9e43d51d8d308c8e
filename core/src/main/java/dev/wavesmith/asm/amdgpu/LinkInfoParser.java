package dev.wavesmith.asm.amdgpu;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Strings;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.object.LinkInfo;
import dev.wavesmith.object.LinkInfo.Kind;
import dev.wavesmith.source.InputError;

/** Parses one {@code .amdgpu_info} block. */
final class LinkInfoParser {
  private static final String END = ".end_amdgpu_info";

  private final Parser parser;
  private final Lexer lexer;

  LinkInfoParser(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
  }

  LinkInfo parse(int start) {
    Symbol function = parseSymbol("expected symbol name after .amdgpu_info");
    LinkInfo block = new LinkInfo(function, lexer.at(start));
    while (!lexer.accept(END)) {
      if (lexer.accept(Token.END_OF_STATEMENT)) {
        continue;
      }
      boolean inBlock = lexer.kind == Token.IDENTIFIER && lexer.word.text().startsWith(".amdgpu_");
      try {
        parseEntry(block);
      } catch (InputError error) {
        // LLVM leaves the block at an error. The native commands go on with its next line.
        if (parser.strictness != Strictness.STRICT || !inBlock) {
          throw error;
        }
        parser.diagnostics.add(error.diagnostic());
        lexer.skipToEnd();
      }
    }
    return block;
  }

  private void parseEntry(LinkInfo block) {
    int start = lexer.start;
    Kind kind = parseKind();
    switch (kind.payload) {
      case NUMBER -> {
        if (block.has(kind)) {
          throw lexer.error(start, kind.directive() + " cannot be repeated");
        }
        block.add(kind, parseNumber(kind));
      }
      case SYMBOL -> {
        String role = kind == Kind.USE ? "resource" : "callee";
        block.add(kind, parseSymbol("expected " + role + " symbol for " + kind.directive()));
      }
      case STRING -> block.add(kind, parseTypeId(kind));
    }
  }

  private Kind parseKind() {
    if (lexer.kind != Token.IDENTIFIER) {
      throw lexer.error("expected directive or " + END);
    }
    int start = lexer.start;
    String name = lexer.word.text();
    lexer.next();
    for (Kind kind : Kind.values()) {
      if (kind != Kind.INFO && kind.directive().equals(name)) {
        return kind;
      }
    }
    throw lexer.error(start, "unknown .amdgpu_info directive '" + name + "'");
  }

  private Symbol parseSymbol(String ifMissing) {
    return parser.symbol(parser.parseName(ifMissing));
  }

  private long parseNumber(Kind kind) {
    int start = lexer.start;
    long value = parser.expressions.parseAbsolute();
    long most =
        kind == Kind.FLAGS
            ? LinkInfo.USES_VCC | LinkInfo.USES_FLAT_SCRATCH | LinkInfo.HAS_DYNAMIC_STACK
            : 0xffffffffL;
    if (value < 0 || value > most) {
      throw lexer.error(start, "value out of range", kind.directive() + " takes 0 to " + most);
    }
    return value;
  }

  private String parseTypeId(Kind kind) {
    int start = lexer.start;
    if (lexer.kind != Token.STRING) {
      throw lexer.error("expected type ID string for " + kind.directive());
    }
    String text = Strings.parseText(lexer);
    if (text.chars().anyMatch(c -> c < ' ' || c > '~' || c == '"' || c == '\\')) {
      throw lexer.error(start, "a type ID must be printable ASCII without quotes or backslashes");
    }
    return text;
  }
}
