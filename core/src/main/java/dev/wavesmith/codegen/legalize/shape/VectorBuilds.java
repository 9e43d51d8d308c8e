package dev.wavesmith.codegen.legalize.shape;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isRegisterType;
import static dev.wavesmith.codegen.legalize.rule.Rules.fewerElements;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.padShorterTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.padToTuple;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenElementsTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT_VECTOR_ELT;
import static dev.wavesmith.isa.opcode.Op.G_SHUFFLE_VECTOR;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rules for the instructions that make a vector from elements or from other vectors. */
public final class VectorBuilds {
  /** The GPUs that pack two halves with one scalar instruction. */
  private static final Feature PACKS = Feature.GFX9_INSTS;

  private static final RuleSet BUILDS =
      RuleSet.of(G_BUILD_VECTOR)
          .inOrder(
              legal(Merges.isTupleOfDwordsOrPairs(0)),
              padShorterTo(0, S32.withCount(16)),
              splitLongerTo(0, S32.withCount(32)),
              splitLongerTo(0, S64.withCount(16)),
              fewerElements(0, q -> V2S16)
                  .when(q -> q.type(0).elementBits() == 16 && q.type(0).count() > 2),
              padToTuple(0),
              widenElementsTo(0, S16).when(PACKS),
              widenNarrowerTo(1, S32)
                  .when(PACKS)
                  .when(q -> q.has(Dialect.Switch.OLDER_LEGAL_TYPES)),
              lower(VectorBuilds::packHalves).on(V2S16).unless(PACKS),
              widenElementsTo(0, S32).unless(PACKS),
              legal(isRegisterType(0)))
          .widening(VectorBuilds::widen)
          .splitting(VectorBuilds::buildInParts)
          .padding(VectorBuilds::pad);

  private static final RuleSet TRUNCATING_BUILDS =
      RuleSet.of(G_BUILD_VECTOR_TRUNC)
          .inOrder(legal(V2S16).when(PACKS), lower(VectorBuilds::packHalves).on(V2S16));

  private static final RuleSet CONCATENATIONS =
      RuleSet.of(G_CONCAT_VECTORS)
          .inOrder(
              legal(isRegisterType(0).and(isRegisterType(1))),
              splitLongerTo(0, S32.withCount(32)),
              splitLongerTo(1, V2S16),
              splitLongerTo(0, S16.withCount(64)))
          .splitting(VectorBuilds::concatenateSmallerParts);

  private static final RuleSet SHUFFLES =
      RuleSet.of(G_SHUFFLE_VECTOR).inOrder(lower(VectorBuilds::pickElements));

  public static final List<RuleSet> RULES =
      List.of(BUILDS, TRUNCATING_BUILDS, CONCATENATIONS, SHUFFLES);

  private VectorBuilds() {}

  private static void packHalves(Builder b, MachineInstruction mi) {
    List<VirtualRegister> halves = mi.regs(1, 3);
    if (mi.is(G_BUILD_VECTOR_TRUNC)) {
      halves = List.of(b.trunc(S16, mi.reg(1)), b.trunc(S16, mi.reg(2)));
    }
    b.bitcast(mi.reg(0), b.merge(S32, halves));
  }

  private static void widen(Builder b, MachineInstruction mi, int index, LowLevelType type) {
    for (int i = 1; i < mi.operandCount(); i++) {
      Operands.convertSource(b, mi, i, type.element(), G_ANYEXT);
    }
    if (index == 0) {
      Operands.widenResult(b, mi, 0, type);
    } else {
      b.setOpcode(mi, G_BUILD_VECTOR_TRUNC);
    }
  }

  private static void pad(Builder b, MachineInstruction mi, int index, LowLevelType type) {
    List<VirtualRegister> elements = mi.regs(1, mi.operandCount());
    elements.addAll(Collections.nCopies(type.count() - elements.size(), b.undef(type.element())));
    Parts.trim(b, mi.reg(0), b.merge(type, elements));
  }

  private static void buildInParts(Builder b, MachineInstruction mi, int index, LowLevelType part) {
    Unsupported.unless(mi.type(0).count() % part.count() == 0);
    b.merge(mi.reg(0), Parts.group(b, mi.regs(1, mi.operandCount()), part));
  }

  private static void concatenateSmallerParts(
      Builder b, MachineInstruction mi, int index, LowLevelType part) {
    Unsupported.unless(index == 1 && mi.type(0).count() % part.count() == 0);
    List<VirtualRegister> elements = new ArrayList<>();
    for (int i = 1; i < mi.operandCount(); i++) {
      elements.addAll(b.unmerge(part.element(), mi.reg(i)));
    }
    b.merge(mi.reg(0), Parts.group(b, elements, part));
  }

  private static void pickElements(Builder b, MachineInstruction mi) {
    LowLevelType element = mi.type(0).element();
    int count = mi.type(1).count();
    List<VirtualRegister> elements = new ArrayList<>();
    Map<Integer, VirtualRegister> picked = new HashMap<>();
    for (int index : mi.operand(3).shuffleMask()) {
      if (!picked.containsKey(index)) {
        picked.put(
            index,
            index < 0
                ? b.undef(element)
                : b.op(
                    G_EXTRACT_VECTOR_ELT,
                    element,
                    mi.reg(1 + index / count),
                    b.constant(S32, index % count)));
      }
      elements.add(picked.get(index));
    }
    b.merge(mi.reg(0), elements);
  }
}
