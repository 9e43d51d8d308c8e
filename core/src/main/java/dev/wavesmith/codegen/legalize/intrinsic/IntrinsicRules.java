package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.codegen.legalize.rule.Rules.custom;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_FMED3;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_CONVERGENT;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_W_SIDE_EFFECTS;
import static dev.wavesmith.isa.opcode.Op.SI_ELSE;
import static dev.wavesmith.isa.opcode.Op.SI_IF;
import static dev.wavesmith.isa.opcode.Op.SI_LOOP;
import static dev.wavesmith.machine.build.Types.LOCAL_PTR;
import static dev.wavesmith.machine.build.Types.PRIVATE_PTR;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.floating.Quotients;
import dev.wavesmith.codegen.legalize.floating.SquareRoots;
import dev.wavesmith.codegen.legalize.pointer.AddressSpaceCasts;
import dev.wavesmith.codegen.legalize.pointer.GridPosition;
import dev.wavesmith.codegen.legalize.pointer.Inputs;
import dev.wavesmith.codegen.legalize.rule.Action;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.PreloadedValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says which intrinsics are rewritten, and how. All others are legal as they are. */
public final class IntrinsicRules {
  private static final String PREFIX = "llvm.amdgcn.";

  public static final List<RuleSet> RULES =
      List.of(
          RuleSet.of(
                  G_INTRINSIC,
                  G_INTRINSIC_W_SIDE_EFFECTS,
                  G_INTRINSIC_CONVERGENT,
                  G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS)
              .inOrder(custom(new IntrinsicRules()::rewrite)));

  /** By the name after the prefix. */
  private final Map<String, Action> actions = new HashMap<>();

  private IntrinsicRules() {
    add("if", "rr=r", (b, mi) -> ControlFlow.fuse(b, mi, SI_IF));
    add("else", "rr=r", (b, mi) -> ControlFlow.fuse(b, mi, SI_ELSE));
    add("loop", "r=r", (b, mi) -> ControlFlow.fuse(b, mi, SI_LOOP));

    add("addrspacecast.nonnull", "r=r", AddressSpaceCasts::lowerNonNull);
    add("is.shared", "r=d", (b, mi) -> AddressSpaceCasts.testSegment(b, mi, LOCAL_PTR));
    add("is.private", "r=d", (b, mi) -> AddressSpaceCasts.testSegment(b, mi, PRIVATE_PTR));
    add("make.buffer.rsrc", "q=dhrw", Resources::make);
    add("s.buffer.load", "r=qwi", ScalarBuffers::load);
    add("s.buffer.prefetch.data", "=qiw", ScalarBuffers::prefetch);
    add("image.bvh.intersect.ray", "q=rwrrrq", Rays::intersect);
    add("image.bvh.dual.intersect.ray", "rrr=dwrrrrq", Rays::intersectPair);
    add("image.bvh8.intersect.ray", "rrr=dwrrrwq", Rays::intersectEight);

    add("fdiv.fast", "w=tt", Quotients::divideFast);
    add("rsq.clamp", "r=t", SquareRoots::clampReciprocalRoot);
    add("fmed3", "r=ttt", (b, mi) -> Calls.become(b, mi, G_AMDGPU_FMED3));
    add("wavefrontsize", "w=", (b, mi) -> b.constant(mi.reg(0), b.target().waveSize()));
    actions.put("dead", (b, mi) -> mi.regs(0, mi.defCount()).forEach(b::undef));
    addLaneOperations();
    addPreloadedValues();
    addGridPositions();
  }

  private void addLaneOperations() {
    addLanes("r=t", "readfirstlane", "permlane64");
    addLanes("r=tw", "readlane");
    addLanes("r=twt", "writelane");
    addLanes("r=ti", "mov.dpp8");
    addLanes("r=tt", "set.inactive", "set.inactive.chain.arg");
    addLanes("r=ttwwii", "permlane16", "permlanex16");
    addLanes("r=ttiiii", "update.dpp");
  }

