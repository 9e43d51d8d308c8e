package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.READS;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.symbolic.HardwareRegister;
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
                      + " that it reads. LLVM counts EXEC too.")
              .on(Chips.GCN_FROM_GFX8)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.VMEM, READS.in(Bank.SCALAR))
              .cautiousWhen(
                  pair ->
                      pair.register == PhysicalRegister.EXEC
                          && pair.second.operand(pair.operand).isImplicit())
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
              .needsWaitStates(5),
          named("vcc-before-div-fmas", "v_div_fmas needs 4 wait states after a VALU write of VCC.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.DIV_FMAS, Operands.implied(PhysicalRegister.VCC))
              .needsWaitStates(4),
          named(
                  "sgpr-before-lane-select",
                  "v_readlane and v_writelane need 4 wait states after a VALU write of the SGPR"
                      + " that selects the lane.")
              .on(Chips.GCN)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.LANE_ACCESS, Operands.named(OperandName.SRC1).in(Bank.SCALAR))
              .needsWaitStates(4),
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
              .when(pair -> isWide(pair.first) && !hasScalarOffset(pair.first))
              .needsWaitStates(pair -> Chips.FROM_CDNA3.includes(pair.target) ? 2 : 1, 2),
          named(
                  "store-data-overwrite-with-soffset",
                  "A buffer store of more than 64 bits with an SGPR offset still needs 1 wait"
                      + " state before a VALU overwrites its data.")
              .on(Chips.FROM_CDNA3)
              .from(Manuals.CDNA3)
              .standing(Standing.MISSED_BY_LLVM)
              .first(Kind.BUFFER_STORE, STORE_DATA)
              .then(Kind.VALU_OR_INLINE_ASSEMBLY, RESULTS.in(Bank.VECTOR))
              .when(pair -> isWide(pair.first) && hasScalarOffset(pair.first))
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
                      + " write of M0.")
              .on(Chips.GCN_FROM_GFX8)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.SALU, WRITES)
              .then(Kind.MESSAGE_OR_DS, M0)
              .that(GcnHazards::isMessageOrGds)
              .needsWaitStates(1),
          named(
                  "m0-before-addressing",
                  "Interpolation, s_movrel, loads into LDS and ds_*_addtid need 1 wait state after"
                      + " a SALU write of M0. The manual leaves buffer loads out.")
              .on(Chips.GFX9)
              .from(Manuals.VEGA, Reference.LLVM_22)
              .first(Kind.SALU, WRITES)
              .then(Kind.M0_ADDRESSED, M0)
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
        .needsWaitStates(5);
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
