package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.READS;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.symbolic.WaitCount;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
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
              .from(Reference.LLVM_22)
              .first(Kind.NSA_IMAGE, NONE)
              .then(Kind.BUFFER, NONE)
              .that(buffer -> (buffer.immediateOr(OperandName.OFFSET, 0) & 6) != 0)
              .when(pair -> pair.first.operand(OperandName.VADDR5) != null)
              .needsWaitStates(1),
          named(
                  "atomic-before-denorm-mode",
                  "s_denorm_mode needs 3 wait states, a VALU or a wait after a floating-point"
                      + " atomic.")
              .on(Chips.GFX10)
              .from(Reference.LLVM_22)
              .first(Kind.FP_ATOMIC, NONE)
              .then(Kind.DENORM_MODE, NONE)
              .endedBy(between -> Kind.VALU.has(between) || isCounterWait(between))
              .needsWaitStates(3),
          named(
                  "vmem-before-scalar-write",
                  "A scalar instruction may overwrite an SGPR that a vector memory or LDS"
                      + " instruction reads only after a VALU or a wait for vm_vsrc.")
              .on(Chips.VMEM_TO_SCALAR_WRITE_BUG)
              .from(Reference.LLVM_22)
              .first(Kind.VMEM_OR_DS, READS)
              .then(Kind.SALU_OR_SMEM, RESULTS)
              .endedBy(RdnaHazards::releasesMemorySources)
              .fixWith(DependencyWait.VM_VSRC),
          named(
                  "cmpx-before-permlane",
                  "v_permlane needs a VALU other than v_nop after v_cmpx, or it may use the old"
                      + " EXEC.")
              .on(Chips.CMPX_PERMLANE_BUG)
              .from(Reference.LLVM_22)
              .first(Kind.COMPARE, WRITES)
              .then(Kind.PERMLANE, Operands.implied(PhysicalRegister.EXEC))
              .endedBy(
                  between ->
                      Kind.VALU.has(between) && !between.opcode().operation().equals("V_NOP"))
              .fixWith(PlainCure.SELF_MOVE),
          named(
                  "smem-before-vector-write",
                  "A VALU may overwrite an SGPR that a scalar load reads only after a SALU"
                      + " computation or a wait for lgkmcnt(0).")
              .on(Chips.SMEM_TO_VECTOR_WRITE_BUG)
              .from(Reference.LLVM_22)
              .first(Kind.SMEM, READS)
              .then(Kind.VALU, SCALAR_WRITES)
              .endedBy(RdnaHazards::releasesScalarSources)
              .fixWith(PlainCure.NULL_MOVE),
          named(
                  "exec-read-before-cmpx",
                  "A VALU may write EXEC after another unit read it only after a VALU write of an"
                      + " SGPR or a wait for sa_sdst. LLVM counts implicit reads too.")
              .on(Chips.CMPX_EXEC_BUG)
              .from(Reference.LLVM_22)
              .first(Kind.NOT_VALU, READS)
              .then(Kind.VALU, Operands.implied(PhysicalRegister.EXEC))
              .that(instruction -> instruction.writes(PhysicalRegister.EXEC))
              .endedBy(between -> DependencyWait.SA_SDST.isDoneBy(between) || writesMask(between))
              .cautiousWhen(pair -> !Kind.SALU_OR_SMEM.has(pair.first))
              .fixWith(DependencyWait.SA_SDST),
          new LdsBranchHazard(),
          LdsDirectHazards.AFTER_VALU,
          LdsDirectHazards.AFTER_TRANS,
          LdsDirectHazards.AFTER_MEMORY,
          new PartialForwardingHazard(),
          new TransUseHazard(),
          named(
                  "trans-result-beside-valu",
                  "A transcendental runs beside the next VALU, which must not read its result.")
              .on(Chips.GFX1250)
              .from(Reference.LLVM_22)
              .first(Kind.TRANS, RESULTS)
              .then(Kind.VALU_BUT_TRANS, SOURCES)
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          named(
                  "trans-source-beside-valu",
                  "A transcendental runs beside the next VALU, which must not overwrite its"
                      + " source.")
              .on(Chips.GFX1250)
              .from(Reference.LLVM_22)
              .first(Kind.TRANS, SOURCES)
              .then(Kind.VALU_BUT_TRANS, Operands.named(OperandName.VDST))
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          named(
                  "wmma-before-wmma",
                  "A WMMA needs a VALU between itself and a WMMA whose result it takes as a factor"
                      + " or an index.")
              .on(Chips.FROM_GFX11)
              .from(Reference.LLVM_22)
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

  private static boolean isCounterWait(MachineInstruction instruction) {
    return instruction.opcode().name().startsWith("S_WAIT") && !instruction.is(Op.S_WAITCNT_DEPCTR);
  }

  private static boolean releasesScalarSources(MachineInstruction instruction) {
    if (instruction.is(Op.S_WAITCNT)) {
      Target target = instruction.function().target();
      return WaitCount.LGKM.get(instruction.operand(0).immediate(), target) == 0;
    }
    if (isCounterWait(instruction)) {
      return drainsCounter(instruction, Op.S_WAITCNT_LGKMCNT);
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
