package dev.wavesmith.codegen.legalize.kinds;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.build.Workspace;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.IntrinsicTrait;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.LowLevelType.Kind;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites arithmetic on {@code bf16} into single precision. This comes before all rules, since
 * they take any number of 16 bits for a half. Single precision has more than twice the digits, so
 * rounding a sum, product, quotient or root twice does no harm.
 */
public final class Bfloats {
  private Bfloats() {}

  /** Gives the first instruction that cannot be rewritten, or null. */
  public static @Nullable MachineInstruction expand(
      MachineFunction function, PassContext context, WrittenTypes written) {
    List<MachineInstruction> instructions = new ArrayList<>();
    function.blocks().forEach(block -> block.forEach(instructions::add));
    Workspace workspace = new Workspace(function, context);
    Builder b = new Builder(workspace).verbatim();
    for (MachineInstruction mi : instructions) {
      List<Kind> kinds = written.of(mi);
      if (kinds != null && samples(mi) && kinds.contains(Kind.BFLOAT)) {
        return mi;
      }
      List<Integer> bfloats = bfloatOperands(mi, kinds);
      try {
        if (!bfloats.isEmpty()) {
          workspace.begin(mi);
          expand(b, mi, bfloats);
          workspace.finish(mi);
        }
      } catch (Unsupported refused) {
        return mi;
      }
    }
    return null;
  }

  /** The 16 bits of a sample are a half or, for an integer format, an integer: never a bfloat. */
  private static boolean samples(MachineInstruction mi) {
    Operand callee = mi.defCount() < mi.operandCount() ? mi.operand(mi.defCount()) : null;
    return callee != null
        && callee.kind() == Operand.Kind.INTRINSIC
        && callee.intrinsic().has(IntrinsicTrait.FILTERED);
  }

  /** The operands that the instruction computes with as bfloats, and does not only move. */
  private static List<Integer> bfloatOperands(MachineInstruction mi, @Nullable List<Kind> kinds) {
    List<Integer> indexes = new ArrayList<>();
    // An intrinsic says by its name or its types what it does, and both are kept.
    for (int i = 0; kinds != null && !mi.is(Op.G_INTRINSIC) && i < kinds.size(); i++) {
      if (kinds.get(i) == Kind.BFLOAT
          && (Role.of(mi, i) == Role.FLOAT || mi.is(Op.G_ATOMICRMW_FADD))) {
        indexes.add(i);
      }
    }
    // A plain s16 is a bfloat where it must have the type of one.
    for (int i = 0; !indexes.isEmpty() && i < mi.opcode().operandCount(); i++) {
      int typeIndex = mi.opcode().operand(i).typeIndex();
      if (!indexes.contains(i) && typeIndex == mi.opcode().operand(indexes.get(0)).typeIndex()) {
        indexes.add(i);
      }
    }
    return indexes;
  }

  private static void expand(Builder b, MachineInstruction mi, List<Integer> bfloats) {
    // A second rounding would raise exceptions of its own, and ignores a given direction.
    Unsupported.unless(!mi.has(Trait.FP_EXCEPTION) && !mi.is(Op.G_INTRINSIC_FPTRUNC_ROUND));
    BfloatConversions convert = new BfloatConversions(b, mi.type(bfloats.get(0)));
    switch (mi.opcode().id()) {
      case Op.G_FNEG, Op.G_FABS, Op.G_FCOPYSIGN -> {} // The sign is where a half has it.
      case Op.G_ATOMICRMW_FADD -> Unsupported.unless(addsAtomically(b, mi.type(1)));
      case Op.G_FCONSTANT -> KindInference.respell(mi, IrType.integer(Short.SIZE));
      case Op.G_FPEXT -> b.resize(Op.G_FPEXT, mi.reg(0), convert.toSingle(mi.reg(1)));
      case Op.G_FPTRUNC -> convert.fromFloat(mi.reg(0), mi.reg(1));
      case Op.G_SITOFP, Op.G_UITOFP -> convert.fromInteger(mi.reg(0), mi.reg(1), mi.opcode().id());
      case Op.G_FMA -> convert.fusedMultiplyAdd(mi.reg(0), mi.reg(1), mi.reg(2), mi.reg(3));
      case Op.G_FMAD -> unfusedMultiplyAdd(b.withFlags(mi.flags()), convert, mi);
      default -> inSinglePrecision(b, mi, bfloats);
    }
  }

  /** In LDS and flat memory, the GPUs that add pairs of halves add pairs of bfloats too. */
  private static boolean addsAtomically(Builder b, LowLevelType pointer) {
    return switch (pointer.addressSpace()) {
      case AddressSpace.GLOBAL -> b.has(Feature.ATOMIC_GLOBAL_PK_ADD_BF16_INST);
      case AddressSpace.BUFFER_FAT_POINTER -> b.has(Feature.ATOMIC_BUFFER_PK_ADD_BF16_INST);
      default -> true;
    };
  }

  private static void unfusedMultiplyAdd(
      Builder f, BfloatConversions convert, MachineInstruction mi) {
    LowLevelType single = mi.type(0).withElementBits(Float.SIZE);
    VirtualRegister product =
        f.fmul(single, convert.toSingle(mi.reg(1)), convert.toSingle(mi.reg(2)));
    VirtualRegister rounded = convert.toSingle(convert.fromFloat(mi.type(0), product));
    convert.fromFloat(mi.reg(0), f.fadd(single, rounded, convert.toSingle(mi.reg(3))));
  }

  private static void inSinglePrecision(Builder b, MachineInstruction mi, List<Integer> bfloats) {
    for (int index : bfloats) {
      if (mi.operand(index).isUse()) {
        b.setRegister(mi, index, new BfloatConversions(b, mi.type(index)).toSingle(mi.reg(index)));
      }
    }
    b.moveAfter(mi);
    for (int index : bfloats) {
      if (mi.operand(index).isDef()) {
        VirtualRegister single = b.newRegister(mi.type(index).withElementBits(Float.SIZE));
        new BfloatConversions(b, mi.type(index)).fromFloat(mi.reg(index), single);
        b.setRegister(mi, index, single);
      }
    }
  }
}
