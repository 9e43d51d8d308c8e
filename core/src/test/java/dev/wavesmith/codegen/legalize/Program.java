package dev.wavesmith.codegen.legalize;

import static java.util.stream.Collectors.joining;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.source.Sizes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one block of generic MIR, and draws arguments for it that favour the edge cases. */
final class Program {
  /** A virtual register, as MIR names it. */
  record Value(String name, LowLevelType type) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** What an argument's elements are drawn from. */
  enum Range {
    INTEGERS,
    REALS,
    /** Below the element's size, as a shift needs. */
    AMOUNTS,
    /** Zero to three. */
    INDEXES
  }

  private record Argument(LowLevelType type, LowLevelType carrier, Range range) {}

  /** An output, and for real numbers how many steps from the right one they may be. */
  private record Output(Value carried, LowLevelType type, @Nullable Integer tolerance) {}

  private static final List<Double> SPECIAL_REALS =
      List.of(
          0.0, 0.3, 0.5, 1.0, 2.0, 2.5, 3.0, 1e-20, 140.0, Double.POSITIVE_INFINITY, Double.NaN);

  private final Random random;
  private final Map<String, Argument> arguments = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();
  private final List<Output> results = new ArrayList<>();
  private int registers;
  private int values;

  Program(Random random) {
    this.random = random;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  int below(int limit) {
    return random.nextInt(limit);
  }

  /** The type in which a value enters and leaves the function. */
  private static LowLevelType carrier(LowLevelType type) {
    return type.elementBits() == 16 && type.count() % 2 == 0
        ? type
        : type.withElementBits(Sizes.roundUp(type.elementBits(), 32));
  }

  Value argument(LowLevelType type, Range range) {
    LowLevelType carrier = carrier(type);
    int dwords = carrier.bits() / 32;
    String tuple =
        IntStream.range(registers, registers + dwords)
            .mapToObj(i -> "vgpr" + i)
            .collect(joining("_"));
    registers += Sizes.roundUp(dwords, 2);
    arguments.put(tuple, new Argument(type, carrier, range));
    Value whole = add(carrier, "COPY", "$" + tuple);
    return carrier.equals(type) ? whole : add(type, "G_TRUNC", whole);
  }

  Value constant(LowLevelType type, Range range) {
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < type.count(); i++) {
      Bits bits = draw(type.elementBits(), range);
      elements.add(add(type.element(), "G_CONSTANT", "i" + bits.width() + " " + bits.signed()));
    }
    return type.isVector() ? add(type, "G_BUILD_VECTOR", elements.toArray()) : elements.get(0);
  }

  Value realConstant(LowLevelType type) {
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < type.count(); i++) {
      BigInteger bits = draw(type.elementBits(), Range.REALS).unsigned();
      TypedConstant constant = TypedConstant.of(Builder.floatType(type.elementBits()), bits);
      elements.add(add(type.element(), "G_FCONSTANT", constant));
    }
    return type.isVector() ? add(type, "G_BUILD_VECTOR", elements.toArray()) : elements.get(0);
  }

  Value add(LowLevelType type, String opcode, Object... sources) {
    return add(List.of(type), opcode, sources).get(0);
  }

  List<Value> add(List<LowLevelType> types, String opcode, Object... sources) {
    List<Value> defined = new ArrayList<>();
    for (LowLevelType type : types) {
      defined.add(new Value("%" + values++, type));
    }
    lines.add(
        defined.stream().map(value -> value + ":_(" + value.type + ")").collect(joining(", "))
            + " = "
            + opcode
            + Arrays.stream(sources).map(String::valueOf).collect(joining(", ", " ", "")));
    return defined;
  }

  void output(Value value) {
    results.add(new Output(carried(value), value.type, null));
  }

  /** Adds an output whose NaNs may have any bits. */
  void outputReal(Value value, int tolerance) {
    results.add(new Output(carried(value), value.type, tolerance));
  }

  private Value carried(Value value) {
    LowLevelType carrier = carrier(value.type);
    return carrier.equals(value.type) ? value : add(carrier, "G_ZEXT", value);
  }

  /** Whether two runs gave the same outputs, as closely as each of them asks. */
  boolean agree(List<Bits> expected, List<Bits> actual) {
    for (int i = 0; i < results.size(); i++) {
      Output output = results.get(i);
      int stride = output.carried.type.elementBits();
      int width = output.type.elementBits();
      for (int at = 0; at < expected.get(i).width(); at += stride) {
        Bits want = expected.get(i).field(at, stride);
        Bits got = actual.get(i).field(at, stride);
        if (!want.equals(got)
            && (output.tolerance == null
                || !want.field(0, width).isNear(got.field(0, width), output.tolerance))) {
          return false;
        }
      }
    }
    return true;
  }

  String text() {
    return "---\nname: f\nbody: |\n  bb.0:\n"
        + lines.stream().map(line -> "    " + line + "\n").collect(joining())
        + results.stream()
            .map(output -> ", implicit " + output.carried)
            .collect(joining("", "    S_ENDPGM 0", "\n"));
  }

  /** A value for each argument, by register name. The bits beside the elements are random. */
  Map<String, Bits> drawArguments() {
    Map<String, Bits> drawn = new LinkedHashMap<>();
    arguments.forEach(
        (tuple, argument) -> {
          List<Bits> elements = new ArrayList<>();
          for (int i = 0; i < argument.type.count(); i++) {
            Bits element = draw(argument.type.elementBits(), argument.range);
            elements.add(uniform(argument.carrier.elementBits()).withField(0, element));
          }
          drawn.put(tuple, Bits.join(elements));
        });
    return drawn;
  }

  private Bits draw(int width, Range range) {
    return switch (range) {
      case AMOUNTS -> Bits.of(width, below(3) == 0 ? below((width + 31) / 32) * 32 : below(width));
      case INDEXES -> Bits.of(width, below(4));
      case INTEGERS -> integer(width);
      case REALS ->
          switch (below(5)) {
            case 0 -> integer(width);
            case 1 -> Bits.ofReal(width, pick(SPECIAL_REALS) * (below(2) == 0 ? 1 : -1));
            case 2 -> Bits.ofReal(width, Math.scalb(random.nextGaussian(), below(10)));
            default ->
                Bits.ofReal(width, Math.scalb(integer(24).signed().doubleValue(), below(90) - 50));
          };
    };
  }

  /** Runs of equal bits make carries, overflows and ties likely. */
  private Bits integer(int width) {
    BigInteger run = Bits.ones(1 + below(width));
    BigInteger value =
        switch (below(6)) {
          case 0 -> BigInteger.valueOf(below(3));
          case 1 -> run.shiftLeft(below(width));
          case 2 -> Bits.ones(width - 1).subtract(BigInteger.valueOf(below(2)));
          case 3 -> uniform(width).unsigned().and(run);
          case 4 -> uniform(width).unsigned().andNot(run);
          default -> uniform(width).unsigned();
        };
    return new Bits(width, random.nextBoolean() ? value : value.not());
  }

  private Bits uniform(int width) {
    return new Bits(width, new BigInteger(width, random));
  }
}
