package dev.wavesmith.asm;

import dev.wavesmith.asm.macro.Inputs;
import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Strings;
import dev.wavesmith.asm.syntax.Token;
import java.util.Arrays;

/** The directives that read other files, print messages or end the assembly. */
final class ControlDirectives {
  private final Parser parser;
  private final Lexer lexer;
  private final Inputs inputs;
  private final Host host;

  ControlDirectives(Parser parser, Inputs inputs, Host host) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.inputs = inputs;
    this.host = host;
  }

  void parse(Directive directive, int start) {
    switch (directive) {
      case INCLUDE -> include(start);
      case INCBIN -> includeBytes();
      case PRINT -> {
        if (lexer.kind != Token.STRING) {
          throw lexer.error(start, "expected double quoted string after .print");
        }
        host.print(parseMessage(directive));
      }
      case WARNING -> parser.warn(start, parseMessage(directive));
      case ERROR -> throw lexer.error(start, parseMessage(directive));
      case ERR -> throw lexer.error(start, ".err encountered");
      case ABORT -> {
        int from = lexer.start;
        lexer.skipToEnd();
        String reason = from == lexer.start ? "" : " '" + lexer.text(from, lexer.start) + "'";
        inputs.stop();
        throw lexer.error(start, ".abort" + reason + " detected. Assembly stopping");
      }
      default -> {
        lexer.expectEnd();
        inputs.stop();
      }
    }
  }

  private String parseMessage(Directive directive) {
    if (lexer.accept(Token.END_OF_STATEMENT)) {
      return directive.spelling() + " directive invoked in source file";
    }
    if (lexer.kind != Token.STRING) {
      throw lexer.error(directive.spelling() + " argument must be a string");
    }
    String message = Strings.contents(lexer);
    lexer.next();
    if (directive != Directive.ERROR) {
      lexer.expectEnd();
    }
    return message;
  }

  private void include(int start) {
    Host.File file = parseFile("include");
    if (lexer.kind != Token.END_OF_STATEMENT) {
      throw lexer.error("unexpected token in '.include' directive");
    }
    inputs.include(file.name(), file.bytes(), lexer.span(start, lexer.previousEnd));
  }

  private void includeBytes() {
    byte[] bytes = parseFile("incbin").bytes();
    boolean skips = lexer.accept(Token.COMMA) && lexer.kind != Token.COMMA;
    int skipStart = lexer.start;
    long skip = skips ? parser.expressions.parseAbsolute() : 0;
    boolean counted = lexer.accept(Token.COMMA);
    int countStart = lexer.start;
    long count = counted ? parser.expressions.parseAbsolute() : bytes.length;
    lexer.expectEnd();
    if (skip < 0 || skip > bytes.length) {
      throw lexer.error(
          skipStart, skip < 0 ? "skip is negative" : "skip is past the end of the file");
    }
    if (count < 0) {
      parser.warn(countStart, "negative count has no effect");
    } else {
      int end = (int) (skip + Math.min(count, bytes.length - skip));
      parser.output.bytes(Arrays.copyOfRange(bytes, (int) skip, end));
    }
  }

  private Host.File parseFile(String directive) {
    int start = lexer.start;
    if (lexer.kind != Token.STRING) {
      throw lexer.error("expected string in '." + directive + "' directive");
    }
    String name = Strings.parseText(lexer);
    Host.File file = host.find(name, lexer.at(start).original().source().name());
    if (file == null) {
      throw lexer.error(
          start,
          "Could not find " + directive + " file '" + name + "'",
          "add its directory with -I");
    }
    return file;
  }
}
