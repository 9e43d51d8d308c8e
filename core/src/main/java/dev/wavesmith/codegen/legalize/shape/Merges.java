package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isRegisterClassType;
import static dev.wavesmith.codegen.legalize.rule.Conditions.isRegisterType;
import static dev.wavesmith.codegen.legalize.rule.Conditions.isVectorOf;
import static dev.wavesmith.codegen.legalize.rule.Conditions.vectorWiderThan;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.fewerElements;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.padSmallOddVector;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToMultipleOf;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.machine.build.Types.S1024;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S512;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.Action;
import dev.wavesmith.codegen.legalize.rule.Condition;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Rules for G_MERGE_VALUES and G_UNMERGE_VALUES, which become shifts where pieces are not
 * registers.
 */
public final class Merges {
  public static final List<RuleSet> RULES =
      List.of(
          rules(G_MERGE_VALUES, 0, 1, (b, mi) -> pack(b, mi, Types.asScalar(mi.type(0))))
              .widening(Merges::widenMerge),
          rules(G_UNMERGE_VALUES, 1, 0, Merges::lowerUnmerge)
              .widening(Merges::widenUnmerge)
              .splitting(Merges::unmergeInTwoSteps));

  private Merges() {}

  /** A vector of 32- or 64-bit scalars that some register class holds. */
  static Condition isTupleOfDwordsOrPairs(int index) {
    return isVectorOf(index, S32).or(isVectorOf(index, S64)).and(isRegisterClassType(index));
  }

  /** The rules of either opcode, given which of its types is the whole and which the piece. */
  private static RuleSet rules(int opcode, int whole, int piece, Action shifts) {
    return RuleSet.of(opcode)
        .inOrder(
            legal(isRegisterType(0).and(isRegisterType(1))),
            lower(shifts).when(q -> q.bits(whole) == 32),
            widenNarrowerTo(piece, S16),
            widenToPowerOfTwo(piece, 16),
            padSmallOddVector(whole),
            fewerElements(1, q -> V2S16)
                .on(S16)
                .when(vectorWiderThan(1, 32).and(isVectorOf(1, S16))),
            clampScalar(piece, S32, S512),
            scalarize(0).when(hasOddElements(piece)),
            scalarize(1).when(hasOddElements(whole)),
            clampScalar(whole, S32, S1024),
            widenToMultipleOf(whole, 16),
            scalarize(0),
            scalarize(1))
        .padding(Merges::never)
        .splitting(Merges::never);
  }

  private static Condition hasOddElements(int index) {
    return q -> {
      int bits = q.type(index).elementBits();
      return q.type(index).isVector() && (bits < 8 || bits > 512 || !Types.isPowerOfTwo(bits));
    };
  }

  /** For a step that only tells the combiner what the instruction would need. */
  private static void never(Builder b, MachineInstruction mi, int index, LowLevelType type) {
    throw new Unsupported();
  }

  /** Shifts the pieces into place in a scalar that holds them all. */
  private static void pack(Builder b, MachineInstruction mi, LowLevelType wide) {
    Unsupported.unless(mi.type(1).isScalar());
    int last = mi.operandCount() - 1;
    VirtualRegister packed = b.zext(wide, mi.reg(1));
    for (int i = 2; i <= last; i++) {
      VirtualRegister piece = b.zext(wide, mi.reg(i));
      VirtualRegister next = i == last && wide.equals(mi.type(0)) ? mi.reg(0) : b.newRegister(wide);
      packed =
          b.or(next, packed, b.shl(wide, piece, b.constant(wide, (i - 1L) * mi.type(1).bits())));
    }
    if (wide.bits() > mi.type(0).bits()) {
      b.trunc(mi.reg(0), packed);
    } else if (mi.type(0).isPointer()) {
      b.intToPtr(mi.reg(0), packed);
    }
  }

