package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_FMAXIMUM;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINIMUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_MUL;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_UMAX;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_ADD;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_AND;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_FMAX;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_FMAXIMUM;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_FMIN;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_FMINIMUM;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_MUL;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_OR;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_UMAX;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_VECREDUCE_XOR;
import static dev.wavesmith.isa.opcode.Op.G_XOR;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Combines the elements of a vector, integer or floating-point, with a scalar operation. */
final class Reductions {
  private static final Map<Integer, Integer> SCALAR_OPCODES =
      Map.ofEntries(
          Map.entry(G_VECREDUCE_ADD, G_ADD),
          Map.entry(G_VECREDUCE_MUL, G_MUL),
          Map.entry(G_VECREDUCE_AND, G_AND),
          Map.entry(G_VECREDUCE_OR, G_OR),
          Map.entry(G_VECREDUCE_XOR, G_XOR),
          Map.entry(G_VECREDUCE_SMIN, G_SMIN),
          Map.entry(G_VECREDUCE_SMAX, G_SMAX),
          Map.entry(G_VECREDUCE_UMIN, G_UMIN),
          Map.entry(G_VECREDUCE_UMAX, G_UMAX),
          Map.entry(G_VECREDUCE_FMUL, G_FMUL),
          Map.entry(G_VECREDUCE_FMIN, G_FMINNUM),
          Map.entry(G_VECREDUCE_FMAX, G_FMAXNUM),
          Map.entry(G_VECREDUCE_FMINIMUM, G_FMINIMUM),
          Map.entry(G_VECREDUCE_FMAXIMUM, G_FMAXIMUM));

  static final RuleSet RULES =
      RuleSet.of(SCALAR_OPCODES.keySet().stream().mapToInt(Integer::intValue).toArray())
          .inOrder(lower(Reductions::reduce).when(q -> q.type(0).equals(q.type(1).element())));

  private Reductions() {}

  /** A power of two of elements is combined as a tree, whose steps do not wait for each other. */
  private static void reduce(Builder b, MachineInstruction mi) {
    int opcode = Objects.requireNonNull(SCALAR_OPCODES.get(mi.opcode().id()));
    LowLevelType type = mi.type(0);
    List<VirtualRegister> level =
        mi.type(1).isVector() ? Parts.splitEvenly(b, mi.reg(1), type) : List.of(mi.reg(1));
    while (level.size() > 1 && Types.isPowerOfTwo(level.size())) {
      List<VirtualRegister> next = new ArrayList<>();
      for (int i = 0; i < level.size(); i += 2) {
        next.add(b.op(opcode, type, level.get(i), level.get(i + 1)));
      }
      level = next;
    }
    b.copy(mi.reg(0), inSequence(b, opcode, level));
  }

  static VirtualRegister inSequence(Builder b, int opcode, List<VirtualRegister> values) {
    VirtualRegister total = values.get(0);
    for (VirtualRegister value : values.subList(1, values.size())) {
      total = b.op(opcode, total.genericType(), total, value);
    }
    return total;
  }
}
