package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isPointer;
import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.padSmallOddVector;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_PHI;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S128;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S256;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.machine.build.Types.V4S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/**
 * Rules for G_PHI. Its sources are converted where they leave their blocks, its result after the
 * phis.
 */
public final class Phis {
  public static final List<RuleSet> RULES =
      List.of(
          RuleSet.of(G_PHI)
              .inOrder(
                  legal(S32, S64, S16, S1, S128, S256, V2S16, V4S16),
                  legal(Merges.isTupleOfDwordsOrPairs(0)),
                  legal(isPointer(0)),
                  clampScalar(0, S16, S256),
                  widenToPowerOfTwo(0, 32),
                  splitLongerTo(0, S32.withCount(16)),
                  padSmallOddVector(0),
                  scalarize(0))
              .widening(Phis::widen)
              .narrowing(Phis::split)
              .splitting(Phis::split)
              .padding(Phis::pad));

  private Phis() {}

  private static void widen(Builder b, MachineInstruction phi, int index, LowLevelType type) {
    for (int i = 1; i < phi.operandCount(); i += 2) {
      moveToEdge(b, phi, i);
      Operands.convertSource(b, phi, i, type, G_ANYEXT);
    }
    b.moveToLastPhi(phi);
    Operands.widenResult(b, phi, 0, type);
  }

  private static void pad(Builder b, MachineInstruction phi, int index, LowLevelType type) {
    for (int i = 1; i < phi.operandCount(); i += 2) {
      moveToEdge(b, phi, i);
      Operands.padSource(b, phi, i, type.count());
    }
    b.moveToLastPhi(phi);
    Operands.padResult(b, phi, 0, type.count());
  }

  /** Gives each part of a wide scalar or a vector a phi of its own. */
  private static void split(Builder b, MachineInstruction phi, int index, LowLevelType type) {
    boolean isVector = phi.type(0).isVector();
    Unsupported.unless(
        phi.operandCount() > 1 && (isVector || phi.type(0).bits() % type.bits() == 0));
    List<List<VirtualRegister>> incoming = new ArrayList<>();
    for (int i = 1; i < phi.operandCount(); i += 2) {
      moveToEdge(b, phi, i);
      incoming.add(
          isVector
              ? Parts.splitVector(b, phi.reg(i), type.count())
              : Parts.splitEvenly(b, phi.reg(i), type));
    }
    b.moveBefore(phi);
    List<VirtualRegister> parts = new ArrayList<>();
    for (int part = 0; part < incoming.get(0).size(); part++) {
      MachineInstruction narrow = b.fresh(G_PHI, List.of(incoming.get(0).get(part).genericType()));
      for (int edge = 0; edge < incoming.size(); edge++) {
        narrow.add(Builder.use(incoming.get(edge).get(part))).add(phi.operand(2 + 2 * edge).copy());
      }
      parts.add(narrow.reg(0));
    }
    b.moveToLastPhi(phi);
    b.stepForward();
    Parts.join(b, phi.reg(0), parts);
  }

  private static void moveToEdge(Builder b, MachineInstruction phi, int source) {
    MachineBlock from = phi.operand(source + 1).block();
    b.moveTo(from, from.firstTerminator());
  }
}
