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
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.isa.opcode.IntrinsicTrait;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.PreloadedValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says which intrinsics are rewritten, and how. All others are legal as they are. */
public final class IntrinsicRules {
  public static final List<RuleSet> RULES =
      List.of(
          RuleSet.of(
                  G_INTRINSIC,
                  G_INTRINSIC_W_SIDE_EFFECTS,
                  G_INTRINSIC_CONVERGENT,
                  G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS)
              .inOrder(custom(new IntrinsicRules()::rewrite)));

  /** By the constants of {@link Amdgcn}. */
  private final Map<Integer, Action> actions = new HashMap<>();

  private IntrinsicRules() {
    add(Amdgcn.IF, "rr=r", (b, mi) -> ControlFlow.fuse(b, mi, SI_IF));
    add(Amdgcn.ELSE, "rr=r", (b, mi) -> ControlFlow.fuse(b, mi, SI_ELSE));
    add(Amdgcn.LOOP, "r=r", (b, mi) -> ControlFlow.fuse(b, mi, SI_LOOP));

    add(Amdgcn.ADDRSPACECAST_NONNULL, "r=r", AddressSpaceCasts::lowerNonNull);
    add(Amdgcn.IS_SHARED, "r=d", (b, mi) -> AddressSpaceCasts.testSegment(b, mi, LOCAL_PTR));
    add(Amdgcn.IS_PRIVATE, "r=d", (b, mi) -> AddressSpaceCasts.testSegment(b, mi, PRIVATE_PTR));
    add(Amdgcn.MAKE_BUFFER_RSRC, "q=dhrw", Resources::make);
    add(Amdgcn.S_BUFFER_LOAD, "r=qwi", ScalarBuffers::load);
    add(Amdgcn.S_BUFFER_PREFETCH_DATA, "=qiw", ScalarBuffers::prefetch);
    add(Amdgcn.IMAGE_BVH_INTERSECT_RAY, "q=rwrrrq", Rays::intersect);
    add(Amdgcn.IMAGE_BVH_DUAL_INTERSECT_RAY, "rrr=dwrrrrq", Rays::intersectPair);
    add(Amdgcn.IMAGE_BVH8_INTERSECT_RAY, "rrr=dwrrrwq", Rays::intersectEight);

    add(Amdgcn.FDIV_FAST, "w=tt", Quotients::divideFast);
    add(Amdgcn.RSQ_CLAMP, "r=t", SquareRoots::clampReciprocalRoot);
    add(Amdgcn.FMED3, "r=ttt", (b, mi) -> Calls.become(b, mi, G_AMDGPU_FMED3));
    add(Amdgcn.WAVEFRONTSIZE, "w=", (b, mi) -> b.constant(mi.reg(0), b.target().waveSize()));
    actions.put(Amdgcn.DEAD, (b, mi) -> mi.regs(0, mi.defCount()).forEach(b::undef));
    addLaneOperations();
    addPreloadedValues();
    addGridPositions();
  }

  private void addLaneOperations() {
    addLanes("r=t", Amdgcn.READFIRSTLANE, Amdgcn.PERMLANE64);
    addLanes("r=tw", Amdgcn.READLANE);
    addLanes("r=twt", Amdgcn.WRITELANE);
    addLanes("r=ti", Amdgcn.MOV_DPP8);
    addLanes("r=tt", Amdgcn.SET_INACTIVE, Amdgcn.SET_INACTIVE_CHAIN_ARG);
    addLanes("r=ttwwii", Amdgcn.PERMLANE16, Amdgcn.PERMLANEX16);
    addLanes("r=ttiiii", Amdgcn.UPDATE_DPP);
  }

