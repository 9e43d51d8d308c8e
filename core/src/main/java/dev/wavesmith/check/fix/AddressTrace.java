package dev.wavesmith.check.fix;

import dev.wavesmith.check.fix.Distance.Destination;
import dev.wavesmith.check.fix.Distance.Term;
import dev.wavesmith.check.lift.Code;
import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.mc.SourceMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows the result of one {@code s_getpc_b64} or {@code s_call_b64} along all paths, for as long
 * as a register holds an address in the code, and notes each constant that is added to it.
 */
final class AddressTrace {
  /** How far before the {@code s_getpc_b64} a constant may be put into a register. */
  private static final int LOOK_BACK = 16;

  /** A longer sum counts as unknown, since one that is added to itself doubles in length. */
  private static final int MAX_TERMS = 16;

  /** An address that reaches one instruction with more different sums counts as unknown. */
  private static final int MAX_VISITS = 16;

  private enum Part {
    CONSTANT,
    LOW,
    HIGH
  }

  /** What a register holds: the sum of some operands, and unless constant, of the counter. */
  private record Value(Part part, List<Term> terms) {}

  private record Path(int offset, Map<Integer, Value> values) {}

  /** That a register holds part of an address when an instruction is reached. */
  private record Arrival(int offset, int register, Value value) {}

  private final Layout layout;
  private final Distances distances;
  private final Code code;
  private final int origin;
  private final Set<Arrival> arrivals = new HashSet<>();
  private final Map<Integer, Integer> visits = new HashMap<>();
  private final Deque<Path> paths = new ArrayDeque<>();
  private Map<Integer, Value> values = new HashMap<>();

  AddressTrace(Layout layout, Distances distances, Code code, int origin) {
    this.layout = layout;
    this.distances = distances;
    this.code = code;
    this.origin = origin;
  }

  void run() {
    Item first = Objects.requireNonNull(layout.at(code, origin));
    for (int i = 0; i < LOOK_BACK && !distances.isEntered(first); i++) {
      Item before = first.previous;
      first = before != null && before.form != null ? before : first;
    }
    for (Item item = first; item != null && item.end() <= origin; item = item.next) {
      execute(item.offset);
    }
    paths.add(new Path(origin, values));
    while (!paths.isEmpty()) {
      follow(paths.pop());
    }
  }

  private void follow(Path path) {
    values = path.values;
    int at = path.offset;
    while (bringsNews(at)) {
      Instruction instruction = layout.decode(code, at);
      if (instruction == null) {
        return;
      }
      int next = at + layout.decodedSize();
      String operation = instruction.form().operation();
      int target = Branches.isBranch(instruction) ? (int) Branches.target(instruction, at) : -1;
      if (at != origin && distances.isJoin(Objects.requireNonNull(layout.at(code, at)))) {
        values.values().removeIf(value -> value.part == Part.CONSTANT);
      }
      execute(at);
      if (target >= 0) {
        paths.add(new Path(target, new HashMap<>(values)));
      }
      if (Distances.endsPath(operation)) {
        return;
      }
      at = next;
    }
  }

  /** Whether this path brings an address to an instruction that no earlier path did. */
  private boolean bringsNews(int at) {
    if (at == origin) {
      return visits.putIfAbsent(at, 1) == null;
    }
    boolean isNew = false;
    for (Map.Entry<Integer, Value> held : values.entrySet()) {
      Value value = held.getValue();
      isNew |= value.part != Part.CONSTANT && arrivals.add(new Arrival(at, held.getKey(), value));
    }
    if (isNew && visits.merge(at, 1, Integer::sum) > MAX_VISITS) {
      distances.addOpaque(code, at);
      return false;
    }
    return isNew;
  }

  private void execute(int at) {
    Instruction instruction = decode(at);
    String operation = instruction.form().operation();
    boolean isLoad = instruction.form().format == Format.SMEM && !operation.contains("store");
    int result = instruction.register(isLoad ? Role.SDATA : Role.SDST);
    if (result == Register.NONE) {
      result = instruction.register(Role.VDST);
    }
    Value low = compute(at, operation);
    Value high = null;
    if (at == origin) {
      low = new Value(Part.LOW, List.of());
      high = new Value(Part.HIGH, List.of());
    } else if (operation.equals("s_mov_b64") && decode(at).register(Role.SRC0) != Register.NONE) {
      high = values.get(Register.part(decode(at).register(Role.SRC0), 1));
    }
    boolean onlyReads = operation.startsWith("s_cmpk") || operation.startsWith("s_setreg");
    for (int i = 0; !onlyReads && i < Register.dwords(result); i++) {
      Value value = i == 0 ? low : i == 1 ? high : null;
      values.compute(Register.part(result, i), (register, old) -> value);
    }
  }

