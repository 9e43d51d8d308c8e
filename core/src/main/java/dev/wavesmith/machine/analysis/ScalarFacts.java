package dev.wavesmith.machine.analysis;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the branches taken so far say about SCC and the scalar registers, so that a later branch on
 * the same condition is known to go the same way. It is mutable.
 *
 * <p>A fact is a set of classes of values, one bit for each: the numbers 0 to 61, the larger ones,
 * and the negative ones. A comparison that these cannot express is remembered as a whole, until one
 * of its registers is written.
 */
public final class ScalarFacts {
  private static final long ANY = -1;
  private static final int LARGE = 62;
  private static final int NEGATIVE = 63;
  private static final long SMALL = (1L << LARGE) - 1;
  private static final long FALSE = 1;
  private static final long TRUE = 2;

  /** A comparison, by its opcode and its two operands: each a register or a number. */
  private record Test(Opcode opcode, Object left, Object right) {
    boolean reads(PhysicalRegister written) {
      return (left instanceof PhysicalRegister first && first.overlaps(written))
          || (right instanceof PhysicalRegister second && second.overlaps(written));
    }
  }

  /** SCC says to which of two sets the value of a subject belongs. */
  private record Condition(Object subject, long ifFalse, long ifTrue) {}

  /** By register or by {@link Test}. What is absent may be anything. */
  private final Map<Object, Long> facts = new HashMap<>();

  private @Nullable Condition condition;

  public ScalarFacts copy() {
    ScalarFacts copy = new ScalarFacts();
    copy.facts.putAll(facts);
    copy.condition = condition;
    return copy;
  }

  public boolean isSameAs(ScalarFacts other) {
    return facts.equals(other.facts) && Objects.equals(condition, other.condition);
  }

  /**
   * Keeps only what also holds in {@code other}, and says whether that changed anything.
   *
   * @param hastily whether to drop a fact that changes, so that a counting loop soon settles
   */
  public boolean join(ScalarFacts other, boolean hastily) {
    boolean changed = condition != null && !condition.equals(other.condition);
    condition = changed ? null : condition;
    for (Iterator<Map.Entry<Object, Long>> each = facts.entrySet().iterator(); each.hasNext(); ) {
      Map.Entry<Object, Long> fact = each.next();
      long joined = fact.getValue() | other.get(fact.getKey());
      if (joined != fact.getValue()) {
        changed = true;
        fact.setValue(joined);
        if (hastily || joined == ANY) {
          each.remove();
        }
      }
    }
    return changed;
  }

  /** The facts on the way from a block's end to a successor; null if that way is never taken. */
  public @Nullable ScalarFacts along(MachineBlock block, MachineBlock successor) {
    ScalarFacts result = copy();
    MachineInstruction branch = block.last();
    if (branch == null
        || !(branch.is(Op.S_CBRANCH_SCC0) || branch.is(Op.S_CBRANCH_SCC1))
        || !branch.operand(0).isBlock()
        || block.successors().size() != 2) {
      return result;
    }
    boolean scc = (branch.operand(0).block() == successor) == branch.is(Op.S_CBRANCH_SCC1);
    boolean isPossible =
        result.narrow(PhysicalRegister.SCC, scc ? TRUE : FALSE)
            && (condition == null
                || result.narrow(condition.subject, scc ? condition.ifTrue : condition.ifFalse));
    return isPossible ? result : null;
  }

  private boolean narrow(Object subject, long values) {
    long left = get(subject) & values;
    set(subject, left);
    return left != 0;
  }

  /** Goes past the instructions of a block. */
  public void pass(MachineBlock block) {
    for (MachineInstruction at = block.first(); at != null; at = at.next()) {
      if (at.has(Trait.CALL)
          || (at.has(Trait.SOP1) && at.opcode().operation().startsWith("S_MOVREL"))) {
        facts.clear();
        condition = null;
      } else {
        pass(at);
      }
    }
  }

  private void pass(MachineInstruction instruction) {
    long result = instruction.has(Trait.SALU) ? resultOf(instruction) : ANY;
    for (int i = 0; i < instruction.operandCount(); i++) {
      PhysicalRegister written =
          instruction.operand(i).isDef() ? instruction.operand(i).physical() : null;
      if (written != null && !written.isVector()) {
        forget(written);
      }
    }
    if (result != ANY && isTracked(instruction.operand(0).physical())) {
      set(Objects.requireNonNull(instruction.operand(0).physical()), result);
    } else if (instruction.has(Trait.SALU) && isComparison(instruction.opcode().operation())) {
      compare(instruction);
    }
  }

