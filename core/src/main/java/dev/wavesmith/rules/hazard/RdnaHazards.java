package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.READS;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.WaitCount;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.rules.hazard.Operands.Bank;
import java.util.List;

/** From gfx10 on the hardware minds dependences itself. These are the cases that it gets wrong. */
final class RdnaHazards {
  private static final Operands SCALAR_WRITES = WRITES.in(Bank.SCALAR);

  static final List<Hazard> ALL =
      List.of(
          named(
                  "nsa-before-buffer",
                  "A buffer instruction whose offset has bit 1 or 2 set needs 1 wait state after"
                      + " an image instruction with more than five scattered addresses.")
              .on(Chips.NSA_TO_VMEM_BUG)
              .from(Reference.MESA_ACO, Reference.LLVM_22)
              .first(Kind.NSA_IMAGE, NONE)
              .then(Kind.BUFFER, NONE)
              .that(buffer -> (buffer.immediateOr(OperandName.OFFSET, 0) & 6) != 0)
              .when(pair -> pair.first.operand(OperandName.VADDR5) != null)
              .needsWaitStates(1),
          named(
                  "writelane-before-nsa",
                  "An image instruction with scattered addresses needs 1 wait state after"
                      + " v_writelane.")
              .on(Chips.NSA_TO_VMEM_BUG)
              .standing(Standing.MISSED_BY_LLVM)
              .from(Reference.MESA_ACO)
              .first(Kind.WRITE_LANE, NONE)
              .then(Kind.NSA_IMAGE, NONE)
              .needsWaitStates(1),
          named(
                  "atomic-before-denorm-mode",
                  "s_denorm_mode needs 3 wait states, a VALU or a wait after a floating-point"
                      + " atomic.")
              .on(Chips.GFX10)
              .from(Reference.LLVM_22)
              .first(Kind.FP_ATOMIC, NONE)
              .then(Kind.DENORM_MODE, NONE)
              .endedBy(between -> Kind.VALU.has(between) || Kind.COUNTER_WAIT.has(between))
              .needsWaitStates(3),
          named(
                  "vmem-before-scalar-write",
                  "A scalar instruction may overwrite an SGPR that a vector memory or LDS"
                      + " instruction reads only after a VALU or a wait for vm_vsrc. LLVM overlooks the"
                      + " EXEC that s_and_saveexec and its like write.")
              .on(Chips.VMEM_TO_SCALAR_WRITE_BUG)
              .from(Reference.MESA_ACO, Reference.LLVM_22)
              .first(Kind.VMEM_OR_DS, READS)
              .then(Kind.SALU_OR_SMEM, WRITES)
              .reportedWhen(pair -> pair.second.operand(pair.operand).isImplicit())
              .endedBy(RdnaHazards::releasesMemorySources)
              .fixWith(DependencyWait.VM_VSRC),
          named(
                  "cmpx-before-permlane",
                  "v_permlane needs a VALU after v_cmpx, or it may use the old EXEC. v_nop does not"
                      + " count on gfx10, nor for LLVM. LLVM leaves gfx10.3 out.")
              .on(Chips.FROM_GFX10)
              .from(
                  Reference.manual("RDNA2", "section 6.10"),
                  Reference.manual("RDNA3", "section 7.2.8"),
                  Reference.MESA_ACO,
                  Reference.LLVM_22)
              .first(Kind.COMPARE, WRITES)
              .then(Kind.PERMLANE, Operands.implied(PhysicalRegister.EXEC))
              .endedBy(between -> Kind.VALU.has(between) && !Kind.VECTOR_NOP.has(between))
              .missedWhen(pair -> !pair.target.has(Feature.VCMPX_PERMLANE_HAZARD))
              .cautiousWhen(RdnaHazards::satisfiesManual)
              .fixWith(PlainCure.SELF_MOVE),
          named(
                  "smem-before-vector-write",
                  "A VALU may overwrite an SGPR that a scalar load reads only after a SALU"
                      + " computation or a wait for lgkmcnt(0).")
              .on(Chips.SMEM_TO_VECTOR_WRITE_BUG)
              .from(Reference.MESA_ACO, Reference.LLVM_22)
              .first(Kind.SMEM, READS)
              .then(Kind.VALU, SCALAR_WRITES)
              .endedBy(RdnaHazards::releasesScalarSources)
              .fixWith(PlainCure.NULL_MOVE),
          named(
                  "exec-read-before-cmpx",
                  "A VALU may write EXEC after another unit read it only after a VALU write of an"
                      + " SGPR or a wait for sa_sdst. LLVM counts implicit reads too.")
              .on(Chips.CMPX_EXEC_BUG)
              .from(Reference.MESA_ACO, Reference.LLVM_22)
              .first(Kind.NOT_VALU, READS)
              .then(Kind.VALU, Operands.implied(PhysicalRegister.EXEC))
              .that(instruction -> instruction.writes(PhysicalRegister.EXEC))
              .endedBy(between -> DependencyWait.SA_SDST.isDoneBy(between) || writesMask(between))
              .cautiousWhen(pair -> !Kind.SALU_OR_SMEM.has(pair.first))
              .fixWith(DependencyWait.SA_SDST),
          named(
                  "scalar-store-before-load",
                  "A scalar load needs a wait for lgkmcnt(0) after a scalar store to the same"
                      + " address.")
              .on(Chips.SCALAR_STORE_BUG)
              .standing(Standing.REPORTED)
              .from(Reference.MESA_ACO, Reference.manual("RDNA1", "section 7.4"))
              .first(Kind.SMEM, Operands.named(OperandName.SBASE))
              .then(Kind.SMEM, Operands.named(OperandName.SBASE))
              .that(load -> load.has(Trait.LOAD) && load.defCount() > 0)
              .when(RdnaHazards::loadsWhatWasStored)
              .endedBy(RdnaHazards::drainsScalarCounter)
              .fixWith(StatementCure.WAIT_FOR_SCALAR_MEMORY),
          new LdsBranchHazard(),
          LdsDirectHazards.AFTER_VALU,
          LdsDirectHazards.AFTER_TRANS,
          LdsDirectHazards.AFTER_MEMORY,
          new PartialForwardingHazard(),
          new TransUseHazard(),
          named(
                  "wmma-before-wmma",
                  "A WMMA needs a VALU between itself and a WMMA whose result it takes as a factor"
                      + " or an index.")
              .on(Chips.FROM_GFX11)
              .from(
                  Reference.manual("RDNA3", "section 7.9"),
                  Reference.manual("RDNA4", "section 7.12.1"),
                  Reference.LLVM_22)
              .first(Kind.WMMA, RESULTS)
              .then(Kind.WMMA, Operands.FACTORS)
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          new MaskWriteHazard(),
          new ExportPriorityHazard());

