package dev.wavesmith.asm;

import dev.wavesmith.asm.macro.Macros;
import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.mc.NameHints;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.Symbols;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.OddCharacters;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the cause of an error that comes from where the text was copied from, not from a typo. */
public final class CauseHints {
  private static final List<String> CLRX_DIRECTIVES =
      List.of(
          (".amd .amdcl2 .gallium .rocm .rawcode .gpu .arch .kernel .config .64bit .32bit .dims .arg .setupargs"
                  + " .useargs .sgprsnum .vgprsnum .localsize .driver_version .regvar .scope .ends .for .while"
                  + " .ifarch .ifnarch .ifgpu .ifngpu .iffmt .if32 .if64 .half .enum .usereg .cws")
              .split(" ", -1));

  private static final List<String> UNSUPPORTED_DIRECTIVES =
      List.of(
          ".dc .dcb .ds .weakref .symver .version .cg_profile .macros_on .macros_off .line .loc_label"
              .split(" ", -1));

  /** An operand's word in capitals, and the bracket or colon that shows it is no constant. */
  private static final Pattern CAPITALS = Pattern.compile("(?<=[\\s,|\\[(-])([A-Z]\\w*)([\\[(:]?)");

  private static final List<String> BARE_MODIFIERS =
      List.of("glc slc dlc sc0 sc1 nt offen idxen clamp lds gds".split(" ", -1));

  private static final List<String> NAMING_DIRECTIVES =
      List.of(".amdgcn_target", ".include", ".incbin");

  private static final Pattern HIDDEN_BLOCK_DIRECTIVE =
      Pattern.compile("\\P{Graph}+\\.(if|else|end)");

  /** A line of a listing that starts with an address and the code, in bytes or in words. */
  private static final Pattern ADDRESS_AND_CODE =
      Pattern.compile("\\p{XDigit}+:((\\s+\\p{XDigit}{2}){4}|\\s+\\p{XDigit}{8})\\s");

  /** CLRX writes a register as the value of a symbol with a percent sign. */
  private static final Pattern CLRX_REGISTER = Pattern.compile("[=,]\\s*%[sv](\\d|\\[)");

  /** A file's kind shows in its first lines. */
  private static final int HEAD_BYTES = 16 << 10;

  private CauseHints() {}

  /** The diagnostic, with the cause as its hint if one is evident. */
  static Diagnostic explain(Diagnostic diagnostic, Symbols symbols) {
    Span span = diagnostic.span();
    if (span == null) {
      return diagnostic;
    }
    String code = OddCharacters.codeAt(span.source(), span.start());
    String odd = oddCharacter(code, span);
    String hint = odd != null ? "this line has " + odd : forOtherSyntax(code);
    hint = hint != null ? hint : forCapitals(code, symbols);
    if (hint == null
        && span.start() < span.source().length()
        && span.source().text()[span.start()] == '#') {
      hint = "# starts a comment only at the start of a line; write ; or //";
    }
    if (hint == null && Macros.replacedBareName(span.source())) {
      hint =
          (diagnostic.hint() == null ? "" : diagnostic.hint() + "; also, ")
              + "under .altmacro a parameter is replaced even without its backslash;"
              + " if this macro was written for an older LLVM, try --dialect=llvm15";
    }
    return hint == null ? diagnostic : diagnostic.withHint(hint);
  }

  /** A string may hold any character, unless it is the name of a target or of a file. */
  private static @Nullable String oddCharacter(String code, Span span) {
    return NAMING_DIRECTIVES.contains(code)
        ? OddCharacters.describeLookalike(
            OddCharacters.lineAt(span.source(), span.start()).replaceFirst("(\".*?\").*", "$1"))
        : OddCharacters.describeFirst(code);
  }

  /** The hint for a line on which an odd character hides a directive that opens or ends a block. */
  static @Nullable String forHiddenBlockDirective(Source source, int offset) {
    return HIDDEN_BLOCK_DIRECTIVE.matcher(OddCharacters.codeAt(source, offset)).lookingAt()
        ? OddCharacters.hintAt(source, offset)
        : null;
  }

  /** Why a block is open at the end of its source, if that is evident. */
  static @Nullable String forUnclosedBlock(Source source) {
    String hint = null;
    for (int at = 0; hint == null && at < source.length(); at = source.lineEnd(at) + 1) {
      hint = forHiddenBlockDirective(source, at);
    }
    return hint;
  }

  /** Why a source has no {@code .amdgcn_target} that can be read, if that is evident. */
  public static @Nullable String forMissingTarget(Source source) {
    for (int at = 0; at < Math.min(source.length(), HEAD_BYTES); at = source.lineEnd(at) + 1) {
      String code = OddCharacters.codeAt(source, at);
      String odd = code.contains(".amdgcn_target") ? OddCharacters.describeFirst(code) : null;
      String hint = odd != null ? "line " + source.line(at) + " has " + odd : forOtherSyntax(code);
      if (hint != null) {
        return hint;
      }
    }
    return null;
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

  private static @Nullable String forOtherSyntax(String code) {
    int blank = code.replace('\t', ' ').indexOf(' ');
    String first = blank < 0 ? code : code.substring(0, blank);
    if (code.startsWith("Disassembly of section")
        || code.contains("file format elf64")
        || (code.endsWith(">:") && (code.startsWith("<") || code.startsWith(" <", first.length())))
        || (first.endsWith(":") && ADDRESS_AND_CODE.matcher(code).lookingAt())) {
      return "this is a listing from llvm-objdump; `wavesmith disasm` writes text that assembles";
    } else if (CLRX_DIRECTIVES.contains(first)) {
      return first + " is CLRX syntax; describe kernels with .amdgcn_target and .amdhsa_kernel";
    } else if (code.contains("%") && CLRX_REGISTER.matcher(code).find()) {
      return "% before a register is CLRX syntax; give a symbol the register's number, as in v[x]";
    }
    return OddCharacters.forFence(code);
  }

  private static @Nullable String forCapitals(String code, Symbols symbols) {
    Matcher words = CAPITALS.matcher(code);
    while (!code.startsWith(".") && words.find()) {
      Symbol symbol = symbols.find(words.group(1));
      String lower = words.group(1).toLowerCase(Locale.ROOT);
      String next = words.group(2);
      if (symbol != null && symbol.isDefined()) {
        continue;
      }
      if (NameHints.isRegister(next.equals("[") ? lower + "0" : lower)) {
        return "registers are written in lower case: " + lower + (next.equals("[") ? "[...]" : "");
      }
      boolean inBrackets =
          code.lastIndexOf('[', words.start()) > code.lastIndexOf(']', words.start());
      if (!inBrackets && (next.equals(":") || next.equals("(") || BARE_MODIFIERS.contains(lower))) {
        return "modifiers are written in lower case: " + lower;
      }
    }
    return null;
  }
}
