package dev.wavesmith.codegen.legalize.kinds;

import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.isa.opcode.IntrinsicTrait;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;

/** What an instruction takes the bits of one of its registers to be. */
enum Role {
  INTEGER,
  FLOAT,
  /** Anything, so long as all operands in this role are of one kind. */
  CARRIED,
  /** Anything. */
  FREE;

  /** The role of an operand that has a type. */
  static Role of(MachineInstruction mi, int index) {
    Opcode opcode = mi.opcode();
    int typeIndex = index < opcode.operandCount() ? opcode.operand(index).typeIndex() : -1;
    return switch (opcode.id()) {
      case Op.COPY,
          Op.PHI,
          Op.G_PHI,
          Op.G_BUILD_VECTOR,
          Op.G_CONCAT_VECTORS,
          Op.G_SHUFFLE_VECTOR,
          Op.G_FREEZE,
          Op.G_CONSTANT_FOLD_BARRIER,
          Op.G_IMPLICIT_DEF ->
          CARRIED;
      case Op.G_UNMERGE_VALUES ->
          mi.type(0).elementBits() == mi.type(mi.operandCount() - 1).elementBits()
              ? CARRIED
              : INTEGER;
      case Op.G_EXTRACT_VECTOR_ELT, Op.G_INSERT_VECTOR_ELT -> typeIndex == 2 ? INTEGER : CARRIED;
      case Op.G_SELECT -> typeIndex == 0 ? CARRIED : INTEGER;
      case Op.G_INSERT -> typeIndex == 0 ? CARRIED : FREE;
      case Op.G_BITCAST, Op.G_EXTRACT -> FREE;
      case Op.G_INTRINSIC -> ofIntrinsic(mi, index);
      case Op.G_INTRINSIC_W_SIDE_EFFECTS,
          Op.G_INTRINSIC_CONVERGENT,
          Op.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS ->
          FREE;
      default -> {
        if (isFloat(opcode.id(), typeIndex)) {
          yield FLOAT;
        } else if (!opcode.has(Trait.GENERIC)
            && opcode.id() != Op.G_ASSERT_SEXT
            && opcode.id() != Op.G_ASSERT_ZEXT) {
          yield FREE;
        } else if (opcode.has(Trait.LOAD) || opcode.has(Trait.STORE) || opcode.id() > Op.G_UBFX) {
          yield typeIndex == 0 ? CARRIED : FREE;
        }
        yield INTEGER;
      }
    };
  }

  private static Role ofIntrinsic(MachineInstruction mi, int index) {
    Intrinsic callee = mi.operand(mi.defCount()).intrinsic();
    if (!callee.has(IntrinsicTrait.FLOAT_MATH)) {
      return FREE;
    }
    boolean isFlag = mi.type(index).hasShapeOf(LowLevelType.S1);
    return isFlag || (index == 0 && callee.id() == Amdgcn.FREXP_EXP) ? INTEGER : FLOAT;
  }

  /** Whether the opcode computes with floating-point numbers of this one of its types. */
  private static boolean isFloat(int opcode, int typeIndex) {
    return switch (opcode) {
      case Op.G_FCONSTANT,
          Op.G_FADD,
          Op.G_FSUB,
          Op.G_FMUL,
          Op.G_FMA,
          Op.G_FMAD,
          Op.G_FDIV,
          Op.G_FREM,
          Op.G_FMODF,
          Op.G_FNEG,
          Op.G_FABS,
          Op.G_FCOPYSIGN,
          Op.G_FCANONICALIZE,
          Op.G_FSQRT,
          Op.G_FPOW,
          Op.G_FEXP,
          Op.G_FEXP2,
          Op.G_FEXP10,
          Op.G_FLOG,
          Op.G_FLOG2,
          Op.G_FLOG10,
          Op.G_FSIN,
          Op.G_FCOS,
          Op.G_FSINCOS,
          Op.G_FTAN,
          Op.G_FASIN,
          Op.G_FACOS,
          Op.G_FATAN,
          Op.G_FATAN2,
          Op.G_FSINH,
          Op.G_FCOSH,
          Op.G_FTANH,
          Op.G_FMINNUM,
          Op.G_FMAXNUM,
          Op.G_FMINNUM_IEEE,
          Op.G_FMAXNUM_IEEE,
          Op.G_FMINIMUM,
          Op.G_FMAXIMUM,
          Op.G_FMINIMUMNUM,
          Op.G_FMAXIMUMNUM,
          Op.G_FCEIL,
          Op.G_FFLOOR,
          Op.G_FRINT,
          Op.G_FNEARBYINT,
          Op.G_INTRINSIC_TRUNC,
          Op.G_INTRINSIC_ROUND,
          Op.G_INTRINSIC_ROUNDEVEN,
          Op.G_FPEXT,
          Op.G_FPTRUNC,
          Op.G_INTRINSIC_FPTRUNC_ROUND,
          Op.G_STRICT_FADD,
          Op.G_STRICT_FSUB,
          Op.G_STRICT_FMUL,
          Op.G_STRICT_FDIV,
          Op.G_STRICT_FREM,
          Op.G_STRICT_FMA,
          Op.G_STRICT_FSQRT,
          Op.G_VECREDUCE_FADD,
          Op.G_VECREDUCE_FMUL,
          Op.G_VECREDUCE_SEQ_FADD,
          Op.G_VECREDUCE_SEQ_FMUL,
          Op.G_VECREDUCE_FMIN,
          Op.G_VECREDUCE_FMAX,
          Op.G_VECREDUCE_FMINIMUM,
          Op.G_VECREDUCE_FMAXIMUM,
          Op.G_AMDGPU_RCP_IFLAG ->
          typeIndex >= 0;
      case Op.G_SITOFP, Op.G_UITOFP, Op.G_FPOWI, Op.G_FLDEXP, Op.G_STRICT_FLDEXP, Op.G_FFREXP ->
          typeIndex == 0;
      case Op.G_FPTOSI,
          Op.G_FPTOUI,
          Op.G_FPTOSI_SAT,
          Op.G_FPTOUI_SAT,
          Op.G_LROUND,
          Op.G_LLROUND,
          Op.G_INTRINSIC_LRINT,
          Op.G_INTRINSIC_LLRINT,
          Op.G_FCMP,
          Op.G_IS_FPCLASS ->
          typeIndex == 1;
      default -> false;
    };
  }
}
