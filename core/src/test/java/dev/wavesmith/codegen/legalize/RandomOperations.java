package dev.wavesmith.codegen.legalize;

import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.Program.Range;
import dev.wavesmith.codegen.legalize.Program.Value;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.build.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds random integer operations to a program, in the types that can be legalized for them. */
final class RandomOperations {
  private static final List<Integer> SCALARS =
      List.of(1, 7, 8, 16, 16, 17, 24, 32, 32, 33, 48, 64, 64, 96, 128, 256, 512);
  private static final List<Integer> ELEMENTS = List.of(8, 16, 16, 32, 64);

  private final Program program;

  RandomOperations(Program program) {
    this.program = program;
  }

  LowLevelType integerType() {
    return program.below(3) == 0
        ? LowLevelType.scalar(program.pick(ELEMENTS)).withCount(2 + program.below(4))
        : LowLevelType.scalar(program.pick(SCALARS));
  }

  /** An operation on a value, with a result of the same type. Other results become outputs. */
  Value integer(Value x) {
    Value result = null;
    while (result == null) {
      result =
          switch (program.below(x.type().isVector() ? 7 : 6)) {
            case 0, 1 -> arithmetic(x);
            case 2 -> withFlag(x);
            case 3 -> shift(x);
            case 4 -> ofBits(x);
            case 5 -> resizeOrSelect(x);
            default -> ofElements(x);
          };
    }
    return result;
  }

  private String pick(String words) {
    return pick(words, " ");
  }

  private String pick(String choices, String separator) {
    return program.pick(List.of(choices.split(separator, -1)));
  }

  private Value other(LowLevelType type, Range range) {
    return program.below(4) == 0 ? program.constant(type, range) : program.argument(type, range);
  }

  private static boolean supports(String opcode, int bits) {
    return switch (opcode) {
      case "SMULH", "SMULO" -> bits <= 16 || bits == 32;
      case "UMULH", "UMULO" -> bits <= 32 || bits % 32 == 0;
      case "UDIV", "SDIV", "UREM", "SREM", "UDIVREM", "SDIVREM", "UBFX", "SBFX" -> bits <= 64;
      case "ROTL", "ROTR", "FSHL", "FSHR" -> bits > 1 && (bits <= 64 || Types.isPowerOfTwo(bits));
      case "CTLS", "CTPOP", "CTLZ", "CTTZ", "CTLZ_ZERO_UNDEF", "CTTZ_ZERO_UNDEF" ->
          bits <= 64 || bits == 128;
      case "BITREVERSE", "SEXT_INREG" -> bits > 1 && bits != 96;
      case "SCMP", "UCMP" -> bits > 1;
      case "BSWAP" -> bits % 16 == 0;
      default -> true;
    };
  }

  private @Nullable Value arithmetic(Value x) {
    String opcode =
        pick(
            "ADD SUB MUL MUL UMULH SMULH AND OR XOR UADDSAT SADDSAT USUBSAT SSUBSAT SMIN SMAX UMIN"
                + " UMAX ABDS ABDU SCMP UCMP UDIV SDIV UREM SREM UDIVREM SDIVREM");
    if (!supports(opcode, x.type().elementBits())) {
      return null;
    }
    List<LowLevelType> types = Collections.nCopies(opcode.endsWith("DIVREM") ? 2 : 1, x.type());
    String flags =
        switch (opcode) {
          case "ADD", "SUB", "MUL" -> pick(",,,nuw ,nsw ", ",");
          case "OR" -> pick(",disjoint ", ",");
          default -> "";
        };
    return first(program.add(types, flags + "G_" + opcode, x, other(x.type(), Range.INTEGERS)));
  }