  private void addPreloadedValues() {
    add(Amdgcn.KERNARG_SEGMENT_PTR, "d=", Inputs::pointToArguments);
    add(Amdgcn.IMPLICITARG_PTR, "d=", Inputs::pointToHidden);
    add(Amdgcn.DISPATCH_PTR, "d=", preloaded(PreloadedValue.DISPATCH_PTR));
    add(Amdgcn.DISPATCH_ID, "d=", preloaded(PreloadedValue.DISPATCH_ID));
    add(Amdgcn.QUEUE_PTR, "d=", preloaded(PreloadedValue.QUEUE_PTR));
    add(Amdgcn.IMPLICIT_BUFFER_PTR, "d=", preloaded(PreloadedValue.IMPLICIT_BUFFER_PTR));
    add(Amdgcn.LDS_KERNEL_ID, "w=", preloaded(PreloadedValue.LDS_KERNEL_ID));
  }

  private void addGridPositions() {
    add(Amdgcn.WAVE_ID, "w=", GridPosition::wave);
    addCluster(Amdgcn.CLUSTER_WORKGROUP_FLAT_ID, GridPosition::flatPlaceInCluster);
    addCluster(Amdgcn.CLUSTER_WORKGROUP_MAX_FLAT_ID, GridPosition::lastFlatInCluster);
    addAxis(0, Amdgcn.WORKITEM_ID_X, Amdgcn.WORKGROUP_ID_X);
    addAxis(1, Amdgcn.WORKITEM_ID_Y, Amdgcn.WORKGROUP_ID_Y);
    addAxis(2, Amdgcn.WORKITEM_ID_Z, Amdgcn.WORKGROUP_ID_Z);
    addClusterAxis(
        0, Amdgcn.CLUSTER_ID_X, Amdgcn.CLUSTER_WORKGROUP_ID_X, Amdgcn.CLUSTER_WORKGROUP_MAX_ID_X);
    addClusterAxis(
        1, Amdgcn.CLUSTER_ID_Y, Amdgcn.CLUSTER_WORKGROUP_ID_Y, Amdgcn.CLUSTER_WORKGROUP_MAX_ID_Y);
    addClusterAxis(
        2, Amdgcn.CLUSTER_ID_Z, Amdgcn.CLUSTER_WORKGROUP_ID_Z, Amdgcn.CLUSTER_WORKGROUP_MAX_ID_Z);
  }

  private void addAxis(int axis, int workItem, int workgroup) {
    add(workItem, "w=", (b, mi) -> GridPosition.workItem(b, mi.reg(0), axis));
    add(workgroup, "w=", (b, mi) -> GridPosition.workgroup(b, mi.reg(0), axis));
  }

  private void addClusterAxis(int axis, int cluster, int place, int lastPlace) {
    addCluster(cluster, (b, mi) -> GridPosition.hardwareId(b, mi.reg(0), axis));
    addCluster(place, (b, mi) -> GridPosition.placeInCluster(b, mi.reg(0), axis));
    addCluster(lastPlace, (b, mi) -> GridPosition.lastInCluster(b, mi.reg(0), axis));
  }

  /** {@link Signature} explains the letters. */
  private void add(int intrinsic, String signature, Action action) {
    actions.put(
        intrinsic,
        (b, mi) -> {
          Signature.require(mi, signature);
          action.apply(b, mi);
        });
  }

  private void addLanes(String signature, int... intrinsics) {
    for (int intrinsic : intrinsics) {
      add(intrinsic, signature, (b, mi) -> Lanes.split(b, mi, signature));
    }
  }

  private void addCluster(int intrinsic, Action action) {
    add(
        intrinsic,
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
    Intrinsic callee = mi.operand(mi.defCount()).intrinsic();
    Action action = actions.get(callee.id());
    if (action != null) {
      action.apply(b, mi);
    } else if (callee.has(IntrinsicTrait.BUFFER)) {
      Buffers.rewrite(b, mi, callee);
    } else if (callee.has(IntrinsicTrait.IMAGE)) {
      Images.rewrite(b, mi, callee);
    } else if (callee.has(IntrinsicTrait.SPARSE)) {
      widenSparseIndex(b, mi, callee.has(IntrinsicTrait.WIDE_INDEX) ? S64 : S32);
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