  /** What an instruction gives, if that is known. */
  private @Nullable Value compute(int at, String operation) {
    Value first = operand(at, Role.SRC0, 1);
    Value second = operand(at, Role.SRC1, 2);
    return switch (operation) {
      case "s_mov_b32", "s_mov_b64" -> first;
      case "s_movk_i32" -> operand(at, Role.SIMM16, 1);
      case "s_sext_i32_i16", "s_and_b32" ->
          is(first, Part.HIGH) ? first : is(second, Part.HIGH) ? second : null;
      case "s_abs_i32" -> first != null && is(first, Part.CONSTANT) ? magnitude(first) : null;
      case "s_addk_i32" -> add(at, operand(at, Role.SDST, 0), operand(at, Role.SIMM16, 1));
      case "s_add_u32", "s_add_i32", "s_addc_u32", "s_add_u64" ->
          is(first, Part.CONSTANT) || first == null
              ? add(at, second, first)
              : add(at, first, second);
      case "s_sub_u32", "s_sub_i32", "s_sub_u64" ->
          add(at, first, second != null && is(second, Part.CONSTANT) ? negated(second) : null);
      default -> {
        noteOtherUse(at, operation, is(first, Part.LOW) ? first : second);
        yield null;
      }
    };
  }

  private @Nullable Value add(int at, @Nullable Value base, @Nullable Value amount) {
    if (base == null) {
      return null;
    } else if (amount == null
        || amount.part != Part.CONSTANT
        || (base.part == Part.LOW && repeatsInLoop(base, amount))
        || base.terms.size() + amount.terms.size() > MAX_TERMS) {
      if (base.part == Part.LOW) {
        noteOpaque(at, base);
      }
      return null;
    }
    List<Term> terms = new ArrayList<>(base.terms);
    terms.addAll(amount.terms);
    if (base.part == Part.CONSTANT) {
      // Of a literal and a small number, the literal is the one that stands for a distance.
      terms.sort((a, b) -> Boolean.compare(isLiteral(a), isLiteral(b)));
      return new Value(Part.CONSTANT, terms);
    }
    Distance distance = new Distance(code, origin, terms);
    // An insertion changes no sign, so the high half matters only where it repeats a relocation.
    if (base.part == Part.LOW || distance.corrected().relocation(layout, code) != null) {
      distances.add(distance);
    }
    boolean staysInCode = base.part == Part.LOW && distance.destination(layout).code() != null;
    return staysInCode ? new Value(Part.LOW, terms) : null;
  }

  private static boolean repeatsInLoop(Value base, Value amount) {
    return !Collections.disjoint(base.terms, amount.terms);
  }

  private void noteOtherUse(int at, String operation, @Nullable Value source) {
    Value base = addressOfAccess(at);
    if (base != null && !operation.startsWith("s_prefetch")) {
      if (!operation.startsWith("s_load") || decode(at).register(Role.SOFFSET) != Register.NONE) {
        noteOpaque(at, base);
      } else if (!pointsAtData(base)) {
        int scale = layout.target.has(Feature.SMRD_ENCODING) ? Integer.BYTES : 1;
        add(at, base, new Value(Part.CONSTANT, List.of(new Term(at, Role.OFFSET, 2, scale))));
      }
    } else if (source != null
        && source.part == Part.LOW
        && (operation.contains("_add")
            || operation.contains("_sub")
            || (losesTrack(operation) && source.terms.isEmpty()))) {
      noteOpaque(at, source);
    }
  }

  /** Whether an operation copies its source to where it is not followed. */
  private static boolean losesTrack(String operation) {
    return operation.startsWith("v_mov")
        || operation.startsWith("s_cselect")
        || operation.startsWith("s_cmov");
  }

  /** The address in the code that an access to memory counts from, if it has one. */
  private @Nullable Value addressOfAccess(int at) {
    for (Role role : List.of(Role.SBASE, Role.SADDR, Role.SRSRC)) {
      Value base = operand(at, role, 1);
      if (is(base, Part.LOW)) {
        return base;
      }
    }
    return null;
  }

  /** An index into a table of data needs no correction; one into code has a stride. */
  private void noteOpaque(int at, Value address) {
    if (!pointsAtData(address)) {
      distances.addOpaque(code, at);
    }
  }

  private boolean pointsAtData(Value address) {
    Destination destination = new Distance(code, origin, address.terms).destination(layout);
    Code home = destination.code();
    Item item = home == null ? null : layout.at(home, destination.offset());
    return item != null && item.kind == SourceMap.Kind.DATA && !address.terms.isEmpty();
  }

  private @Nullable Value operand(int at, Role role, int position) {
    Instruction instruction = decode(at);
    return switch (instruction.kind(role)) {
      case Instruction.ABSENT -> null;
      case Instruction.REGISTER -> values.get(Register.part(instruction.register(role), 0));
      default -> new Value(Part.CONSTANT, List.of(new Term(at, role, position, 1)));
    };
  }

  private Value magnitude(Value constant) {
    long sum = constant.terms.stream().mapToLong(term -> term.bytes(layout, code)).sum();
    return sum < 0 ? negated(constant) : constant;
  }

  private static Value negated(Value constant) {
    return new Value(Part.CONSTANT, constant.terms.stream().map(Term::negated).toList());
  }

  private boolean isLiteral(Term term) {
    return decode(term.offset()).kind(term.role()) >= Instruction.LITERAL;
  }

  private Instruction decode(int at) {
    return Objects.requireNonNull(layout.decode(code, at));
  }

  private static boolean is(@Nullable Value value, Part part) {
    return value != null && value.part == part;
  }
}
