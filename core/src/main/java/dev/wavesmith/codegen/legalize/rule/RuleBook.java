package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rule set of each opcode. */
public final class RuleBook {
  private static final RuleSet NO_RULES = RuleSet.of();

  private final @Nullable RuleSet[] byOpcode = new RuleSet[Op.G_UBFX + 1];

  public RuleBook(List<List<RuleSet>> families) {
    for (List<RuleSet> family : families) {
      for (RuleSet rules : family) {
        for (int opcode : rules.opcodes()) {
          if (byOpcode[opcode] != null) {
            throw new IllegalArgumentException("two rule sets for " + Opcode.of(opcode));
          }
          byOpcode[opcode] = rules;
        }
      }
    }
  }

  public RuleSet rulesFor(int opcode) {
    RuleSet rules = byOpcode[opcode];
    return rules == null ? NO_RULES : rules;
  }

  public Rule decide(Query query) {
    return rulesFor(query.opcode()).decide(query);
  }
}