  private static void widenMerge(Builder b, MachineInstruction mi, int index, LowLevelType wide) {
    Unsupported.unless(index == 1);
    int bits = mi.type(0).bits();
    if (wide.bits() >= bits) {
      pack(b, mi, wide);
      return;
    }
    LowLevelType common = Types.commonPiece(mi.type(1), wide);
    List<VirtualRegister> pieces = new ArrayList<>();
    for (int i = 1; i < mi.operandCount(); i++) {
      pieces.addAll(Parts.pieces(b, mi.reg(i), common));
    }
    LowLevelType padded = LowLevelType.scalar(Sizes.roundUp(bits, wide.bits()));
    pieces.addAll(Collections.nCopies((padded.bits() - bits) / common.bits(), b.undef(common)));
    List<VirtualRegister> parts = Parts.group(b, pieces, wide);
    if (padded.bits() == bits) {
      b.merge(mi.reg(0), parts);
    } else {
      b.trunc(mi.reg(0), b.merge(padded, parts));
    }
  }

  private static void lowerUnmerge(Builder b, MachineInstruction mi) {
    Unsupported.unless(mi.type(0).isScalar());
    unpack(b, mi, Parts.asScalar(b, Values.lastSource(mi)));
  }

  /** Shifts each piece out of a scalar. */
  private static void unpack(Builder b, MachineInstruction mi, VirtualRegister whole) {
    LowLevelType type = whole.genericType();
    b.trunc(mi.reg(0), whole);
    for (int i = 1; i < mi.operandCount() - 1; i++) {
      b.trunc(mi.reg(i), b.lshr(type, whole, b.constant(type, (long) i * mi.type(0).bits())));
    }
  }

  private static void widenUnmerge(Builder b, MachineInstruction mi, int index, LowLevelType wide) {
    VirtualRegister whole = Values.lastSource(mi);
    LowLevelType type = whole.genericType();
    Unsupported.unless(index == 0 && !type.isVector());
    if (wide.bits() >= type.bits()) {
      whole = Parts.asScalar(b, whole);
      unpack(b, mi, wide.bits() > type.bits() ? b.anyext(wide, whole) : whole);
      return;
    }
    if (type.bits() % wide.bits() != 0) {
      Unsupported.unless(type.isScalar());
      whole = b.anyext(Types.commonWhole(type, wide), whole);
    }
    List<VirtualRegister> parts = b.unmerge(wide, whole);
    LowLevelType common = Types.commonPiece(wide, mi.type(0));
    if (common.equals(mi.type(0))) {
      distribute(b, mi, parts);
      return;
    }
    List<VirtualRegister> pieces = new ArrayList<>();
    for (VirtualRegister part : parts) {
      pieces.addAll(Parts.pieces(b, part, common));
    }
    int size = mi.type(0).bits() / common.bits();
    for (int i = 0; i < mi.operandCount() - 1; i++) {
      b.merge(mi.reg(i), pieces.subList(i * size, (i + 1) * size));
    }
  }

  private static void unmergeInTwoSteps(
      Builder b, MachineInstruction mi, int index, LowLevelType part) {
    VirtualRegister whole = Values.lastSource(mi);
    Unsupported.unless(
        index == 1
            && part.bits() > mi.type(0).bits()
            && whole.genericType().bits() % part.bits() == 0
            && part.bits() % mi.type(0).bits() == 0);
    distribute(b, mi, b.unmerge(part, whole));
  }

  /** Splits each part into the next few results of a split, and past them into unused registers. */
  private static void distribute(Builder b, MachineInstruction mi, List<VirtualRegister> parts) {
    int next = 0;
    for (VirtualRegister part : parts) {
      List<Destination> results = new ArrayList<>();
      for (int i = part.genericType().bits() / mi.type(0).bits(); i > 0; i--) {
        results.add(next < mi.operandCount() - 1 ? mi.reg(next++) : mi.type(0));
      }
      b.fresh(G_UNMERGE_VALUES, results, Builder.use(part));
    }
  }
}
