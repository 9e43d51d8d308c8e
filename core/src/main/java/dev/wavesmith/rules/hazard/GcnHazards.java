package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.READS;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.rules.hazard.Operands.Bank;
import java.util.List;
import java.util.Objects;

/** The dependences that gfx6 to gfx9, CDNA included, leave to the program. */
final class GcnHazards {
  private static final Operands M0 = Operands.implied(PhysicalRegister.M0);
  private static final Operands STORE_DATA = Operands.named(OperandName.VDATA);

  static final List<Hazard> ALL =
      List.of(
          named(
                  "sgpr-before-smem",
                  "A scalar load needs 4 wait states after a VALU write of an SGPR that it reads.")
              .on(Chips.GFX6)
              .from(Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.SMEM, READS)
              .cautiousWhen(Encounter::isReplacedBySalu)
              .needsWaitStates(4),
          named(
                  "descriptor-before-smem",
                  "A scalar buffer load needs 4 wait states after a SALU write of its descriptor"
                      + " or offset.")
              .on(Chips.GFX6)
              .from(Reference.LLVM_22)
              .first(Kind.SALU, WRITES)
              .then(Kind.SMEM_BUFFER, READS)
              .needsWaitStates(4),
          named(
                  "sgpr-before-vmem",
                  "A vector memory instruction needs 5 wait states after a VALU write of an SGPR"
                      + " that it reads. LLVM counts EXEC too. Before gfx8 only Mesa asks for it.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.MESA_ACO, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.VMEM, READS.in(Bank.SCALAR))
              .when(pair -> !isBeforeGfx8(pair) || !isImplicitExec(pair))
              .reportedWhen(GcnHazards::isBeforeGfx8)
              .cautiousWhen(pair -> isImplicitExec(pair) || pair.isReplacedBySalu())
              .needsWaitStates(5),
          named(
                  "vgpr-before-dpp",
                  "DPP needs 2 wait states after a VALU write of the VGPR that it shuffles. LLVM"
                      + " counts any write of any source.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.ANY, WRITES)
              .then(Kind.DPP, READS.in(Bank.VGPR))
              .cautiousWhen(pair -> !Kind.VALU.has(pair.first) || !pair.isThrough(OperandName.SRC0))
              .needsWaitStates(2),
          named("exec-before-dpp", "DPP needs 5 wait states after a VALU write of EXEC.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.DPP, Operands.implied(PhysicalRegister.EXEC))
              .cautiousWhen(Encounter::isReplacedBySalu)
              .needsWaitStates(5),
          named("vcc-before-div-fmas", "v_div_fmas needs 4 wait states after a VALU write of VCC.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.DIV_FMAS, Operands.implied(PhysicalRegister.VCC))
              .cautiousWhen(Encounter::isReplacedBySalu)
              .needsWaitStates(4),
          named(
                  "sgpr-before-lane-select",
                  "v_readlane and v_writelane need 4 wait states after a VALU write of the SGPR"
                      + " that selects the lane.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.LANE_ACCESS, Operands.named(OperandName.SRC1).in(Bank.SCALAR))
              .cautiousWhen(Encounter::isReplacedBySalu)
              .needsWaitStates(4),
          named(
                  "interpolation-before-readlane",
                  "v_readlane and v_readfirstlane need 1 wait state after an interpolation wrote the"
                      + " VGPR that they read, or the GPU hangs.")
              .on(Chips.GFX6)
              .from(Reference.MESA_ACO)
              .standing(Standing.MISSED_BY_LLVM)
              .first(Kind.INTERPOLATION, RESULTS)
              .then(Kind.READ_LANE, Operands.named(OperandName.SRC0))
              .needsWaitStates(1),
          zeroFlag("vcc", PhysicalRegister.VCC, Register.SRC_VCCZ),
          zeroFlag("exec", PhysicalRegister.EXEC, Register.SRC_EXECZ),
          named(
                  "store-data-overwrite",
                  "A store of more than 64 bits reads its data late: a VALU may overwrite the data"
                      + " only after 1 wait state, or 2 from gfx940 on.")
              .on(Chips.GCN_FROM_GFX7)
              .from(Manuals.VEGA, Manuals.CDNA3, Reference.LLVM_22)
              .first(Kind.STORE, STORE_DATA)
              .then(Kind.VALU_OR_INLINE_ASSEMBLY, RESULTS.in(Bank.VECTOR))
              .when(pair -> readsDataLate(pair.first))
              .missedWhen(pair -> pair.first.has(Trait.MIMG))
              .needsWaitStates(pair -> Chips.FROM_CDNA3.includes(pair.target) ? 2 : 1, 2),
          named(
                  "store-data-overwrite-with-soffset",
                  "A buffer store of more than 64 bits with an SGPR offset still needs 1 wait"
                      + " state before a VALU overwrites its data.")
              .on(Chips.FROM_CDNA3)
              .from(Reference.llvmPullRequest(197267))
              .standing(Standing.MISSED_BY_LLVM)
              .first(Kind.BUFFER_STORE, STORE_DATA)
              .then(Kind.VALU_OR_INLINE_ASSEMBLY, RESULTS.in(Bank.VECTOR))
              .when(pair -> isWide(pair.first) && hasScalarOffset(pair.first))
              .needsWaitStates(1),
          named(
                  "store-data-overwrite-by-load",
                  "The manuals ask for 1 wait state before any write of the data of a store of more than"
                      + " 64 bits, so before a load too, although that writes much later.")
              .on(Chips.GCN_FROM_GFX7)
              .from(Manuals.VEGA)
              .standing(Standing.REPORTED)
              .first(Kind.STORE, STORE_DATA)
              .then(Kind.VMEM_OR_DS, RESULTS.in(Bank.VECTOR))
              .when(pair -> readsDataLate(pair.first))
              .needsWaitStates(1),
          named(
                  "setreg-before-getreg",
                  "s_getreg needs 2 wait states after an s_setreg of the same hardware register.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.SET_REGISTER, NONE)
              .then(Kind.GET_REGISTER, NONE)
              .when(GcnHazards::nameSameHardwareRegister)
              .needsWaitStates(2),
          named(
                  "setreg-before-setreg",
                  "s_setreg needs 2 wait states (1 before gfx8) after an s_setreg of the same"
                      + " hardware register.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.SET_REGISTER, NONE)
              .then(Kind.SET_REGISTER, NONE)
              .when(GcnHazards::nameSameHardwareRegister)
              .needsWaitStates(pair -> pair.target.gpu().setregWaitStates(), 2),
          named("trapsts-before-rfe", "s_rfe needs 1 wait state after an s_setreg of TRAPSTS.")
              .on(Chips.GCN_FROM_GFX8)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.SET_REGISTER, NONE)
              .then(Kind.RETURN_FROM_TRAP, NONE)
              .when(pair -> HardwareField.register(pair.first) == HardwareRegister.TRAP_STATUS)
              .missedWhen(pair -> !pair.second.is(Op.S_RFE_B64))
              .needsWaitStates(1),
          named("vskip-before-getreg", "s_getreg of MODE needs 2 wait states after s_setvskip.")
              .on(Chips.GCN)
              .from(Manuals.VEGA)
              .standing(Standing.MISSED_BY_LLVM)
              .first(Kind.SET_VSKIP, NONE)
              .then(Kind.GET_REGISTER, NONE)
              .when(pair -> HardwareField.register(pair.second) == HardwareRegister.MODE)
              .needsWaitStates(2),
          named(
                  "vskip-before-vector",
                  "A vector instruction needs 2 wait states after an s_setreg that changes the"
                      + " VSKIP bit of MODE. A write of a wider field may leave the bit as it is.")
              .on(Chips.GCN)
              .from(Manuals.VEGA)
              .standing(Standing.MISSED_BY_LLVM)
              .first(Kind.SET_REGISTER, NONE)
              .then(Kind.VECTOR, NONE)
              .when(pair -> HardwareField.coversVskip(pair.first))
              .cautiousWhen(
                  pair ->
                      HardwareRegister.SIZE_MINUS_ONE.get(HardwareField.packed(pair.first)) != 0)
              .needsWaitStates(2),
          named(
                  "m0-before-message",
                  "s_sendmsg, s_ttracedata and GDS instructions need 1 wait state after a SALU"
                      + " write of M0. Before gfx8 only Mesa asks for it.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.MESA_ACO, Reference.LLVM_22)
              .first(Kind.SALU, WRITES)
              .then(Kind.MESSAGE_OR_DS, M0)
              .that(GcnHazards::isMessageOrGds)
              .reportedWhen(GcnHazards::isBeforeGfx8)
              .needsWaitStates(1),
          named(
                  "m0-before-addressing",
                  "Interpolation, s_movrel, loads into LDS and ds_*_addtid need 1 wait state after"
                      + " a SALU write of M0. The manual leaves buffer loads out.")
              .on(Chips.GFX9)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.SALU, WRITES)
              .then(Kind.M0_ADDRESSED, M0)
              .missedWhen(
                  pair -> Kind.INTERPOLATION.has(pair.second) && !pair.second.has(Trait.VINTRP))
              .cautiousWhen(
                  pair -> Kind.BUFFER.has(pair.second) && MemoryAccess.writesLdsByDma(pair.second))
              .needsWaitStates(1),
          named(
                  "m0-before-lds-direct",
                  "A read of lds_direct needs 1 wait state after a SALU write of M0.")
              .on(Chips.GFX9)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.SALU, WRITES)
              .then(Kind.VALU, M0)
              .that(instruction -> instruction.reads(PhysicalRegister.LDS_DIRECT))
              .needsWaitStates(1));

  private GcnHazards() {}

  private static Hazard zeroFlag(String name, PhysicalRegister mask, int packedFlag) {
    PhysicalRegister flag = Objects.requireNonNull(PhysicalRegister.ofPacked(packedFlag));
    return named(
            name + "-before-" + name + "z",
            "A VALU needs 5 wait states before it reads "
                + name
                + "z as data after a VALU write of "
                + name
                + ".")
        .on(Chips.GCN)
        .from(Manuals.VEGA)
        .standing(Standing.MISSED_BY_LLVM)
        .first(Kind.VALU, WRITES)
        .then(Kind.VALU, Operands.implied(mask))
        .that(instruction -> SOURCES.overlap(instruction, flag) != null)
        .cautiousWhen(Encounter::isReplacedBySalu)
        .needsWaitStates(5);
  }

  private static boolean isBeforeGfx8(Encounter pair) {
    return !Chips.GCN_FROM_GFX8.includes(pair.target);
  }

  private static boolean isImplicitExec(Encounter pair) {
    return pair.register == PhysicalRegister.EXEC && pair.second.operand(pair.operand).isImplicit();
  }

  /** An image store does so only with a short descriptor, whose bit means A16 on gfx9. */
  static boolean readsDataLate(MachineInstruction store) {
    boolean hasLongDescriptor =
        store.has(Trait.MIMG)
            && (store.immediateOr(OperandName.R128, 0) == 0
                || Chips.GFX9.includes(store.function().target()));
    return isWide(store) && !hasScalarOffset(store) && !hasLongDescriptor;
  }

  private static boolean isWide(MachineInstruction store) {
    Operand data = store.operand(OperandName.VDATA);
    PhysicalRegister register = data == null ? null : data.physical();
    return register != null && register.bits() > 64;
  }

  private static boolean hasScalarOffset(MachineInstruction store) {
    Operand offset = store.operand(OperandName.SOFFSET);
    return offset != null && offset.isRegister();
  }

  private static boolean nameSameHardwareRegister(Encounter pair) {
    return HardwareField.register(pair.first) == HardwareField.register(pair.second);
  }

  private static boolean isMessageOrGds(MachineInstruction instruction) {
    return !instruction.has(Trait.DS) || MemoryAccess.isGds(instruction);
  }
}
