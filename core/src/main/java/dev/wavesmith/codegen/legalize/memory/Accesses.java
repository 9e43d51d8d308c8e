package dev.wavesmith.codegen.legalize.memory;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isVector;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.vectorNarrowerThan;
import static dev.wavesmith.codegen.legalize.rule.Rules.bitcast;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.fewerElements;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrow;
import static dev.wavesmith.codegen.legalize.rule.Rules.padToDwords;
import static dev.wavesmith.codegen.legalize.rule.Rules.unsupported;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ADDRSPACE_CAST;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BITCAST;
import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_SEXTLOAD;
import static dev.wavesmith.isa.opcode.Op.G_STORE;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXTLOAD;
import static dev.wavesmith.machine.build.Types.CONSTANT32_PTR;
import static dev.wavesmith.machine.build.Types.CONSTANT_PTR;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.Query;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Sizes;
import java.util.List;

/** The rules for loads, extending loads and stores. T0 is the value and T1 the address. */
public final class Accesses {
  private static final RuleSet PLAIN =
      RuleSet.of(G_LOAD, G_STORE)
          .inOrder(
              legal(Accesses::isLegal),
              unsupported().when(q -> q.type(0).isPointer() && q.bits(0) != q.memoryType().bits()),
              lower(Accesses::accessResource).when(q -> MemoryTypes.isResource(q.type(0))),
              lower(Accesses::extendAddress).when(typeIn(1, CONSTANT32_PTR)),
              bitcast(0, q -> Types.asDwords(q.type(0)))
                  .when(
                      q ->
                          MemoryTypes.prefersDwords(
                              q.context(), q.target(), q.type(0), q.memoryType())),
              lower(Accesses::loadMore).when(Accesses::mayLoadMore),
              narrow(0, Accesses::scalarPart).when(isVector(0).negate().and(Accesses::mustSplit)),
              fewerElements(0, Accesses::vectorPart).when(isVector(0).and(Accesses::mustSplit)),
              widenNarrowerTo(0, S32),
              narrow(0, q -> Types.asScalar(q.memoryType())).when(Accesses::isWideAroundPowerOfTwo),
              widenToPowerOfTwo(0),
              padToDwords(0).when(vectorNarrowerThan(0, 32)),
              lower(OddAccesses::lower))
          .widening(Accesses::widenValue)
          .narrowing(SplitAccesses::narrow)
          .splitting(SplitAccesses::split)
          .padding(Accesses::padValue)
          .bitcasting(Accesses::castValue);

  private static final RuleSet EXTENDING =
      RuleSet.of(G_SEXTLOAD, G_ZEXTLOAD)
          .inOrder(
              legal(Accesses::isLegal),
              lower(Accesses::extendAddress).when(typeIn(1, CONSTANT32_PTR)),
              clampScalar(0, S32, S32),
              lower(OddAccesses::lower))
          .widening(Accesses::widenValue)
          .narrowing(SplitAccesses::narrow);

  public static final List<RuleSet> RULES = List.of(PLAIN, EXTENDING);

  private Accesses() {}

  private static boolean isLegal(Query q) {
    Target target = q.target();
    LowLevelType type = q.type(0);
    int bits = q.memoryType().bits();
    long alignment = q.memory().alignment();
    // Two dwords of LDS are one access even on gfx6, where selection may have to split it.
    boolean isLdsPair =
        space(q) == AddressSpace.LOCAL
            && alignment >= 4
            && (type.equals(S64) || type.equals(V2S32))
            && bits == 64;
    return Types.isRegisterType(target, type)
        && (bits == type.bits() || (type.bits() == 32 && !type.isVector()))
        && space(q) != AddressSpace.CONSTANT_32_BIT
        && bits <= maxBits(q)
        && AccessLimits.hasAccessOf(target, bits)
        && (alignment * 8 >= bits
            || isLdsPair
            || AccessLimits.allowsMisaligned(target, bits, space(q), alignment))
        && !MemoryTypes.isResource(type)
        && !MemoryTypes.mustBeDwords(q.context(), type);
  }

  private static int space(Query q) {
    return q.type(1).addressSpace();
  }

  private static int maxBits(Query q) {
    return AccessLimits.maxBits(q.target(), space(q), q.opcode() != G_STORE, q.memory().isAtomic());
  }

  private static boolean mustSplit(Query q) {
    int bits = q.memoryType().bits();
    return (q.type(0).isVector() && q.bits(0) > bits)
        || bits > maxBits(q)
        || !AccessLimits.hasAccessOf(q.target(), Sizes.roundUp(bits, 32));
  }