  private @Nullable Value withFlag(Value x) {
    String opcode = pick("UADDO SADDO USUBO SSUBO UMULO SMULO UADDE SADDE USUBE SSUBE");
    if (!supports(opcode, x.type().elementBits())) {
      return null;
    }
    LowLevelType flag = x.type().withElementBits(1);
    List<Value> sources = new ArrayList<>(List.of(x, other(x.type(), Range.INTEGERS)));
    if (opcode.endsWith("E")) {
      sources.add(program.argument(flag, Range.INTEGERS));
    }
    return first(program.add(List.of(x.type(), flag), "G_" + opcode, sources.toArray()));
  }

  private Value first(List<Value> results) {
    results.subList(1, results.size()).forEach(program::output);
    return results.get(0);
  }

  private @Nullable Value shift(Value x) {
    String opcode = pick("SHL LSHR ASHR SHL LSHR ASHR USHLSAT SSHLSAT ROTL ROTR FSHL FSHR");
    LowLevelType type = x.type();
    if (!supports(opcode, type.elementBits())) {
      return null;
    }
    boolean wraps = opcode.startsWith("ROT") || opcode.startsWith("FSH");
    Value amount = other(type, wraps && program.below(2) == 0 ? Range.INTEGERS : Range.AMOUNTS);
    return opcode.startsWith("FSH")
        ? program.add(type, "G_" + opcode, x, other(type, Range.INTEGERS), amount)
        : program.add(type, "G_" + opcode, x, amount);
  }

  private @Nullable Value ofBits(Value x) {
    String opcode =
        pick(
            "ABS CTLS CTPOP CTLZ CTTZ CTLZ_ZERO_UNDEF CTTZ_ZERO_UNDEF BSWAP BITREVERSE SEXT_INREG UBFX SBFX");
    LowLevelType type = x.type();
    if (!supports(opcode, type.elementBits()) || (opcode.endsWith("BFX") && type.isVector())) {
      return null;
    }
    return switch (opcode) {
      case "SEXT_INREG" ->
          program.add(type, "G_SEXT_INREG", x, 1 + program.below(type.elementBits() - 1));
      case "UBFX", "SBFX" ->
          program.add(type, "G_" + opcode, x, other(S32, Range.INDEXES), other(S32, Range.INDEXES));
      default -> program.add(type, "G_" + opcode, x);
    };
  }

  private @Nullable Value resizeOrSelect(Value x) {
    LowLevelType type = x.type();
    if (program.below(2) == 0) {
      Value y = other(type, Range.INTEGERS);
      String predicate = "intpred(" + pick("eq ne ugt uge ult ule sgt sge slt sle") + ")";
      Value holds = program.add(type.withElementBits(1), "G_ICMP", predicate, x, y);
      program.output(holds);
      return program.add(type, "G_SELECT", holds, x, y);
    }
    int bits = program.pick(ELEMENTS);
    if (bits >= type.elementBits() || !supports("SEXT_INREG", type.elementBits())) {
      return null;
    }
    return program.add(
        type, pick("G_SEXT G_ZEXT"), program.add(type.withElementBits(bits), "G_TRUNC", x));
  }

  private Value ofElements(Value x) {
    LowLevelType type = x.type();
    Value index = other(S32, Range.INDEXES);
    switch (program.below(3)) {
      case 0 -> {
        List<String> mask = new ArrayList<>();
        while (mask.size() < type.count()) {
          mask.add(String.valueOf(program.below(2 * type.count())));
        }
        String operand = "shufflemask(" + String.join(", ", mask) + ")";
        return program.add(type, "G_SHUFFLE_VECTOR", x, other(type, Range.INTEGERS), operand);
      }
      case 1 -> {
        program.output(program.add(type.element(), "G_EXTRACT_VECTOR_ELT", x, index));
        return x;
      }
      default -> {
        String reduction = "G_VECREDUCE_" + pick("ADD MUL AND OR XOR SMIN SMAX UMIN UMAX");
        return program.add(
            type, "G_INSERT_VECTOR_ELT", x, program.add(type.element(), reduction, x), index);
      }
    }
  }
}
