package dev.wavesmith.asm.amdgpu;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.object.metadata.HsaSchema;
import dev.wavesmith.object.metadata.MetadataError;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.object.metadata.YamlReader;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.OddCharacters;
import dev.wavesmith.source.Source;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Parses one metadata directive. */
final class MetadataParser {
  private static final long WORD_MASK = 0xffffffffL;

  private final Parser parser;
  private final Lexer lexer;
  private final KernelOutput output;

  /** Where the YAML text starts in the source. */
  private final int start;

  private byte[] text = new byte[0];

  MetadataParser(Parser parser, KernelOutput output) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.output = output;
    this.start = lexer.previousEnd;
  }

  Node parseHsa() {
    try {
      Node document = readUntil(".end_amdgpu_metadata");
      HsaSchema.verify(document);
      output.hsaMetadata(document);
      return document;
    } catch (MetadataError error) {
      throw locate("invalid HSA metadata", error);
    }
  }

  void parsePal() {
    try {
      output.palMetadata().merge(readUntil(".end_amdgpu_pal_metadata"));
    } catch (MetadataError error) {
      throw locate("invalid PAL metadata", error);
    }
  }

  void parseLegacyPal() {
    String directive = ".amd_amdgpu_pal_metadata";
    if (parser.target.triple().os() != Triple.Os.AMDPAL) {
      throw lexer.error(directive + " directive is not available on non-amdpal OSes");
    }
    do {
      long register = parser.expressions.parseAbsolute();
      lexer.expect(Token.COMMA, "expected an even number of values in " + directive);
      long value = parser.expressions.parseAbsolute();
      output.palMetadata().setLegacyRegister(register & WORD_MASK, value & WORD_MASK);
    } while (lexer.accept(Token.COMMA));
  }

  private Node readUntil(String end) {
    text = parser.parseTextUntil(end);
    YamlTabs.replace(text);
    return YamlReader.read(new String(text, StandardCharsets.UTF_8), parser.limits);
  }

  /** LLVM blames the end of the block; the native commands blame the line. */
  private InputError locate(String headline, MetadataError error) {
    int offset = 0;
    for (int line = 0; line < error.line() && offset < text.length; offset++) {
      line += text[offset] == '\n' ? 1 : 0;
    }
    while (offset < text.length && text[offset] == ' ') {
      offset++;
    }
    int place = Math.min(start + offset, lexer.start);
    if (parser.strictness == Strictness.STRICT) {
      return lexer.error(place, headline + ": " + error.getMessage(), hiddenCause());
    }
    String hint = "line " + lexer.source().line(place) + ": " + error.getMessage();
    return lexer.error(lexer.start, headline, hint);
  }

  /** YAML reads an odd character as text, and then fails on a later line or over a missing key. */
  private @Nullable String hiddenCause() {
    Source source = lexer.source();
    String tab = null;
    for (int at = start; at < start + text.length; at = source.lineEnd(at) + 1) {
      String code = OddCharacters.codeAt(source, at);
      String odd =
          OddCharacters.describeFirst(code.substring(0, Math.min(code.length(), endOfKey(code))));
      if (odd != null) {
        return "line " + source.line(at) + " has " + odd;
      } else if (tab == null && source.text()[at] == '\t' && code.startsWith("- ")) {
        tab =
            "line " + source.line(at) + " is indented with a tab, which counts as one column here";
      }
    }
    return tab;
  }

  /** A value may hold any character, but its key and the blank after the colon may not. */
  private static int endOfKey(String line) {
    return line.contains(":") ? line.indexOf(':') + 2 : line.length();
  }
}
