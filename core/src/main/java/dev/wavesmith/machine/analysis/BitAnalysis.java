package dev.wavesmith.machine.analysis;

import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.G_ABS;
import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_ZEXT;
import static dev.wavesmith.isa.opcode.Op.G_BITREVERSE;
import static dev.wavesmith.isa.opcode.Op.G_BSWAP;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_CTLZ;
import static dev.wavesmith.isa.opcode.Op.G_CTLZ_ZERO_UNDEF;
import static dev.wavesmith.isa.opcode.Op.G_CTPOP;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT_VECTOR_ELT;
import static dev.wavesmith.isa.opcode.Op.G_FCMP;
import static dev.wavesmith.isa.opcode.Op.G_ICMP;
import static dev.wavesmith.isa.opcode.Op.G_INTTOPTR;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_MUL;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_PHI;
import static dev.wavesmith.isa.opcode.Op.G_PTRTOINT;
import static dev.wavesmith.isa.opcode.Op.G_PTR_ADD;
import static dev.wavesmith.isa.opcode.Op.G_SADDE;
import static dev.wavesmith.isa.opcode.Op.G_SADDO;
import static dev.wavesmith.isa.opcode.Op.G_SBFX;
import static dev.wavesmith.isa.opcode.Op.G_SELECT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT_INREG;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.isa.opcode.Op.G_SMULH;
import static dev.wavesmith.isa.opcode.Op.G_SMULO;
import static dev.wavesmith.isa.opcode.Op.G_SSUBE;
import static dev.wavesmith.isa.opcode.Op.G_SSUBO;
import static dev.wavesmith.isa.opcode.Op.G_SUB;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UADDE;
import static dev.wavesmith.isa.opcode.Op.G_UADDO;
import static dev.wavesmith.isa.opcode.Op.G_UBFX;
import static dev.wavesmith.isa.opcode.Op.G_UMAX;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_UMULH;
import static dev.wavesmith.isa.opcode.Op.G_UMULO;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_USUBE;
import static dev.wavesmith.isa.opcode.Op.G_USUBO;
import static dev.wavesmith.isa.opcode.Op.G_XOR;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;

/**
 * Derives which bits of a value are known from the few instructions above it. For a vector, what it
 * says holds for every element.
 */
public final class BitAnalysis {
  /** Stands for every element of a vector, in place of an index. */
  static final int ALL = -1;

  /** Copies cost no depth, so a cycle of them must be cut off by a count. */
  private static final int MAX_COPIES = 64;

  private final int maxDepth;

  /** An analysis that looks through so many instructions, not counting copies. */
  public BitAnalysis(int maxDepth) {
    this.maxDepth = maxDepth;
  }

  public KnownBits known(VirtualRegister value) {
    return known(value, ALL, maxDepth);
  }

  /** How many of the high bits are equal to the highest, itself included. */
  public int signBits(VirtualRegister value) {
    return SignBits.count(value, maxDepth);
  }

  /** The register that a value is a copy of, as far as they have types. */
  static VirtualRegister throughCopies(VirtualRegister copy) {
    VirtualRegister value = copy;
    MachineInstruction def = Values.directlyDefinedBy(COPY, value);
    for (int i = 0;
        i < MAX_COPIES
            && def != null
            && Values.passesOn(def)
            && def.operand(1).subregister() == null
            && def.type(1).equals(def.type(0));
        i++) {
      value = def.reg(1);
      def = Values.directlyDefinedBy(COPY, value);
    }
    return value;
  }

  static KnownBits known(VirtualRegister copy, int lane, int depth) {
    VirtualRegister value = throughCopies(copy);
    MachineInstruction def = Values.definition(value);
    int width = value.genericType().elementBits();
    if (def == null || depth <= 0) {
      return KnownBits.unknown(width);
    }
    return switch (def.opcode().id()) {
      case G_CONSTANT -> KnownBits.of(width, def.operand(1).constant().signed());
      case G_ADD,
          G_PTR_ADD,
          G_SUB,
          G_MUL,
          G_UMULH,
          G_SMULH,
          G_AND,
          G_OR,
          G_XOR,
          G_SHL,
          G_LSHR,
          G_ASHR,
          G_UMIN,
          G_UMAX,
          G_SMIN,
          G_SMAX ->
          binary(
              def.opcode().id(),
              known(def.reg(1), lane, depth - 1),
              known(def.reg(2), lane, depth - 1));
      case G_ANYEXT,
          G_ZEXT,
          G_SEXT,
          G_TRUNC,
          G_PTRTOINT,
          G_INTTOPTR,
          G_SEXT_INREG,
          G_ASSERT_SEXT,
          G_ASSERT_ZEXT,
          G_BSWAP,
          G_BITREVERSE,
          G_CTPOP,
          G_CTLZ,
          G_CTLZ_ZERO_UNDEF ->
          unary(def, width, known(def.reg(1), lane, depth - 1));
      case G_SELECT -> anyOf(def, 2, 1, lane, depth);
      case G_PHI, Op.PHI -> anyOf(def, 1, 2, lane, depth);
      case G_ICMP, G_FCMP -> KnownBits.below(width, def.type(0).isVector() ? width : 1);
      case G_UADDO,
          G_UADDE,
          G_SADDO,
          G_SADDE,
          G_USUBO,
          G_USUBE,
          G_SSUBO,
          G_SSUBE,
          G_UMULO,
          G_SMULO ->
          KnownBits.below(width, value == def.reg(1) ? 1 : width);
      case G_ABS -> KnownBits.below(width, width + 1 - SignBits.count(def.reg(1), depth - 1));
      case G_UBFX, G_SBFX -> field(def, width, depth);
      case G_BUILD_VECTOR,
          G_CONCAT_VECTORS,
          G_MERGE_VALUES,
          G_UNMERGE_VALUES,
          G_EXTRACT_VECTOR_ELT ->
          regrouped(def, value, lane, depth);
      default -> SourceBits.of(def, width, depth);
    };
  }

