package dev.wavesmith.codegen.legalize;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Runs one block of generic MIR. Copies from physical registers take the arguments by register
 * name, and the operands of {@code S_ENDPGM} are the results.
 *
 * <p>Undefined bits are random, so code that relies on them soon gives a wrong result.
 */
final class Evaluator {
  /**
   * What a function computed.
   *
   * @param defined whether every operation stayed inside its domain
   */
  record Outcome(List<Bits> results, boolean defined) {}

  private final Map<String, Bits> arguments;
  private final Random noise;
  private final Map<VirtualRegister, Bits> values = new HashMap<>();
  private boolean defined = true;

  private Evaluator(Map<String, Bits> arguments, Random noise) {
    this.arguments = arguments;
    this.noise = noise;
  }

  static Outcome run(MachineFunction function, Map<String, Bits> arguments, Random noise) {
    Evaluator evaluator = new Evaluator(arguments, noise);
    for (MachineInstruction instruction : function.entry()) {
      if (instruction.is(Op.S_ENDPGM)) {
        return new Outcome(evaluator.sources(instruction), evaluator.defined);
      }
      evaluator.execute(instruction);
    }
    throw new AssertionError("the block does not end the program");
  }

  private void execute(MachineInstruction instruction) {
    List<Bits> results = resultsOf(instruction, sources(instruction));
    for (int i = 0; i < instruction.defCount(); i++) {
      if (results.get(i).width() != type(instruction, i).bits()) {
        throw new AssertionError(instruction + " gives " + results.get(i));
      }
      values.put(requireNonNull(instruction.operand(i).virtual()), results.get(i));
    }
  }

  private List<Bits> sources(MachineInstruction instruction) {
    List<Bits> sources = new ArrayList<>();
    for (Operand operand : instruction.operands()) {
      if (operand.isRegister() && operand.isUse()) {
        Bits value =
            operand.virtual() != null
                ? values.get(operand.virtual())
                : arguments.get(requireNonNull(operand.physical()).name());
        sources.add(requireNonNull(value, () -> instruction + " reads an unset register"));
      }
    }
    return sources;
  }

  private List<Bits> resultsOf(MachineInstruction instruction, List<Bits> in) {
    LowLevelType type = type(instruction, 0);
    if (instruction.is(Op.G_UNMERGE_VALUES)) {
      return in.get(0).split(type.bits());
    }
    if (instruction.opcode().name().startsWith("G_VECREDUCE_")) {
      return List.of(reduce(instruction, in.get(0).split(type.bits())));
    }
    Operand last = instruction.operand(instruction.operandCount() - 1);
    return switch (instruction.opcode().id()) {
      case Op.COPY, Op.G_BITCAST, Op.G_FREEZE, Op.G_INTTOPTR, Op.G_PTRTOINT -> in;
      case Op.G_IMPLICIT_DEF -> List.of(random(type.bits()));
      case Op.G_CONSTANT, Op.G_FCONSTANT ->
          List.of(new Bits(type.bits(), last.constant().signed()));
      case Op.G_MERGE_VALUES, Op.G_BUILD_VECTOR, Op.G_CONCAT_VECTORS -> List.of(Bits.join(in));
      case Op.G_BUILD_VECTOR_TRUNC ->
          List.of(Bits.join(in.stream().map(part -> part.field(0, type.elementBits())).toList()));
      case Op.G_EXTRACT -> List.of(in.get(0).field((int) last.immediate(), type.bits()));
      case Op.G_INSERT -> List.of(in.get(0).withField((int) last.immediate(), in.get(1)));
      case Op.G_EXTRACT_VECTOR_ELT -> List.of(element(in.get(0), in.get(1), type.bits()));
      case Op.G_INSERT_VECTOR_ELT -> List.of(withElement(in.get(0), in.get(1), in.get(2)));
      case Op.G_SHUFFLE_VECTOR -> List.of(shuffle(Bits.join(in), last.shuffleMask(), type));
      default -> byElement(instruction, in);
    };
  }

  private Bits element(Bits vector, Bits index, int size) {
    return index.isBelow(vector.width() / size)
        ? vector.field(index.unsigned().intValue() * size, size)
        : undefined(size);
  }

  private Bits withElement(Bits vector, Bits element, Bits index) {
    return index.isBelow(vector.width() / element.width())
        ? vector.withField(index.unsigned().intValue() * element.width(), element)
        : undefined(vector.width());
  }

  private Bits shuffle(Bits both, int[] mask, LowLevelType type) {
    List<Bits> elements = new ArrayList<>();
    for (int index : mask) {
      elements.add(element(both, Bits.of(32, index), type.elementBits()));
    }
    return Bits.join(elements);
  }

  private static Bits reduce(MachineInstruction instruction, List<Bits> elements) {
    String name = instruction.opcode().name().substring("G_VECREDUCE_".length());
    Bits total = elements.get(0);
    for (Bits next : elements.subList(1, elements.size())) {
      Operation step = new Operation(name, instruction, total.width(), List.of(total, next));
      total = new Bits(total.width(), IntegerSemantics.of(step).get(0));
    }
    return total;
  }

  /** Applies an operation to each element; a scalar source serves them all. */
  private List<Bits> byElement(MachineInstruction instruction, List<Bits> in) {
    int count = type(instruction, 0).count();
    List<Operand> registers = instruction.operands().stream().filter(Operand::isRegister).toList();
    List<List<Bits>> results = new ArrayList<>();
    for (int i = 0; i < instruction.defCount(); i++) {
      results.add(new ArrayList<>());
    }
    for (int lane = 0; lane < count; lane++) {
      List<Bits> elements = new ArrayList<>();
      for (int i = 0; i < in.size(); i++) {
        LowLevelType type = requireNonNull(registers.get(results.size() + i).type());
        int offset = type.isVector() ? lane * type.elementBits() : 0;
        elements.add(in.get(i).field(offset, type.elementBits()));
      }
      List<BigInteger> numbers = compute(instruction, elements);
      for (int i = 0; i < results.size(); i++) {
        int width = type(instruction, i).elementBits();
        results.get(i).add(numbers.isEmpty() ? undefined(width) : new Bits(width, numbers.get(i)));
      }
    }
    return results.stream().map(Bits::join).toList();
  }

  private List<BigInteger> compute(MachineInstruction instruction, List<Bits> in) {
    int width = type(instruction, 0).elementBits();
    if (instruction.is(Op.G_ANYEXT)) {
      return List.of(random(width).withField(0, in.get(0)).unsigned());
    }
    String name =
        instruction.is(Op.G_INTRINSIC)
            ? instruction.operand(instruction.defCount()).intrinsic().name()
            : instruction.opcode().name().substring("G_".length());
    Operation operation = new Operation(name, instruction, width, in);
    List<BigInteger> results =
        FloatSemantics.covers(name) ? FloatSemantics.of(operation) : IntegerSemantics.of(operation);
    return results.isEmpty() || FloatSemantics.keepsPromises(operation, results.get(0))
        ? results
        : Operation.UNDEFINED;
  }

  private Bits undefined(int width) {
    defined = false;
    return random(width);
  }

  private Bits random(int width) {
    return new Bits(width, new BigInteger(width, noise));
  }

  private static LowLevelType type(MachineInstruction instruction, int operand) {
    return requireNonNull(instruction.operand(operand).type());
  }
}
