package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isPointer;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.vectorWiderThan;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.padSmallOddVector;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitTo64Bits;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_SELECT;
import static dev.wavesmith.isa.opcode.Op.G_XOR;
import static dev.wavesmith.machine.build.Types.LOCAL_PTR;
import static dev.wavesmith.machine.build.Types.PRIVATE_PTR;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.machine.build.Types.V2S32;
import static dev.wavesmith.machine.build.Types.V4S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Operations that treat each bit by itself, and so can be cut anywhere. */
final class Bitwise {
  private static final LowLevelType TWO_LOCAL_PTRS = LOCAL_PTR.withCount(2);
  private static final LowLevelType TWO_PRIVATE_PTRS = PRIVATE_PTR.withCount(2);

  static final RuleSet LOGIC =
      RuleSet.of(G_AND, G_OR, G_XOR)
          .inOrder(
              legal(S32, S1, S64, S16, V2S16, V4S16, V2S32),
              clampScalar(0, S32, S64),
              padSmallOddVector(0),
              splitTo64Bits(0).when(vectorWiderThan(0, 64)).when(q -> q.type(0).elementBits() < 64),
              widenToPowerOfTwo(0),
              scalarize(0))
          .widening(Widening::ofLowBits)
          .narrowing(Bitwise::inParts);

  static final RuleSet SELECT =
      RuleSet.of(G_SELECT)
          .inOrder(
              legal(S32, S64, S16, V2S16, V4S16, V2S32, TWO_LOCAL_PTRS, TWO_PRIVATE_PTRS)
                  .orElse(legal(isPointer(0)))
                  .when(typeIn(1, S1, S32)),
              clampScalar(0, S16, S64),
              scalarize(1),
              padSmallOddVector(0),
              scalarize(0).when(q -> q.type(0).count() % 2 != 0),
              splitLongerTo(0, V2S32),
              splitLongerTo(0, TWO_LOCAL_PTRS),
              splitLongerTo(0, TWO_PRIVATE_PTRS),
              scalarize(0),
              widenToPowerOfTwo(0))
          .widening(Widening::ofLowBits)
          .narrowing(Bitwise::inParts);

  private Bitwise() {}

  private static void inParts(Builder b, MachineInstruction mi, int typeIndex, LowLevelType part) {
    int first = mi.is(G_SELECT) ? 2 : 1;
    List<VirtualRegister> xs = Parts.split(b, mi.reg(first), part);
    List<VirtualRegister> ys = Parts.split(b, mi.reg(first + 1), part);
    List<VirtualRegister> results = new ArrayList<>();
    for (int i = 0; i < xs.size(); i++) {
      LowLevelType type = xs.get(i).genericType();
      results.add(
          mi.is(G_SELECT)
              ? b.select(type, mi.reg(1), xs.get(i), ys.get(i))
              : b.op(mi.opcode().id(), type, xs.get(i), ys.get(i)));
    }
    Parts.join(b, mi.reg(0), results);
  }
}
