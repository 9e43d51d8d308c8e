package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrowWiderTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToMultipleOf;
import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_SADDE;
import static dev.wavesmith.isa.opcode.Op.G_SADDO;
import static dev.wavesmith.isa.opcode.Op.G_SSUBE;
import static dev.wavesmith.isa.opcode.Op.G_SSUBO;
import static dev.wavesmith.isa.opcode.Op.G_SUB;
import static dev.wavesmith.isa.opcode.Op.G_UADDE;
import static dev.wavesmith.isa.opcode.Op.G_UADDO;
import static dev.wavesmith.isa.opcode.Op.G_USUBE;
import static dev.wavesmith.isa.opcode.Op.G_USUBO;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Addition and subtraction, with and without carries. Wide sums become a chain of carries. */
final class Sums {
  static final RuleSet PLAIN =
      modular(G_ADD, G_SUB).inOrder(narrowWiderTo(0, S32)).narrowing(Sums::chain);

  static final RuleSet WITH_CARRY =
      RuleSet.of(G_UADDO, G_USUBO, G_UADDE, G_SADDE, G_USUBE, G_SSUBE)
          .inOrder(legal(S32).when(typeIn(1, S1, S32)), clampScalar(0, S32, S32), scalarize(0))
          .widening(Sums::widenWithCarry)
          .narrowing(Sums::chain);

  static final RuleSet WITH_SIGNED_OVERFLOW =
      RuleSet.of(G_SADDO, G_SSUBO).inOrder(lower(Sums::overflowFromSigns));

  private Sums() {}

  /**
   * The first rules for an operation whose low bits depend only on the low bits of its sources.
   * They leave scalars of several dwords.
   */
  static RuleSet modular(int... opcodes) {
    return RuleSet.of(opcodes)
        .inOrder(
            legal(S32),
            legal(S16).when(Feature.INSTS_16_BIT),
            legal(V2S16).when(Feature.VOP3P),
            legal(S64).when(Feature.GFX12_INSTS),
            splitEvenlyInto(0, V2S16).when(Feature.VOP3P),
            scalarize(0),
            widenNarrowerTo(0, S16).when(Feature.INSTS_16_BIT),
            widenToMultipleOf(0, 32))
        .widening(Widening::ofLowBits);
  }

  private static boolean adds(MachineInstruction mi) {
    return switch (mi.opcode().id()) {
      case G_ADD, G_UADDO, G_SADDO, G_UADDE, G_SADDE -> true;
      default -> false;
    };
  }

  private static boolean isSigned(MachineInstruction mi) {
    return mi.is(G_SADDE) || mi.is(G_SSUBE);
  }

  private static @Nullable VirtualRegister carryIn(MachineInstruction mi) {
    return mi.opcode().operandCount() == 5 ? mi.reg(4) : null;
  }

  /** One dword of a sum or difference. Its results are the dword and the carry. */
  static MachineInstruction link(
      Builder b,
      boolean adds,
      VirtualRegister x,
      VirtualRegister y,
      @Nullable VirtualRegister carry) {
    return carry == null
        ? b.multi(adds ? G_UADDO : G_USUBO, List.of(S32, S1), x, y)
        : b.multi(adds ? G_UADDE : G_USUBE, List.of(S32, S1), x, y, carry);
  }

  private static void chain(Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    List<VirtualRegister> xs = Parts.split(b, mi.reg(mi.defCount()), part);
    List<VirtualRegister> ys = Parts.split(b, mi.reg(mi.defCount() + 1), part);
    List<VirtualRegister> sums = new ArrayList<>();
    VirtualRegister carry = carryIn(mi);
    int top = xs.size() - 1;
    for (int i = 0; i < top; i++) {
      MachineInstruction link = link(b, adds(mi), xs.get(i), ys.get(i), carry);
      sums.add(link.reg(0));
      carry = link.reg(1);
    }
    int last = isSigned(mi) ? mi.opcode().id() : adds(mi) ? G_UADDE : G_USUBE;
    List<Destination> results =
        List.of(xs.get(top).genericType(), mi.defCount() == 2 ? mi.reg(1) : S1);
    sums.add(
        b.multi(last, results, xs.get(top), ys.get(top), Objects.requireNonNull(carry)).reg(0));
    Parts.join(b, mi.reg(0), sums);
  }

  /** The wide sum is exact, so the narrow one overflows where it differs. */
  private static void widenWithCarry(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    int extension = Widening.extension(isSigned(mi));
    VirtualRegister x = b.op(extension, wide, mi.reg(2));
    VirtualRegister y = b.op(extension, wide, mi.reg(3));
    VirtualRegister carry = carryIn(mi);
    VirtualRegister exact =
        carry == null
            ? b.op(adds(mi) ? G_ADD : G_SUB, wide, x, y)
            : b.multi(adds(mi) ? G_UADDE : G_USUBE, List.of(wide, mi.type(1)), x, y, carry).reg(0);
    VirtualRegister kept = b.op(extension, wide, b.trunc(mi.type(0), exact));
    b.compare(Predicate.NE, mi.reg(1), exact, kept);
    b.trunc(mi.reg(0), exact);
  }

  /** Without overflow, the result is below the first source just when the second pulls it down. */
  private static void overflowFromSigns(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    LowLevelType flag = mi.type(1);
    VirtualRegister sum = b.op(adds(mi) ? G_ADD : G_SUB, b.newRegister(type), mi.reg(2), mi.reg(3));
    VirtualRegister zero = b.constant(type, 0);
    VirtualRegister fell = b.compare(Predicate.SLT, flag, sum, mi.reg(2));
    VirtualRegister shouldFall =
        b.compare(adds(mi) ? Predicate.SLT : Predicate.SGT, flag, mi.reg(3), zero);
    b.xor(mi.reg(1), shouldFall, fell);
    b.copy(mi.reg(0), sum);
  }
}