  private void addPreloadedValues() {
    add("kernarg.segment.ptr", "d=", Inputs::pointToArguments);
    add("implicitarg.ptr", "d=", Inputs::pointToHidden);
    add("dispatch.ptr", "d=", preloaded(PreloadedValue.DISPATCH_PTR));
    add("dispatch.id", "d=", preloaded(PreloadedValue.DISPATCH_ID));
    add("queue.ptr", "d=", preloaded(PreloadedValue.QUEUE_PTR));
    add("implicit.buffer.ptr", "d=", preloaded(PreloadedValue.IMPLICIT_BUFFER_PTR));
    add("lds.kernel.id", "w=", preloaded(PreloadedValue.LDS_KERNEL_ID));
  }

  private void addGridPositions() {
    add("wave.id", "w=", GridPosition::wave);
    addCluster("workgroup.flat.id", GridPosition::flatPlaceInCluster);
    addCluster("workgroup.max.flat.id", GridPosition::lastFlatInCluster);
    for (char letter = 'x'; letter <= 'z'; letter++) {
      int axis = letter - 'x';
      add("workitem.id." + letter, "w=", (b, mi) -> GridPosition.workItem(b, mi.reg(0), axis));
      add("workgroup.id." + letter, "w=", (b, mi) -> GridPosition.workgroup(b, mi.reg(0), axis));
      addCluster("id." + letter, (b, mi) -> GridPosition.hardwareId(b, mi.reg(0), axis));
      addCluster(
          "workgroup.id." + letter, (b, mi) -> GridPosition.placeInCluster(b, mi.reg(0), axis));
      addCluster(
          "workgroup.max.id." + letter, (b, mi) -> GridPosition.lastInCluster(b, mi.reg(0), axis));
    }
  }

  /** {@link Signature} explains the letters. */
  private void add(String name, String signature, Action action) {
    actions.put(
        name,
        (b, mi) -> {
          Signature.require(mi, signature);
          action.apply(b, mi);
        });
  }

  private void addLanes(String signature, String... names) {
    for (String name : names) {
      add(name, signature, (b, mi) -> Lanes.split(b, mi, signature));
    }
  }

  private void addCluster(String name, Action action) {
    add(
        "cluster." + name,
        "w=",
        (b, mi) -> {
          Unsupported.unless(b.has(Feature.CLUSTERS));
          action.apply(b, mi);
        });
  }

  private static Action preloaded(PreloadedValue value) {
    return (b, mi) -> Inputs.read(b, mi.reg(0), value);
  }

  private void rewrite(Builder b, MachineInstruction mi) {
    String fullName = mi.operand(mi.defCount()).name();
    if (!fullName.startsWith(PREFIX)) {
      return;
    }
    String name = fullName.substring(PREFIX.length());
    Action action = actions.get(name);
    if (action != null) {
      action.apply(b, mi);
    } else if (name.startsWith("raw.") || name.startsWith("struct.")) {
      Buffers.rewrite(b, mi, name);
    } else if (name.startsWith("image.")) {
      Images.rewrite(b, mi, name);
    } else if (name.startsWith("swmmac.")) {
      widenSparseIndex(b, mi, name.contains("x128.") ? S64 : S32);
    }
  }

  /** The index of a sparse matrix, the last source in a register, fills whole registers. */
  private static void widenSparseIndex(Builder b, MachineInstruction mi, LowLevelType type) {
    int index = mi.explicitOperandCount() - 1;
    while (index > mi.defCount() && mi.operand(index).type() == null) {
      index--;
    }
    Unsupported.unless(index > mi.defCount());
    if (!mi.type(index).equals(type)) {
      Unsupported.unless(mi.type(index).isScalar() && mi.type(index).bits() < type.bits());
      Operands.convertSource(b, mi, index, type, G_ANYEXT);
    }
  }
}