  private RdnaHazards() {}

  /** Whether all earlier memory instructions have read their registers after this one. */
  static boolean releasesMemorySources(MachineInstruction instruction) {
    return Kind.VALU.has(instruction)
        || DependencyWait.VM_VSRC.isDoneBy(instruction)
        || (instruction.is(Op.S_WAITCNT) && instruction.operand(0).immediate() == 0);
  }

  /** Whether all earlier VALU instructions have written their results after this one. */
  static boolean drainsValu(MachineInstruction instruction) {
    return Kind.DATA_MOVE.has(instruction) || DependencyWait.VA_VDST.isDoneBy(instruction);
  }

  /** Whether this is one of gfx10's waits for a single counter, and waits for zero. */
  static boolean drainsCounter(MachineInstruction instruction, int opcodeId) {
    return instruction.is(opcodeId)
        && instruction.operand(0).physical() == PhysicalRegister.NULL
        && instruction.operand(1).immediate() == 0;
  }

  /** Whether a {@code v_permlane} is as far from its {@code v_cmpx} as the GPU's manual asks. */
  private static boolean satisfiesManual(Encounter pair) {
    if (!pair.target.has(Feature.VCMPX_PERMLANE_HAZARD)) {
      return pair.first.next() != null && pair.first.next() != pair.second;
    }
    for (MachineInstruction at = pair.second; at != null && at != pair.first; at = at.previous()) {
      if (Kind.VECTOR_NOP.has(at)) {
        return pair.target.isAtLeast(Generation.GFX11);
      }
    }
    return false;
  }

  /** Whether the bytes of a store and a load from one base may meet. */
  private static boolean loadsWhatWasStored(Encounter pair) {
    Operand data = pair.first.operand(OperandName.SDATA);
    if (data == null || !pair.first.has(Trait.STORE)) {
      return false;
    } else if (pair.first.operand(OperandName.SOFFSET) != null
        || pair.second.operand(OperandName.SOFFSET) != null) {
      return true;
    }
    long bits =
        Byte.SIZE
            * (pair.second.immediateOr(OperandName.OFFSET, 0)
                - pair.first.immediateOr(OperandName.OFFSET, 0));
    return bits < data.requirePhysical().bits()
        && -bits < pair.second.operand(0).requirePhysical().bits();
  }

  private static boolean drainsScalarCounter(MachineInstruction instruction) {
    if (instruction.is(Op.S_WAITCNT)) {
      Target target = instruction.function().target();
      return WaitCount.LGKM.get(instruction.operand(0).immediate(), target) == 0;
    }
    return drainsCounter(instruction, Op.S_WAITCNT_LGKMCNT);
  }

  private static boolean releasesScalarSources(MachineInstruction instruction) {
    if (Kind.COUNTER_WAIT.has(instruction)) {
      return drainsScalarCounter(instruction);
    }
    return Kind.SALU.has(instruction)
        && !instruction.has(Trait.SOPP)
        && !instruction.is(Op.S_SETVSKIP)
        && !instruction.is(Op.S_VERSION);
  }

  /** Whether this is a VALU with a scalar result, other than a read of a lane. */
  private static boolean writesMask(MachineInstruction instruction) {
    return Kind.VALU.has(instruction)
        && !Kind.READ_LANE.has(instruction)
        && Clock.SCALAR_WRITES.ticks(instruction) > 0;
  }
}
