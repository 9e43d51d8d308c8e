package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.machine.MachineInstruction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The rules of a family of opcodes, and how the family carries out each step. Rules are tried from
 * top to bottom and the first match wins; an instruction that matches none is unsupported. Unless
 * the family says otherwise, vectors are split and padded {@linkplain ElementWise element-wise}.
 *
 * <pre>{@code
 * RuleSet.of(G_SMIN, G_SMAX)
 *     .inOrder(
 *         legal(S32),
 *         legal(S16).when(Feature.INSTS_16_BIT),
 *         scalarize(0),
 *         widenNarrowerTo(0, S32),
 *         lower(MinMax::compareAndSelect))
 *     .widening(MinMax::widen);
 * }</pre>
 */
public final class RuleSet {
  private static final Rule NO_MATCH = Rules.unsupported();

  private final int[] opcodes;
  private final Rule[] rules;
  private final Map<Step, Retyping> retypings;

  private RuleSet(int[] opcodes, Rule[] rules, Map<Step, Retyping> retypings) {
    this.opcodes = opcodes;
    this.rules = rules;
    this.retypings = retypings;
  }

  public static RuleSet of(int... opcodes) {
    return new RuleSet(
        opcodes.clone(),
        new Rule[0],
        Map.of(Step.FEWER_ELEMENTS, ElementWise::split, Step.MORE_ELEMENTS, ElementWise::pad));
  }

  /** This set with more rules below those that it has. */
  public RuleSet inOrder(Rule... more) {
    Rule[] all = Arrays.copyOf(rules, rules.length + more.length);
    System.arraycopy(more, 0, all, rules.length, more.length);
    return new RuleSet(opcodes, all, retypings);
  }

  public RuleSet widening(Retyping how) {
    return with(Step.WIDEN, how);
  }

  public RuleSet narrowing(Retyping how) {
    return with(Step.NARROW, how);
  }

  /** Says how the family gets fewer elements. */
  public RuleSet splitting(Retyping how) {
    return with(Step.FEWER_ELEMENTS, how);
  }

  /** Says how the family gets more elements. */
  public RuleSet padding(Retyping how) {
    return with(Step.MORE_ELEMENTS, how);
  }

  public RuleSet bitcasting(Retyping how) {
    return with(Step.BITCAST, how);
  }

  private RuleSet with(Step step, Retyping how) {
    Map<Step, Retyping> all = new HashMap<>(retypings);
    all.put(step, how);
    return new RuleSet(opcodes, rules, all);
  }

  public int[] opcodes() {
    return opcodes.clone();
  }

  /** The first rule that applies. */
  public Rule decide(Query query) {
    for (Rule rule : rules) {
      Rule match = rule.match(query);
      if (match != null) {
        return match;
      }
    }
    return NO_MATCH;
  }

  /** Carries out what a rule other than a legal one has decided. */
  public void apply(Rule rule, Query query, Builder b, MachineInstruction mi) {
    Action action = rule.action();
    Retyping retyping = retypings.get(rule.step());
    if (action != null) {
      action.apply(b, mi);
    } else if (retyping != null && !rule.newType(query).equals(query.type(rule.typeIndex()))) {
      retyping.apply(b, mi, rule.typeIndex(), rule.newType(query));
    } else {
      throw new Unsupported();
    }
  }
}