  private static boolean isComparison(String operation) {
    return operation.startsWith("S_CMP") || operation.startsWith("S_BITCMP");
  }

  private static boolean isTracked(@Nullable PhysicalRegister register) {
    return register != null && register.file() == RegisterFile.SGPR;
  }

  private void forget(PhysicalRegister written) {
    if (condition != null
        && (written == PhysicalRegister.SCC || isAbout(condition.subject, written))) {
      condition = null;
    }
    if (written == PhysicalRegister.SCC) {
      facts.remove(written);
    } else if (isTracked(written) && !facts.isEmpty()) {
      facts.keySet().removeIf(subject -> isAbout(subject, written));
    }
  }

  private static boolean isAbout(Object subject, PhysicalRegister written) {
    return subject instanceof Test test
        ? test.reads(written)
        : written.overlaps((PhysicalRegister) subject);
  }

  private long resultOf(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_MOV_B32 -> valuesOf(instruction.operand(1));
      case Op.S_MOVK_I32 -> classOf((short) instruction.operand(1).immediate());
      case Op.S_CSELECT_B32 -> valuesOf(instruction.operand(1)) | valuesOf(instruction.operand(2));
      case Op.S_SUB_U32, Op.S_SUB_I32 ->
          lessBy(valuesOf(instruction.operand(1)), instruction.operand(2));
      default -> ANY;
    };
  }

  private long valuesOf(Operand operand) {
    PhysicalRegister register = operand.physical();
    if (register != null) {
      return get(register);
    }
    return operand.isImmediate() ? classOf((int) operand.immediate()) : ANY;
  }

  private static long classOf(int value) {
    return 1L << (value < 0 ? NEGATIVE : Math.min(value, LARGE));
  }

  /** The values after a small number is taken away, as loop counters do. */
  private static long lessBy(long values, Operand operand) {
    long step = operand.isImmediate() ? operand.immediate() : -1;
    if (step < 0 || step >= LARGE) {
      return ANY;
    }
    long result = (values & SMALL) >>> step;
    result |= (values & ((1L << step) - 1)) == 0 ? 0 : 1L << NEGATIVE;
    result |= (values >>> LARGE & 1) == 0 ? 0 : (ANY << (LARGE - step)) & ~(1L << NEGATIVE);
    return result | (values < 0 ? ANY << LARGE : 0);
  }

  private void compare(MachineInstruction comparison) {
    Operand left = comparison.operand(0);
    Operand right = comparison.operand(1);
    if (!isPlain(left) || !isPlain(right)) {
      return;
    }
    String operation = comparison.opcode().operation();
    boolean isSigned = operation.endsWith("_I32");
    PhysicalRegister register = left.physical();
    long bound = right.isImmediate() ? right.immediate() : -1;
    if (register != null
        && bound >= 0
        && bound < LARGE
        && (isSigned || operation.endsWith("_U32"))) {
      long equal = 1L << bound;
      long below = (equal - 1) | (isSigned ? 1L << NEGATIVE : 0);
      long ifTrue =
          switch (operation.substring(operation.length() - 6, operation.length() - 4)) {
            case "EQ" -> equal;
            case "LG" -> ~equal;
            case "LT" -> below;
            case "LE" -> below | equal;
            case "GE" -> ~below;
            default -> ~(below | equal);
          };
      condition = new Condition(register, ~ifTrue, ifTrue);
    } else {
      condition = new Condition(new Test(comparison.opcode(), key(left), key(right)), FALSE, TRUE);
    }
  }

  private static boolean isPlain(Operand operand) {
    return operand.isImmediate() || isTracked(operand.physical());
  }

  private static Object key(Operand operand) {
    PhysicalRegister register = operand.physical();
    return register != null ? register : Long.valueOf(operand.immediate());
  }

  private long get(Object subject) {
    return facts.getOrDefault(subject, ANY);
  }

  private void set(Object subject, long values) {
    if (values != ANY) {
      facts.put(subject, values);
    }
  }
}
