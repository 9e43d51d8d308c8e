package dev.wavesmith.asm;

import dev.wavesmith.asm.macro.Macros;
import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names the cause of an error that comes from where the text was copied from, not from a typo. */
final class CauseHints {
  private static final List<String> CLRX_DIRECTIVES =
      List.of(
          ".amd",
          ".amdcl2",
          ".gallium",
          ".rocm",
          ".rawcode",
          ".gpu",
          ".arch",
          ".kernel",
          ".config",
          ".64bit",
          ".32bit");

  private static final List<String> UNSUPPORTED_DIRECTIVES =
      List.of(
          ".dc",
          ".dcb",
          ".ds",
          ".weakref",
          ".symver",
          ".version",
          ".cg_profile",
          ".macros_on",
          ".macros_off",
          ".line",
          ".loc_label");

  /** Lines beyond this length are machine-made, and not worth a search for each error. */
  private static final int MAX_LINE = 1000;

  private CauseHints() {}

  /** The diagnostic, with the cause as its hint if one is evident. */
  static Diagnostic explain(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    if (span == null) {
      return diagnostic;
    }
    Source source = span.source();
    int start = source.lineStart(span.start());
    String line = source.text(start, Math.min(source.lineEnd(span.start()), start + MAX_LINE));
    String hint = forText(withoutComment(line).strip());
    if (hint == null && diagnostic.hint() == null && Macros.replacedBareName(source)) {
      hint =
          "under .altmacro a parameter is replaced even without its backslash;"
              + " if this macro was written for an older LLVM, try --dialect=llvm15";
    }
    return hint == null ? diagnostic : diagnostic.withHint(hint);
  }

  /** A hint for a directive that the assembler does not know. */
  static @Nullable String forDirective(String name) {
    int dot = name.indexOf('.', 1);
    if (UNSUPPORTED_DIRECTIVES.contains(dot < 0 ? name : name.substring(0, dot))) {
      return "LLVM has " + name + ", but it is not supported here";
    }
    String nearest = Directive.nearest(name);
    return nearest == null ? null : "did you mean " + nearest + "?";
  }

  private static String withoutComment(String line) {
    for (int index = 0; index < line.length(); index++) {
      if (line.charAt(index) == ';' || line.charAt(index) == '"' || line.startsWith("//", index)) {
        return line.substring(0, index);
      }
    }
    return line;
  }

  private static @Nullable String forText(String code) {
    for (int index = 0; index < code.length(); index++) {
      if (code.charAt(index) >= 0x80) {
        return forCharacter(code.codePointAt(index));
      }
    }
    int blank = code.replace('\t', ' ').indexOf(' ');
    String first = blank < 0 ? code : code.substring(0, blank);
    if (code.startsWith("Disassembly of section")
        || code.contains("file format elf64")
        || (code.endsWith(">:") && code.startsWith(" <", first.length()))) {
      return "this is a listing from llvm-objdump; `wavesmith disasm` writes text that assembles";
    }
    if (CLRX_DIRECTIVES.contains(first)) {
      return first + " is CLRX syntax; describe kernels with .amdgcn_target and .amdhsa_kernel";
    }
    return null;
  }

  private static String forCharacter(int character) {
    int type = Character.getType(character);
    String code =
        "U+"
            + HexFormat.of()
                .withUpperCase()
                .toHexDigits(character)
                .substring(character > 0xffff ? 3 : 4);
    if (character == 0xfffd) {
      return "this line has a byte that is neither ASCII nor UTF-8";
    } else if (type == Character.SPACE_SEPARATOR) {
      return "this line has a non-breaking space or its like (" + code + "); type a plain space";
    } else if (type == Character.DASH_PUNCTUATION || character == 0x2212) {
      return "this line has a typographic dash (" + code + "); type a plain -";
    } else if (type == Character.INITIAL_QUOTE_PUNCTUATION
        || type == Character.FINAL_QUOTE_PUNCTUATION) {
      return "this line has a typographic quote (" + code + "); type a plain one";
    }
    return "this line has the character " + code + ", which only comments and strings may hold";
  }
}
