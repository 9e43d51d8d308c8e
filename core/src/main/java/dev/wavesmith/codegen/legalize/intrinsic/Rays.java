package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BVH8_INTERSECT_RAY;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BVH_DUAL_INTERSECT_RAY;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_BVH_INTERSECT_RAY;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.S8;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.machine.build.Types.V2S32;
import static dev.wavesmith.machine.build.Types.V3S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Rewrites the intersection of a ray with a node of a bounding volume hierarchy. */
final class Rays {
  /** How the addresses lie in registers. */
  private enum Form {
    VECTORS,
    DWORDS,
    TUPLE
  }

  private Rays() {}

  /**
   * The sources are the node, the ray's extent, origin, direction and inverse, and the resource.
   */
  static void intersect(Builder b, MachineInstruction mi) {
    Unsupported.unless(b.has(Feature.GFX10_A_ENCODING));
    boolean isHalves = mi.type(5).elementBits() == 16;
    boolean isLong = mi.type(2).equals(S64);
    LowLevelType direction = isHalves ? S16.withCount(3) : V3S32;
    Unsupported.unless(
        (isLong || mi.type(2).equals(S32))
            && mi.type(4).equals(V3S32)
            && mi.type(5).equals(direction)
            && mi.type(6).equals(direction));
    Form form = form(b, (isHalves ? 8 : 11) + (isLong ? 1 : 0));
    List<VirtualRegister> addresses =
        form == Form.VECTORS ? vectors(b, mi, isHalves) : dwords(b, mi, isHalves);
    if (form == Form.TUPLE) {
      addresses = List.of(b.merge(S32.withCount(addresses.size()), addresses));
    }
    int number = RayNumbers.ofSingle(b.target(), isLong, isHalves, form == Form.TUPLE);
    build(b, mi, G_AMDGPU_BVH_INTERSECT_RAY, number, addresses)
        .add(Builder.use(mi.reg(7)))
        .add(Operand.immediate(isHalves ? 1 : 0));
  }

  private static Form form(Builder b, int dwords) {
    boolean hasSeparate = b.has(Feature.NSA_ENCODING);
    return switch (b.target().generation()) {
      case GFX12 -> Form.VECTORS;
      case GFX11 -> hasSeparate ? Form.VECTORS : Form.TUPLE;
      default ->
          hasSeparate && dwords <= Images.addressFields(b.target(), false)
              ? Form.DWORDS
              : Form.TUPLE;
    };
  }

  private static List<VirtualRegister> vectors(Builder b, MachineInstruction mi, boolean isHalves) {
    List<VirtualRegister> addresses = new ArrayList<>(mi.regs(2, 4));
    for (VirtualRegister vector : mi.regs(4, isHalves ? 5 : 7)) {
      addresses.add(b.merge(V3S32, b.unmerge(S32, vector)));
    }
    if (isHalves) {
      List<VirtualRegister> direction = b.unmerge(S16, mi.reg(5));
      List<VirtualRegister> inverse = b.unmerge(S16, mi.reg(6));
      List<VirtualRegister> pairs = new ArrayList<>();
      for (int axis = 0; axis < direction.size(); axis++) {
        pairs.add(b.bitcast(S32, b.merge(V2S16, inverse.get(axis), direction.get(axis))));
      }
      addresses.add(b.merge(V3S32, pairs));
    }
    return addresses;
  }

  private static List<VirtualRegister> dwords(Builder b, MachineInstruction mi, boolean isHalves) {
    List<VirtualRegister> addresses = new ArrayList<>();
    for (VirtualRegister source : mi.regs(2, isHalves ? 5 : 7)) {
      addresses.addAll(Parts.pieces(b, source, S32));
    }
    if (isHalves) {
      List<VirtualRegister> halves = new ArrayList<>(b.unmerge(S16, mi.reg(5)));
      halves.addAll(b.unmerge(S16, mi.reg(6)));
      for (int i = 0; i < halves.size(); i += 2) {
        addresses.add(b.merge(S32, halves.get(i), halves.get(i + 1)));
      }
    }
    return addresses;
  }

  static void intersectPair(Builder b, MachineInstruction mi) {
    intersectInstance(b, mi, G_AMDGPU_BVH_DUAL_INTERSECT_RAY, RayNumbers.PAIR);
  }

  static void intersectEight(Builder b, MachineInstruction mi) {
    intersectInstance(b, mi, G_AMDGPU_BVH8_INTERSECT_RAY, RayNumbers.EIGHT);
  }

  /** The forms that also give the ray back, and take a mask of instances beside its extent. */
  private static void intersectInstance(Builder b, MachineInstruction mi, int opcode, int number) {
    Unsupported.unless(b.has(Feature.BVH_DUAL_BVH_8_INSTS) && mi.type(6).equals(S8));
    List<VirtualRegister> sources = new ArrayList<>();
    sources.add(mi.reg(4));
    sources.add(b.merge(V2S32, mi.reg(5), b.anyext(S32, mi.reg(6))));
    sources.addAll(mi.regs(7, 11));
    build(b, mi, opcode, number, sources);
  }

  private static MachineInstruction build(
      Builder b, MachineInstruction mi, int opcode, int number, List<VirtualRegister> sources) {
    MachineInstruction built =
        b.fresh(opcode, mi.regs(0, mi.defCount()), Operand.immediate(number));
    sources.forEach(source -> built.add(Builder.use(source)));
    built.setMemoryOperands(mi.memoryOperands());
    return built;
  }
}
