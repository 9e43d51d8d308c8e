package dev.wavesmith.asm.instruction;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.FormIndex;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Variant;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;

/**
 * Says why a mnemonic has no form on the target: a wrong suffix, mode or GPU, or a slip of the pen.
 */
final class UnknownMnemonic {
  private static final int MOST_EDITS = 2;

  private UnknownMnemonic() {}

  static InputError explain(Mnemonic mnemonic, Parser parser, int start) {
    Target target = parser.target;
    Lexer lexer = parser.lexer;
    if (mnemonic.variant != null && new Mnemonic(mnemonic.name, target).forms.length > 0) {
      return lexer.error(
          start,
          mnemonic.variant.suffix() + " variant of this instruction is not supported",
          "write " + mnemonic.name + " without the suffix");
    }
    if (target.has(Feature.WAVE32_SUPPORT) && !target.has(Feature.WAVEFRONTSIZE32)) {
      Target wave32 =
          target.with(Feature.WAVEFRONTSIZE64, false).with(Feature.WAVEFRONTSIZE32, true);
      if (new Mnemonic(mnemonic.name, wave32).forms.length > 0) {
        return lexer.error(start, "instruction requires wavesize=32");
      }
    }
    for (Family family : Family.values()) {
      for (Form form : FormIndex.of(family).withMnemonic(mnemonic.name)) {
        if (form.format.isMemory()
            || Mnemonic.aliasesStandAlone(form)
            || Mnemonic.withoutSuffix(form.mnemonic()).equals(mnemonic.name)) {
          return lexer.error(
              start, "instruction not supported on this GPU", whereItIs(form, target));
        }
      }
    }
    List<String> near =
        parser.diagnostics.allowGuess() ? nearMnemonics(mnemonic.name, target) : List.of();
    return lexer.error(
        start,
        "invalid instruction"
            + (near.isEmpty() ? "" : ", did you mean: " + String.join(", ", near) + "?"));
  }

  private static String whereItIs(Form elsewhere, Target target) {
    for (Form form : FormIndex.of(Family.of(target)).ofOperation(elsewhere.operation())) {
      if (form.isAvailableOn(target)) {
        return "on this GPU it is called " + Mnemonic.withoutSuffix(form.mnemonic());
      }
    }
    return "the target is "
        + (target.gpu() == Gpu.DEFAULT
            ? "the default GPU; name one with -mcpu"
            : target.gpu().llvmName());
  }

  /** The target's mnemonics that so many insertions and deletions turn the name into. */
  private static List<String> nearMnemonics(String name, Target target) {
    FormIndex index = FormIndex.of(Family.of(target));
    List<String> near = new ArrayList<>();
    for (String candidate : index.mnemonics()) {
      if (Math.abs(candidate.length() - name.length()) <= MOST_EDITS
          && isWithin(name, 0, candidate, 0, MOST_EDITS)) {
        for (Form form : index.withMnemonic(candidate)) {
          if (form.variant == Variant.PLAIN
              && form.isAvailableOn(target)
              && Mnemonic.withoutSuffix(form.mnemonic()).equals(candidate)) {
            near.add(candidate);
            break;
          }
        }
      }
    }
    return near;
  }

  private static boolean isWithin(String a, int fromA, String b, int fromB, int edits) {
    int i = fromA;
    int k = fromB;
    while (i < a.length() && k < b.length() && a.charAt(i) == b.charAt(k)) {
      i++;
      k++;
    }
    if (i == a.length() || k == b.length()) {
      return a.length() - i + b.length() - k <= edits;
    }
    return edits > 0
        && (isWithin(a, i + 1, b, k, edits - 1) || isWithin(a, i, b, k + 1, edits - 1));
  }
}
