package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.isa.operand.NameTable;
import dev.wavesmith.isa.operand.NamedChoice;
import org.jspecify.annotations.Nullable;

/** Reads a run of cache policy modifiers. Whether they suit the instruction is checked later. */
public final class CachePolicyParser {
  private static final String NEGATION = "no";

  private CachePolicyParser() {}

  /**
   * Reads the whole run. From GFX12 the result includes {@link CachePolicy#SPELLING_BITS}.
   *
   * @param scalar whether the instruction is a scalar one, whose flags keep their older names
   */
  public static long tryParse(OperandReader in, boolean scalar) {
    if (!in.atName()) {
      return OperandReader.ABSENT;
    }
    return CachePolicy.hasTemporalHints(in.target())
        ? readHints(in)
        : readFlags(in, CachePolicy.flags(scalar, in.target()));
  }

  private static long readFlags(OperandReader in, NameTable flags) {
    int policy = 0;
    int seen = 0;
    for (NameTable.Entry flag = flagAt(in, flags); flag != null; flag = flagAt(in, flags)) {
      if (!flag.availability().includes(in.target())) {
        String hint = OperandReader.oneOf(flags.namesOn(in.target()));
        throw in.error(in.position(), flag.name() + " modifier is not supported on this GPU", hint);
      }
      if ((seen & flag.value()) != 0) {
        throw in.error(in.position(), "duplicate cache policy modifier");
      }
      seen |= flag.value();
      policy |= in.at(flag.name()) ? flag.value() : 0;
      in.advance();
    }
    return seen == 0 ? OperandReader.ABSENT : policy;
  }

  private static NameTable.@Nullable Entry flagAt(OperandReader in, NameTable flags) {
    for (int i = 0; i < flags.size(); i++) {
      String name = flags.entry(i).name();
      if (in.at(name) || in.at(NEGATION, name)) {
        return flags.entry(i);
      }
    }
    return null;
  }

  /** Each part may come once, in any order. A repeat ends the run. */
  private static long readHints(OperandReader in) {
    long policy = 0;
    int seen = 0;
    while (true) {
      if ((seen & CachePolicy.TEMPORAL_HINT) == 0 && in.skipPrefix("th", Token.COLON)) {
        seen |= CachePolicy.TEMPORAL_HINT;
        policy |= readTemporalHint(in);
      } else if ((seen & CachePolicy.SCOPE) == 0
          && in.at(NamedChoice.SCOPE.text())
          && in.nextIs(Token.COLON)) {
        seen |= CachePolicy.SCOPE;
        policy |= ChoiceParser.tryParse(in, NamedChoice.SCOPE) << CachePolicy.SCOPE_SHIFT;
      } else {
        NameTable.Entry flag = flagAt(in, CachePolicy.GFX12_FLAGS);
        if (flag == null || (seen & flag.value()) != 0) {
          return seen == 0 ? OperandReader.ABSENT : policy;
        }
        seen |= flag.value();
        policy |= in.at(flag.name()) ? flag.value() : 0;
        in.advance();
      }
    }
  }

  private static int readTemporalHint(OperandReader in) {
    if (!in.atName()) {
      throw in.error(in.position(), "expected an identifier");
    }
    return in.expectOneOf(CachePolicy.Hints.NAMES, "invalid th value");
  }
}
