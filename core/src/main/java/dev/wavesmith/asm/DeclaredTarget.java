package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Strings;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.source.OddCharacters;
import dev.wavesmith.source.Source;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the target that a source names, before the source is assembled for it. */
public final class DeclaredTarget {
  private final Options options;
  private final Set<String> searched = new HashSet<>();
  private boolean wave64;

  private DeclaredTarget(Options options) {
    this.options = options;
  }

  /** The target of the first {@code .amdgcn_target} in the source or what it includes, if any. */
  public static @Nullable Target of(Source source, Options options) {
    return new DeclaredTarget(options).search(source, 0);
  }

  private @Nullable Target search(Source source, int depth) {
    Lexer lexer = new Lexer(source);
    while (lexer.kind != Token.END_OF_FILE) {
      Target target = null;
      if (lexer.accept(".amdgcn_target") && lexer.kind == Token.STRING) {
        target = parse(lexer);
        target = wave64 ? target.with(Feature.WAVEFRONTSIZE64, true) : target;
      } else if (lexer.accept(KernelOutput.WAVE_SIZE)) {
        wave64 = lexer.kind == Token.INTEGER && lexer.value == 64;
      } else if (lexer.accept(".include") && lexer.kind == Token.STRING) {
        Host.File file = options.host().find(Strings.contents(lexer), source.name());
        if (file != null && depth < options.limits().maxNesting() && searched.add(file.name())) {
          target = search(Source.of(file.name(), file.bytes()), depth + 1);
        }
      }
      if (target != null) {
        return target;
      }
      lexer.skipToEnd();
      lexer.next();
    }
    return null;
  }

  private static Target parse(Lexer lexer) {
    try {
      return Target.parse(Strings.contents(lexer));
    } catch (IllegalArgumentException unknown) {
      String odd = OddCharacters.describeLookalike(lexer.text());
      throw lexer.error(
          lexer.start, String.valueOf(unknown.getMessage()), odd == null ? null : "it has " + odd);
    }
  }
}
