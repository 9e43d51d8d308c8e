package dev.wavesmith.codegen.legalize.pointer;

import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_TRAP;
import static dev.wavesmith.isa.opcode.Op.SI_PC_ADD_REL_OFFSET;
import static dev.wavesmith.isa.opcode.Op.SI_PC_ADD_REL_OFFSET64;
import static dev.wavesmith.isa.opcode.Op.S_MOV_B32;
import static dev.wavesmith.isa.opcode.Op.S_MOV_B64;
import static dev.wavesmith.machine.build.Types.CONSTANT_PTR;
import static dev.wavesmith.machine.build.Types.LOCAL_PTR;
import static dev.wavesmith.machine.build.Types.REGION_PTR;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TargetFlag;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.List;

/** Computes the address of a global variable or a function. */
final class GlobalAddresses {
  private GlobalAddresses() {}

  static void lower(Builder b, MachineInstruction mi) {
    GlobalValue global = mi.operand(1).global();
    VirtualRegister result = mi.reg(0);
    Triple.Os os = b.target().triple().os();
    if (mi.type(0).equals(LOCAL_PTR) || mi.type(0).equals(REGION_PTR)) {
      inDataShare(b, mi, global);
    } else if (os == Triple.Os.AMDPAL || os == Triple.Os.MESA3D) {
      absolute(b, result, global);
    } else {
      boolean isShort = mi.type(0).bits() == 32;
      VirtualRegister address = isShort ? b.newRegister(CONSTANT_PTR) : result;
      if (global.isDsoLocal()) {
        relative(b, address, global, TargetFlag.REL32_LO, TargetFlag.REL32_HI, TargetFlag.REL64);
      } else {
        fromTable(b, address, global);
      }
      if (isShort) {
        b.extract(result, address, 0);
      }
    }
  }

  private static void fromTable(Builder b, VirtualRegister result, GlobalValue global) {
    VirtualRegister entry = b.newRegister(CONSTANT_PTR);
    relative(
        b,
        entry,
        global,
        TargetFlag.GOTPCREL32_LO,
        TargetFlag.GOTPCREL32_HI,
        TargetFlag.GOTPCREL64);

    b.load(
        G_LOAD,
        result,
        entry,
        Inputs.constantAccess(MemoryBase.Kind.GOT, result.genericType(), Long.BYTES));
  }

  private static void relative(
      Builder b,
      VirtualRegister result,
      GlobalValue global,
      TargetFlag low,
      TargetFlag high,
      TargetFlag whole) {
    if (result.registerClass() == null) {
      Registers.inScalars(result);
    }
    if (b.has(Feature.LITERALS_64_BIT)) {
      b.selected(SI_PC_ADD_REL_OFFSET64, Registers.def(result), symbol(global, whole));
    } else {
      b.selected(
          SI_PC_ADD_REL_OFFSET, Registers.def(result), symbol(global, low), symbol(global, high));
    }
  }

  private static void absolute(Builder b, VirtualRegister result, GlobalValue global) {
    boolean isShort = result.genericType().bits() == 32;
    boolean isFree = result.registerClass() == null;
    VirtualRegister address =
        Registers.inScalars(isFree ? result : b.newRegister(Types.asScalar(result.genericType())));
    if (isShort) {
      b.selected(S_MOV_B32, Registers.def(address), symbol(global, TargetFlag.ABS32_LO));
    } else if (b.has(Feature.LITERALS_64_BIT)) {
      b.selected(S_MOV_B64, Registers.def(address), symbol(global, TargetFlag.ABS64));
    } else {
      VirtualRegister low =
          Registers.scalar(b, S_MOV_B32, S32, symbol(global, TargetFlag.ABS32_LO));
      b.merge(
          address, low, Registers.scalar(b, S_MOV_B32, S32, symbol(global, TargetFlag.ABS32_HI)));
    }
    if (!isFree) {
      b.cast(result, address);
    }
  }

  private static Operand symbol(GlobalValue global, TargetFlag part) {
    return Operand.global(global, 0).setTargetFlag(part);
  }

  /** LDS and GDS are laid out for each kernel, so that addresses in them are constants. */
  private static void inDataShare(Builder b, MachineInstruction mi, GlobalValue global) {
    CallingConvention convention = b.function().ir().callingConvention();
    boolean ownsLds =
        convention.isEntry() || convention.isChain() || convention == CallingConvention.AMDGPU_GFX;
    boolean isExternal = global.linkage() == GlobalValue.Linkage.EXTERNAL;
    Triple.Os os = b.target().triple().os();
    if (!(global instanceof GlobalVariable variable)) {
      throw new Unsupported();
    }
    if (!ownsLds && !global.name().equals("llvm.amdgcn.module.lds")) {
      // No kernel has made room for the variable, so this code must be unreachable.
      b.context()
          .diagnostics()
          .warning(mi.span(), "local memory global used by non-kernel function");
      b.multi(G_TRAP, List.of());
      b.undef(mi.reg(0));
    } else if (isExternal && os != Triple.Os.AMDHSA && os != Triple.Os.AMDPAL) {
      mi.operand(1).setTargetFlag(TargetFlag.ABS32_LO);
      b.settle(mi);
    } else if (isExternal
        && mi.type(0).equals(LOCAL_PTR)
        && variable.valueType().allocationSize() == 0) {
      b.function().dataShare().alignDynamicPart(variable);
      b.intToPtr(mi.reg(0), b.intrinsic(Amdgcn.GROUPSTATICSIZE, S32));
    } else {
      b.constant(mi.reg(0), b.function().dataShare().addressOf(variable));
    }
  }
}
