package dev.wavesmith.codegen.legalize.artifact;

import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.Query;
import dev.wavesmith.codegen.legalize.rule.Rule;
import dev.wavesmith.codegen.legalize.rule.RuleBook;
import dev.wavesmith.codegen.legalize.rule.Step;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.List;

/** What the combines of one function share: the builder, the rules, and the values that changed. */
final class Combination {
  /** How many readers a combine may move or revisit, on average. */
  static final int READERS_PER_COMBINE = 64;

  /**
   * How many more readers may be moved or revisited. Only values with thousands of readers use it
   * up. Those are then copied, and just their new readers are revisited, so the work stays linear.
   */
  long effort = 1 << 20;

  final Builder b;
  final ValueFinder finder = new ValueFinder(this);

  /** Values whose readers may now be able to combine. */
  final List<VirtualRegister> updated = new ArrayList<>();

  /** Whether a combine sees only the definition of its source, as it did in older releases. */
  final boolean leavesCopies;

  private final RuleBook rules;

  Combination(Builder b, RuleBook rules) {
    this.b = b;
    this.rules = rules;
    leavesCopies = b.has(Dialect.Switch.ARTIFACTS_LEAVE_COPIES);
  }

  Rule rule(int opcode, LowLevelType... types) {
    return rules.decide(Query.of(b, opcode, types));
  }

  Step step(int opcode, LowLevelType... types) {
    return rule(opcode, types).step();
  }

  /** Whether the rules have a way to deal with such an instruction. */
  boolean supports(int opcode, LowLevelType... types) {
    return step(opcode, types) != Step.UNSUPPORTED;
  }

  boolean supportsConstant(LowLevelType type) {
    return supports(G_CONSTANT, type.element())
        && (!type.isVector() || supports(G_BUILD_VECTOR, type, type.element()));
  }

  /** Notes that a result has a new definition. Always true, as the combine has succeeded. */
  boolean redefined(VirtualRegister result) {
    updated.add(result);
    return true;
  }

  /** Whether {@link #replace} can do without a copy. */
  boolean canReplace(VirtualRegister result, VirtualRegister value) {
    return Builder.canReplace(result, value)
        && (effort > 0 || readers(result, READERS_PER_COMBINE) < READERS_PER_COMBINE);
  }

  private static int readers(VirtualRegister value, int limit) {
    int count = 0;
    for (Operand use = value.firstUse(); use != null && count < limit; use = use.nextInChain()) {
      count++;
    }
    return count;
  }

  /** Makes the readers of a result read another value, through a copy if they must. */
  void replace(VirtualRegister result, VirtualRegister value) {
    if (canReplace(result, value)) {
      effort -= readers(result, Integer.MAX_VALUE);
      b.replaceUses(result, value);
      updated.add(value);
    } else {
      updated.add(b.copy(result, value));
    }
  }
}