  private static KnownBits binary(int opcode, KnownBits x, KnownBits y) {
    int width = x.width();
    return switch (opcode) {
      case G_ADD, G_PTR_ADD -> y.width() == width ? x.add(y, 0) : KnownBits.unknown(width);
      case G_SUB -> x.add(y.not(), 1);
      case G_MUL -> x.multiply(y);
      case G_UMULH -> x.zeroExtend(2 * width).multiply(y.zeroExtend(2 * width)).slice(width, width);
      case G_SMULH -> x.signExtend(2 * width).multiply(y.signExtend(2 * width)).slice(width, width);
      case G_AND -> x.and(y);
      case G_OR -> x.or(y);
      case G_XOR -> x.xor(y);
      case G_UMAX -> x.unsignedMax(y);
      case G_UMIN -> x.not().unsignedMax(y.not()).not();
      case G_SMAX, G_SMIN ->
          binary(opcode == G_SMAX ? G_UMAX : G_UMIN, x.flipSign(), y.flipSign()).flipSign();
      default -> x.shift(opcode, y);
    };
  }

  private static KnownBits unary(MachineInstruction def, int width, KnownBits x) {
    return switch (def.opcode().id()) {
      case G_ANYEXT -> x.slice(0, width);
      case G_SEXT -> x.signExtend(width);
      case G_SEXT_INREG, G_ASSERT_SEXT ->
          x.slice(0, (int) def.operand(2).immediate()).signExtend(width);
      case G_ASSERT_ZEXT -> x.slice(0, (int) def.operand(2).immediate()).zeroExtend(width);
      case G_BSWAP -> x.reverse(Byte.SIZE);
      case G_BITREVERSE -> x.reverse(1);
      case G_CTPOP -> atMost(width, x.most().bitCount());
      case G_CTLZ, G_CTLZ_ZERO_UNDEF -> atMost(width, x.width() - x.ones().bitLength());
      default -> x.zeroExtend(width);
    };
  }

  static KnownBits atMost(int width, long most) {
    return KnownBits.below(width, Long.SIZE - Long.numberOfLeadingZeros(most));
  }

  /** What holds for each of an instruction's sources from {@code first} on. */
  private static KnownBits anyOf(
      MachineInstruction def, int first, int stride, int lane, int depth) {
    KnownBits result = null;
    for (int i = first;
        i < def.operandCount() && (result == null || !result.isUnknown());
        i += stride) {
      KnownBits source =
          def.operand(i).type() == null
              ? KnownBits.unknown(def.type(0).elementBits())
              : known(def.reg(i), lane, depth - 1);
      result = result == null ? source : result.either(source);
    }
    return result == null ? KnownBits.unknown(def.type(0).elementBits()) : result;
  }

  private static KnownBits field(MachineInstruction def, int width, int depth) {
    KnownBits shifted =
        known(def.reg(1), ALL, depth - 1).shift(G_LSHR, known(def.reg(2), ALL, depth - 1));
    KnownBits size = known(def.reg(3), ALL, depth - 1);
    int least = size.ones().min(BigInteger.valueOf(width)).intValue();
    int most = size.most().min(BigInteger.valueOf(width)).intValue();
    if (def.is(G_SBFX)) {
      return least == most && least > 0
          ? shifted.slice(0, least).signExtend(width)
          : KnownBits.unknown(width);
    }
    return shifted.and(new KnownBits(width, Masks.of(most, width), Masks.of(0, least)));
  }

  private static KnownBits regrouped(
      MachineInstruction def, VirtualRegister value, int lane, int depth) {
    LowLevelType type = value.genericType();
    switch (def.opcode().id()) {
      case G_MERGE_VALUES -> {
        KnownBits whole = KnownBits.unknown(0);
        for (int i = 1; i < def.operandCount(); i++) {
          whole = whole.concat(known(def.reg(i), ALL, depth - 1));
        }
        return whole;
      }
      case G_UNMERGE_VALUES -> {
        VirtualRegister whole = Values.lastSource(def);
        int index = Values.resultIndex(def, value);
        if (whole.genericType().element().equals(type.element())) {
          return known(
              whole,
              type.isVector() && lane == ALL ? ALL : index * type.count() + Math.max(lane, 0),
              depth - 1);
        }
        return whole.genericType().isVector() || type.isVector()
            ? KnownBits.unknown(type.elementBits())
            : known(whole, ALL, depth - 1).slice(index * type.bits(), type.bits());
      }
      case G_EXTRACT_VECTOR_ELT -> {
        TypedConstant index = Values.directConstant(def.reg(2));
        boolean isFixed =
            index != null && index.longValue() >= 0 && index.longValue() < def.type(1).count();
        return known(
            def.reg(1), index != null && isFixed ? (int) index.longValue() : ALL, depth - 1);
      }
      default -> {
        int count = def.type(1).count();
        return lane == ALL
            ? anyOf(def, 1, 1, ALL, depth)
            : known(def.reg(1 + lane / count), count == 1 ? ALL : lane % count, depth - 1);
      }
    }
  }
}