  /** Whether a wide register holds a narrower value that one access can move. */
  private static boolean isWideAroundPowerOfTwo(Query q) {
    int bits = q.memoryType().bits();
    return !q.type(0).isVector() && q.bits(0) > 32 && bits < q.bits(0) && Types.isPowerOfTwo(bits);
  }

  private static LowLevelType scalarPart(Query q) {
    int bits = q.memoryType().bits();
    return LowLevelType.scalar(
        q.bits(0) > bits
            ? bits
            : bits > maxBits(q) ? maxBits(q) : (int) q.memory().alignment() * 8);
  }

  private static LowLevelType vectorPart(Query q) {
    LowLevelType type = q.type(0);
    int bits = q.memoryType().bits();
    int most = maxBits(q);
    int count = 1;
    if (bits > most && most % type.elementBits() == 0) {
      count = most / type.elementBits();
    } else if (bits > most) {
      int parts = bits / most;
      count = parts > 1 && type.count() % parts == 0 ? type.count() / parts : 1;
    } else if (type.bits() <= bits && !Types.isPowerOfTwo(type.bits())) {
      count = Integer.highestOneBit(type.bits()) / type.elementBits();
    }
    return type.withCount(count);
  }

  /** Whether an odd size is so well aligned that the next power of two can be read as safely. */
  private static boolean mayLoadMore(Query q) {
    int bits = q.memoryType().bits();
    int more = Types.ceilPowerOfTwo(bits);
    long alignment = q.memory().alignment();
    return q.opcode() == G_LOAD
        && !q.memory().isAtomic()
        && more > bits
        && !AccessLimits.hasAccessOf(q.target(), bits)
        && bits < maxBits(q)
        && alignment * 8 >= more
        && AccessLimits.isFastMisaligned(q.target(), more, space(q), alignment);
  }

  private static void loadMore(Builder b, MachineInstruction mi) {
    MemoryOperand access = SplitAccesses.access(mi);
    LowLevelType type = mi.type(0);
    int bits = Types.ceilPowerOfTwo(SplitAccesses.memoryType(mi).bits());
    if (bits == type.bits()) {
      mi.setMemoryOperands(List.of(access.part(0, LowLevelType.scalar(bits))));
      b.edit(mi);
      return;
    }
    Unsupported.unless(type.bits() < bits);
    LowLevelType wide = MemoryTypes.roundedUp(type);
    VirtualRegister loaded = b.load(G_LOAD, wide, mi.reg(1), access.part(0, wide));
    if (!type.isVector()) {
      b.trunc(mi.reg(0), loaded);
    } else if (Types.isRegisterType(b.target(), type)) {
      b.extract(mi.reg(0), loaded, 0);
    } else {
      Parts.trim(b, mi.reg(0), loaded);
    }
  }

  private static void accessResource(Builder b, MachineInstruction mi) {
    if (mi.is(G_STORE)) {
      MemoryTypes.passResourceAsDwords(b, mi, 0);
    } else if (mi.type(1).equals(CONSTANT32_PTR)) {
      extendAddress(b, mi);
    } else {
      MemoryTypes.receiveResourceAsDwords(b, mi);
    }
  }

  private static void extendAddress(Builder b, MachineInstruction mi) {
    Unsupported.unless(!mi.is(G_STORE));
    Operands.convertSource(b, mi, 1, CONSTANT_PTR, G_ADDRSPACE_CAST);
  }

  private static void widenValue(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    if (mi.is(G_STORE)) {
      Operands.convertSource(b, mi, 0, type, mi.type(0).bits() == 1 ? G_ZEXT : G_ANYEXT);
    } else {
      Operands.widenResult(b, mi, 0, type);
    }
  }

  private static void padValue(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    if (mi.is(G_STORE)) {
      Operands.padSource(b, mi, 0, type.count());
    } else {
      Operands.padResult(b, mi, 0, type.count());
    }
  }

  private static void castValue(
      Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    Unsupported.unless(SplitAccesses.memoryType(mi).bits() == type.bits());
    if (mi.is(G_STORE)) {
      Operands.convertSource(b, mi, 0, type, G_BITCAST);
    } else {
      Operands.convertResult(b, mi, 0, type, G_BITCAST);
    }
    mi.setMemoryOperands(List.of(SplitAccesses.access(mi).part(0, type)));
  }
}
