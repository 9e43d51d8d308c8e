package dev.wavesmith.codegen.legalize.pointer;

import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_ZEXT;
import static dev.wavesmith.isa.opcode.Op.G_UBFX;
import static dev.wavesmith.isa.opcode.Op.S_GETREG_B32_const;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.ir.Attributes;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/** Finds the place of a work-item, a wave, a workgroup and a cluster. An axis is 0, 1 or 2. */
public final class GridPosition {
  private static final List<PreloadedValue> WORKITEM_IDS =
      List.of(
          PreloadedValue.WORKITEM_ID_X, PreloadedValue.WORKITEM_ID_Y, PreloadedValue.WORKITEM_ID_Z);
  private static final List<PreloadedValue> WORKGROUP_IDS =
      List.of(
          PreloadedValue.WORKGROUP_ID_X,
          PreloadedValue.WORKGROUP_ID_Y,
          PreloadedValue.WORKGROUP_ID_Z);

  // The nibbles of ttmp6: the workgroup's place in its cluster, then the last place.
  private static final int LAST_PLACE_NIBBLE = 3;
  private static final int LAST_FLAT_PLACE_NIBBLE = 6;

  private static final int WAVE_ID_SHIFT = 25;
  private static final int WAVE_ID_BITS = 5;

  // Sizes in amdgpu-cluster-dims that are none, and what stands for a missing attribute.
  private static final long NO_CLUSTERS = 0;
  private static final long ANY_SIZE = 1024;
  private static final long UNKNOWN = -1;

  private GridPosition() {}

  public static void workItem(Builder b, VirtualRegister result, int axis) {
    long last = Occupancy.lastWorkItem(b.function(), axis);
    FunctionInfo.Argument argument = b.function().info().arguments.get(WORKITEM_IDS.get(axis));
    if (last == 0) {
      b.constant(result, 0);
    } else if (argument == null || argument.mask() != -1) {
      Inputs.read(b, result, WORKITEM_IDS.get(axis));
    } else {
      VirtualRegister id = Inputs.read(b, b.newRegister(S32), WORKITEM_IDS.get(axis));
      b.fresh(
          G_ASSERT_ZEXT,
          List.of(result),
          Builder.use(id),
          Operand.immediate(Long.SIZE - Long.numberOfLeadingZeros(last)));
    }
  }

  public static void wave(Builder b, MachineInstruction mi) {
    Unsupported.unless(b.has(Feature.ARCHITECTED_SGPRS));
    VirtualRegister packed =
        b.fresh(COPY, List.of(S32), Operand.register(Registers.named("ttmp8"), 0)).reg(0);
    b.op(G_UBFX, mi.reg(0), packed, b.constant(S32, WAVE_ID_SHIFT), b.constant(S32, WAVE_ID_BITS));
  }

  /** Where clusters are in use, the hardware numbers them and not the workgroups. */
  public static void workgroup(Builder b, VirtualRegister result, int axis) {
    if (!b.has(Feature.CLUSTERS)) {
      hardwareId(b, result, axis);
      return;
    }
    VirtualRegister cluster = hardwareId(b, b.newRegister(S32), axis);
    VirtualRegister place = placeInCluster(b, b.newRegister(S32), axis);
    VirtualRegister last = lastInCluster(b, b.newRegister(S32), axis);
    VirtualRegister size = b.add(S32, last, b.constant(S32, 1));
    VirtualRegister global = b.add(S32, place, b.mul(S32, cluster, size));
    long declared = clusterSize(b, axis);
    if (declared == UNKNOWN) {
      VirtualRegister clusterId = hardwareField(b, clusterIdField());
      b.select(result, b.compare(Predicate.EQ, S1, clusterId, b.constant(S32, 0)), cluster, global);
    } else {
      b.copy(result, declared == NO_CLUSTERS ? cluster : global);
    }
  }

  /** The number that the hardware gives the cluster, or without clusters the workgroup. */
  public static VirtualRegister hardwareId(Builder b, VirtualRegister result, int axis) {
    if (!hasArchitectedIds(b)) {
      return Inputs.read(b, result, WORKGROUP_IDS.get(axis));
    }
    if (axis == 0) {
      return temporary(b, result, "ttmp9", -1);
    }
    // The upper half is zero unless the kernel asks for z.
    boolean holdsOnlyY = b.function().ir().callingConvention().isEntry() && !usesDepth(b);
    return temporary(b, result, "ttmp7", axis == 2 ? 0xffff_0000 : holdsOnlyY ? -1 : 0xffff);
  }

  public static VirtualRegister placeInCluster(Builder b, VirtualRegister result, int axis) {
    return hasArchitectedIds(b) && clusterSize(b, axis) == 1
        ? b.constant(result, 0)
        : nibble(b, result, axis);
  }

  public static VirtualRegister lastInCluster(Builder b, VirtualRegister result, int axis) {
    long size = clusterSize(b, axis);
    boolean isFixed = size != UNKNOWN && size != NO_CLUSTERS && size != ANY_SIZE;
    return hasArchitectedIds(b) && isFixed
        ? b.constant(result, size - 1)
        : nibble(b, result, LAST_PLACE_NIBBLE + axis);
  }

  public static void flatPlaceInCluster(Builder b, MachineInstruction mi) {
    b.selected(
        S_GETREG_B32_const,
        Registers.def(Registers.inScalars(mi.reg(0))),
        Operand.immediate(flatPlaceField()));
  }

  public static void lastFlatInCluster(Builder b, MachineInstruction mi) {
    nibble(b, mi.reg(0), LAST_FLAT_PLACE_NIBBLE);
  }

  private static VirtualRegister nibble(Builder b, VirtualRegister result, int index) {
    return hasArchitectedIds(b)
        ? temporary(b, result, "ttmp6", 0xf << (4 * index))
        : b.undef(result);
  }

  private static VirtualRegister temporary(
      Builder b, VirtualRegister result, String name, int mask) {
    return Inputs.field(
        b, result, Inputs.liveIn(b, Registers.named(name), RegisterClasses.SREG_32, S32), mask);
  }

  private static VirtualRegister hardwareField(Builder b, int field) {
    return Registers.scalar(b, S_GETREG_B32_const, S32, Operand.immediate(field));
  }

  private static boolean hasArchitectedIds(Builder b) {
    CallingConvention convention = b.function().ir().callingConvention();
    return b.has(Feature.ARCHITECTED_SGPRS)
        && (convention.isCompute() || convention == CallingConvention.AMDGPU_GFX);
  }

  private static boolean usesDepth(Builder b) {
    Attributes attributes = b.function().ir().attributes();
    return !attributes.has("amdgpu-no-workgroup-id-z") || !attributes.has("amdgpu-no-cluster-id-z");
  }

  private static long clusterSize(Builder b, int axis) {
    return b.function().ir().attributes().integer("amdgpu-cluster-dims", axis, UNKNOWN);
  }

  /** The cluster's id, as s_getreg names it. */
  private static int clusterIdField() {
    return HardwareRegister.pack(HardwareRegister.IB_STATUS2, 6, 4);
  }

  /** The workgroup's number within its cluster, likewise. */
  private static int flatPlaceField() {
    return HardwareRegister.pack(HardwareRegister.IB_STATUS2, 21, 4);
  }
}
