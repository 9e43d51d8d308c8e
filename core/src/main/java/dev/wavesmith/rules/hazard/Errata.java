package dev.wavesmith.rules.hazard;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/** The errata of all GPUs. */
public final class Errata {
  private static final String OTHER_RESULT = "give the result registers that no source has";

  public static final List<Erratum> ALL =
      List.of(
          new Erratum(
              "long-nsa",
              Standing.REPORTED,
              "On gfx10.1 an image instruction with more than five scattered addresses is"
                  + " unstable.",
              List.of(Reference.MESA_ACO),
              target -> target.has(Feature.NSA_CLAUSE_BUG),
              image -> image.has(Trait.MIMG) && image.operand(OperandName.VADDR5) != null,
              "put the addresses into consecutive VGPRs"),
          new Erratum(
              "flat-offset-ignored",
              Standing.NEEDED,
              "On gfx10.1 a flat access ignores its offset if the address is in global memory.",
              List.of(Reference.MESA_ACO, Reference.LLVM_22),
              target -> target.has(Feature.FLAT_SEGMENT_OFFSET_BUG),
              access ->
                  MemoryAccess.isGenericFlat(access)
                      && offsetOf(access) != 0
                      && mayBeGlobal(access),
              "add the offset to the address, or use a global instruction"),
          new Erratum(
              "negative-scratch-offset",
              Standing.NEEDED,
              "On gfx10.1 a scratch access with a VGPR address goes astray if its offset is"
                  + " negative and no multiple of 4.",
              List.of(Reference.LLVM_22),
              target -> target.has(Feature.NEGATIVE_UNALIGNED_SCRATCH_OFFSET_BUG),
              Errata::hasNegativeUnalignedScratchOffset,
              "add the offset to the address"),
          new Erratum(
              "mad-overwrites-factor",
              Standing.REPORTED,
              "On gfx11.0 a 64-bit multiply-add may go wrong if its result overlaps a factor.",
              List.of(Reference.LLVM_22),
              target -> target.has(Feature.MAD_INTRA_FWD_BUG),
              mad ->
                  (isNamed(mad, "V_MAD_U64_U32") || isNamed(mad, "V_MAD_I64_I32"))
                      && overwrites(mad, OperandName.SRC0, OperandName.SRC1),
              OTHER_RESULT),
          new Erratum(
              "wmma-overwrites-factor",
              Standing.REPORTED,
              "The result of a WMMA must not overlap its factors.",
              List.of(Reference.manual("RDNA3", "section 7.9"), Reference.LLVM_22),
              target -> target.isAtLeast(Generation.GFX11),
              wmma ->
                  (wmma.has(Trait.WMMA) || wmma.has(Trait.SWMMAC))
                      && overwrites(wmma, OperandName.SRC0, OperandName.SRC1),
              "give the result registers that no factor has"),
          new Erratum(
              "conversion-overwrites-source",
              Standing.DISPUTED,
              "On gfx1250 the result of a scaled conversion must not overlap a source,"
                  + " although in some shipped kernels it does.",
              List.of(Reference.manual("CDNA5", "v_cvt_scale")),
              target -> target.has(Feature.GFX1250_INSTS),
              conversion ->
                  isNamed(conversion, "V_CVT_SCALE")
                      && overwrites(
                          conversion, OperandName.SRC0, OperandName.SRC1, OperandName.SRC2),
              OTHER_RESULT),
          new Erratum(
              "ordered-count-overwrites-source",
              Standing.REPORTED,
              "On gfx11 ds_ordered_count cannot be replayed if its result is its source.",
              List.of(Reference.manual("RDNA3", "section 13.4.1")),
              target -> target.generation() == Generation.GFX11,
              count -> count.is(Op.DS_ORDERED_COUNT) && overwrites(count, OperandName.ADDR),
              OTHER_RESULT),
          new Erratum(
              "vgprs-after-dealloc",
              Standing.NEEDED,
              "A wave that has sent MSG_DEALLOC_VGPRS has no VGPRs, and may only end.",
              List.of(Reference.manual("RDNA3", "section 3.3.2.1")),
              target -> target.isAtLeast(Generation.GFX11),
              message -> ControlHazards.deallocatesVgprs(message) && isFollowedByVgprs(message),
              "send the message just before s_endpgm"),
          new Erratum(
              "broken-add-pc",
              Standing.REPORTED,
              "s_add_pc_i64 does not work on gfx1250.",
              List.of(Reference.llvmPullRequest(175644)),
              target -> target.has(Feature.ADD_PC_BUG),
              jump -> jump.is(Op.S_ADD_PC_I64),
              "use s_get_pc_i64, an addition and s_set_pc_i64"));

  private Errata() {}

  private static boolean isNamed(MachineInstruction instruction, String prefix) {
    return instruction.opcode().name().startsWith(prefix);
  }

  private static long offsetOf(MachineInstruction access) {
    return access.immediateOr(OperandName.OFFSET, 0);
  }

  private static boolean mayBeGlobal(MachineInstruction access) {
    boolean may = access.memoryOperands().isEmpty();
    for (MemoryOperand operand : access.memoryOperands()) {
      may |=
          operand.addressSpace() != AddressSpace.LOCAL
              && operand.addressSpace() != AddressSpace.PRIVATE;
    }
    return may;
  }

  private static boolean hasNegativeUnalignedScratchOffset(MachineInstruction access) {
    return isNamed(access, "SCRATCH_")
        && access.operand(OperandName.VADDR) != null
        && offsetOf(access) < 0
        && offsetOf(access) % Integer.BYTES != 0;
  }

  private static boolean overwrites(MachineInstruction instruction, OperandName... sources) {
    PhysicalRegister result = instruction.operand(0).physical();
    for (OperandName name : sources) {
      Operand operand = instruction.operand(name);
      PhysicalRegister source = operand == null ? null : operand.physical();
      if (result != null && source != null && source.overlaps(result)) {
        return true;
      }
    }
    return false;
  }

  /** A further message ends the search, since it is judged by itself. */
  private static boolean isFollowedByVgprs(MachineInstruction message) {
    for (MachineInstruction at = message.next();
        at != null && !ControlHazards.deallocatesVgprs(at);
        at = at.next()) {
      for (Operand operand : at.operands()) {
        PhysicalRegister register = operand.physical();
        if (register != null && register.isVector() && !operand.isImplicit()) {
          return true;
        }
      }
    }
    return false;
  }
}
