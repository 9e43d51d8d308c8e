package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.scalarNarrowerThan;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_FFBH_U32;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_FFBL_B32;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_CTLS;
import static dev.wavesmith.isa.opcode.Op.G_CTLZ;
import static dev.wavesmith.isa.opcode.Op.G_CTLZ_ZERO_UNDEF;
import static dev.wavesmith.isa.opcode.Op.G_CTPOP;
import static dev.wavesmith.isa.opcode.Op.G_CTTZ;
import static dev.wavesmith.isa.opcode.Op.G_CTTZ_ZERO_UNDEF;
import static dev.wavesmith.isa.opcode.Op.G_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/** Counts of set bits, and of leading and trailing zeros. The GPU gives each count as a dword. */
final class BitCounts {
  static final RuleSet POPULATION =
      RuleSet.of(G_CTPOP)
          .inOrder(
              legal(S32).when(typeIn(1, S32, S64)),
              clampScalar(0, S32, S32),
              widenToPowerOfTwo(1, 32),
              clampScalar(1, S32, S64),
              scalarize(0))
          .widening(BitCounts::widen)
          .narrowing(BitCounts::narrow);

  static final RuleSet ZEROS =
      RuleSet.of(G_CTLZ, G_CTTZ)
          .inOrder(
              scalarize(0),
              clampScalar(0, S32, S32),
              clampScalar(1, S32, S64),
              widenToPowerOfTwo(1),
              lower(BitCounts::findFirstBit))
          .widening(BitCounts::widen)
          .narrowing(BitCounts::narrow);

  static final RuleSet ZEROS_OF_NONZERO =
      RuleSet.of(G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF)
          .inOrder(
              legal(S32).when(typeIn(1, S32, S64)),
              lower(BitCounts::findFirstBitFromTop)
                  .when(scalarNarrowerThan(1, 32))
                  .when(q -> q.opcode() == G_CTLZ_ZERO_UNDEF),
              clampScalar(0, S32, S32),
              clampScalar(1, S32, S64),
              scalarize(0),
              widenToPowerOfTwo(1))
          .widening(BitCounts::widen)
          .narrowing(BitCounts::narrow);

  static final RuleSet SIGNS =
      RuleSet.of(G_CTLS).inOrder(scalarize(0), lower(BitCounts::countCopiesOfSign));

  private BitCounts() {}

  /** Flipping a negative number turns its sign and the copies of it into leading zeros. */
  private static void countCopiesOfSign(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(1);
    VirtualRegister sign = b.ashr(type, mi.reg(1), b.constant(S32, type.bits() - 1));
    VirtualRegister zeros = b.op(G_CTLZ, S32, b.xor(type, mi.reg(1), sign));
    b.resize(G_ZEXT, mi.reg(0), b.sub(S32, zeros, b.constant(S32, 1)));
  }

  /** The search gives all ones for zero, which the minimum turns into the size. */
  private static void findFirstBit(Builder b, MachineInstruction mi) {
    int search = mi.is(G_CTLZ) ? G_AMDGPU_FFBH_U32 : G_AMDGPU_FFBL_B32;
    b.op(G_UMIN, mi.reg(0), b.op(search, S32, mi.reg(1)), b.constant(S32, mi.type(1).bits()));
  }

  private static void findFirstBitFromTop(Builder b, MachineInstruction mi) {
    VirtualRegister gap = b.constant(S32, 32 - mi.type(1).bits());
    VirtualRegister atTop = b.shl(S32, b.anyext(S32, mi.reg(1)), gap);
    b.resize(G_ZEXT, mi.reg(0), b.op(G_AMDGPU_FFBH_U32, S32, atTop));
  }

  private static void widen(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    if (typeIndex == 0) {
      Operands.widenResult(b, mi, 0, wide);
      return;
    }
    int bits = mi.type(1).bits();
    int gap = wide.bits() - bits;
    boolean trailing = mi.is(G_CTTZ) || mi.is(G_CTTZ_ZERO_UNDEF);
    VirtualRegister x = b.op(trailing ? G_ANYEXT : G_ZEXT, wide, mi.reg(1));
    VirtualRegister count =
        switch (mi.opcode().id()) {
          case G_CTTZ -> {
            VirtualRegister stop = b.constant(wide, Masks.of(bits, bits + 1));
            yield b.op(G_CTTZ_ZERO_UNDEF, wide, b.or(wide, x, stop));
          }
          case G_CTLZ -> b.sub(wide, b.op(G_CTLZ, wide, x), b.constant(wide, gap));
          case G_CTLZ_ZERO_UNDEF ->
              b.op(G_CTLZ_ZERO_UNDEF, wide, b.shl(wide, x, b.constant(wide, gap)));
          default -> b.op(mi.opcode().id(), wide, x);
        };
    b.resize(G_ZEXT, mi.reg(0), count);
  }

  private static void narrow(Builder b, MachineInstruction mi, int typeIndex, LowLevelType half) {
    if (typeIndex == 0) {
      Operands.convertResult(b, mi, 0, half, G_ZEXT);
      return;
    }
    Unsupported.unless(mi.type(1).bits() == 2 * half.bits());
    List<VirtualRegister> halves = b.unmerge(half, mi.reg(1));
    if (mi.is(G_CTPOP)) {
      VirtualRegister low = b.op(G_CTPOP, S32, halves.get(0));
      b.add(mi.reg(0), b.op(G_CTPOP, S32, halves.get(1)), low);
      return;
    }
    boolean leading = mi.is(G_CTLZ) || mi.is(G_CTLZ_ZERO_UNDEF);
    VirtualRegister near = halves.get(leading ? 1 : 0);
    VirtualRegister far = halves.get(leading ? 0 : 1);
    VirtualRegister nearIsZero = b.compare(Predicate.EQ, S1, near, b.constant(half, 0));
    VirtualRegister inFar =
        b.add(S32, b.op(mi.opcode().id(), S32, far), b.constant(S32, half.bits()));
    VirtualRegister inNear = b.op(leading ? G_CTLZ_ZERO_UNDEF : G_CTTZ_ZERO_UNDEF, S32, near);
    b.select(mi.reg(0), nearIsZero, inFar, inNear);
  }
}
