package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isRegisterClassType;
import static dev.wavesmith.codegen.legalize.rule.Conditions.isScalar;
import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BITCAST;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.machine.build.Types.V2S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.ArrayList;
import java.util.List;

/** Rules for extensions, truncations and bitcasts. */
public final class Casts {
  private static final RuleSet EXTENSIONS =
      RuleSet.of(G_SEXT, G_ZEXT, G_ANYEXT)
          .inOrder(
              legal(typeIn(0, S16, S32, S64).and(typeIn(1, S1, S16, S32))),
              scalarize(0),
              // The family has no way to widen, so these two wait for the combiner.
              clampScalar(0, S32, S64),
              widenToPowerOfTwo(1, 32))
          .narrowing(Casts::narrowExtension);

  private static final RuleSet TRUNCATIONS =
      RuleSet.of(G_TRUNC)
          .inOrder(
              legal(isScalar(0)),
              legal(types(V2S16, V2S32)),
              splitLongerTo(0, V2S16),
              scalarize(0)
                  .when(q -> q.type(0).elementBits() == 16 || q.type(0).elementBits() >= 32),
              // Splitting vectors of smaller elements would only bring them back.
              legal());

  private static final RuleSet BITCASTS =
      RuleSet.of(G_BITCAST)
          .inOrder(
              legal(isRegisterClassType(0).and(isRegisterClassType(1))),
              lower(Casts::bitcastByPieces));

  public static final List<RuleSet> RULES = List.of(EXTENSIONS, TRUNCATIONS, BITCASTS);

  private Casts() {}

  private static void narrowExtension(
      Builder b, MachineInstruction mi, int index, LowLevelType part) {
    LowLevelType piece = Types.commonPiece(Types.commonPiece(mi.type(1), part), mi.type(0));
    List<VirtualRegister> pieces = Parts.pieces(b, mi.reg(1), piece);
    Parts.mergeAndTrim(b, mi.reg(0), Parts.cover(b, mi.type(0), part, pieces, mi.opcode().id()));
  }

  /** Splits the source, casts each piece if both sides are vectors, and merges the pieces. */
  public static void bitcastByPieces(Builder b, MachineInstruction mi) {
    LowLevelType to = mi.type(0);
    LowLevelType from = mi.type(1);
    Unsupported.unless(from.isVector() || to.isVector());
    if (!from.isVector() || !to.isVector()) {
      b.merge(mi.reg(0), b.unmerge((from.isVector() ? from : to).element(), mi.reg(1)));
      return;
    }
    int count = Math.min(from.count(), to.count());
    if (from.count() % count != 0 || to.count() % count != 0) {
      // Elements straddle each other, so there are no common pieces.
      Parts.fromScalar(b, mi.reg(0), Parts.asScalar(b, mi.reg(1)));
      return;
    }
    List<VirtualRegister> pieces = new ArrayList<>();
    for (VirtualRegister piece : b.unmerge(from.withCount(from.count() / count), mi.reg(1))) {
      pieces.add(b.cast(to.withCount(to.count() / count), piece));
    }
    b.merge(mi.reg(0), pieces);
  }
}
