package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hazards of gfx1250's special registers and of its asynchronous instructions. */
final class Gfx1250Hazards {
  private static final int XNACK_STATE = 33;
  private static final int XNACK_MASK = 34;
  private static final int SCRATCH_BASE_ALIAS = 102;
  private static final DependencyWait SGPR_WRITES =
      DependencyWait.SA_SDST.and(DependencyWait.VA_SDST);

  static final List<Hazard> ALL =
      List.of(
          new GuardHazard(
              new Hazard.Heading(
                  "getreg-of-status",
                  Chips.GFX1250,
                  Standing.NEEDED,
                  List.of(RdnaSources.CDNA5_DEPENDENCES, Reference.LLVM_22),
                  "s_getreg of the status or exception registers needs a wait for all ALU counters"
                      + " before it."),
              Kind.GET_REGISTER,
              Gfx1250Hazards::readsStatus,
              Gfx1250Hazards::followsWaitForAlus,
              DependencyWait.EVERYTHING,
              1),
          new GuardHazard(
              heading(
                  "async-barrier-arrive",
                  "ds_atomic_async_barrier_arrive_b64 needs a wait for vm_vsrc on either side."),
              Kind.VMEM_OR_DS,
              atomic -> atomic.is(Op.DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64),
              atomic ->
                  DependencyWait.VM_VSRC.isDoneBy(GuardHazard.before(atomic))
                      && DependencyWait.VM_VSRC.isDoneBy(atomic.next()),
              new WaitOnBothSides(),
              1),
          scratchBase(
              "lo", 0, Register.SRC_FLAT_SCRATCH_BASE_LO, HardwareRegister.SCRATCH_BASE_LOW),
          scratchBase(
              "hi", 1, Register.SRC_FLAT_SCRATCH_BASE_HI, HardwareRegister.SCRATCH_BASE_HIGH),
          GuardHazard.alone(
              fromManual(
                  "getreg-of-scratch-base",
                  "s_getreg of the scratch base needs a wait for all ALU counters before it."),
              Kind.GET_REGISTER,
              read -> readsScratchBase(read) && !followsWaitForAlus(read),
              DependencyWait.EVERYTHING),
          GuardHazard.alone(
              fromManual(
                  "xnack-registers",
                  "s_getreg or s_setreg of the XNACK state or mask needs s_wait_idle before it."),
              Kind.SET_OR_GET_REGISTER,
              access -> isAboutXnack(access) && !followsWaitUntilIdle(access),
              StatementCure.WAIT_UNTIL_IDLE),
          new GuardHazard(
              heading("setreg-of-mode", "s_setreg of bit 0 of MODE needs two v_nop before it."),
              Kind.SET_REGISTER,
              write -> HardwareField.packed(write) == HardwareRegister.MODE,
              Gfx1250Hazards::followsTwoNops,
              PlainCure.VECTOR_NOPS,
              2),
          named(
                  "valu-before-setreg-of-mode",
                  "s_setreg of any other part of MODE needs two v_nop after the last VALU.")
              .on(Chips.GFX1250)
              .standing(Standing.REPORTED)
              .from(Reference.pullRequest("ROCm/rocm-systems", 10208))
              .first(Kind.VALU, NONE)
              .then(Kind.SET_REGISTER, NONE)
              .that(
                  write ->
                      HardwareField.isWriteOfMode(write)
                          && HardwareField.packed(write) != HardwareRegister.MODE)
              .when(pair -> !isNop(pair.first))
              .safeAfter(2, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          new LostBanksHazard(),
          named(
                  "setreg-before-set-banks",
                  "s_set_vgpr_msb needs 1 wait state after an s_setreg of MODE, or it is lost.")
              .on(Chips.GFX1250)
              .standing(Standing.MISSED_BY_LLVM)
              .from(RdnaSources.CDNA5_DEPENDENCES, Reference.llvmPullRequest(184904))
              .first(Kind.SET_REGISTER, NONE)
              .then(Kind.SET_BANKS, NONE)
              .when(pair -> HardwareField.isWriteOfMode(pair.first))
              .needsWaitStates(1),
          new TensorQueueHazard());

  private Gfx1250Hazards() {}

  private static Hazard.Heading heading(String name, String description) {
    return new Hazard.Heading(
        name, Chips.GFX1250, Standing.NEEDED, List.of(Reference.LLVM_22), description);
  }

  private static Hazard.Heading fromManual(String name, String description) {
    return new Hazard.Heading(
        name,
        Chips.GFX1250,
        Standing.MISSED_BY_LLVM,
        List.of(RdnaSources.CDNA5_DEPENDENCES),
        description);
  }

  private static Hazard scratchBase(String half, int dword, int packedSource, int hardwareId) {
    int index = SCRATCH_BASE_ALIAS + dword;
    PhysicalRegister alias =
        Objects.requireNonNull(PhysicalRegister.of(RegisterFile.SGPR, index, 1));
    PhysicalRegister source = Objects.requireNonNull(PhysicalRegister.ofPacked(packedSource));
    return named(
            "scratch-base-" + half + "-forwarding",
            "A read of this half of the scratch base may get a recent write of s"
                + index
                + " instead. It needs 10 other scalar writes or a wait for sa_sdst and va_sdst.")
        .on(Chips.GFX1250)
        .from(Reference.LLVM_22)
        .first(Kind.ANY, WRITES)
        .then(Kind.ANY, Operands.implied(alias))
        .that(
            read ->
                read.reads(source)
                    || (Kind.GET_REGISTER.has(read) && HardwareField.register(read) == hardwareId))
        .safeAfter(10, Clock.SCALAR_WRITES)
        .endedBy(SGPR_WRITES::isDoneBy)
        .fixWith(SGPR_WRITES);
  }

  private static boolean readsStatus(MachineInstruction read) {
    int register = HardwareField.register(read);
    return register == HardwareRegister.STATUS
        || register == HardwareRegister.PRIVILEGED_STATE
        || register == HardwareRegister.PRIVILEGED_EXCEPTIONS
        || register == HardwareRegister.USER_EXCEPTIONS;
  }

  private static boolean readsScratchBase(MachineInstruction read) {
    int register = HardwareField.register(read);
    return register == HardwareRegister.SCRATCH_BASE_LOW
        || register == HardwareRegister.SCRATCH_BASE_HIGH;
  }

  private static boolean isAboutXnack(MachineInstruction access) {
    int register = HardwareField.register(access);
    return register == XNACK_STATE || register == XNACK_MASK;
  }

  private static boolean followsWaitForAlus(MachineInstruction read) {
    return DependencyWait.EVERYTHING.isDoneBy(GuardHazard.before(read))
        || followsWaitUntilIdle(read);
  }

  /** Other accesses to hardware registers may stand between, since they leave the wave idle. */
  private static boolean followsWaitUntilIdle(MachineInstruction access) {
    MachineInstruction before = GuardHazard.before(access);
    while (before != null && Kind.SET_OR_GET_REGISTER.has(before)) {
      before = GuardHazard.before(before);
    }
    return before != null && before.is(Op.S_WAIT_IDLE);
  }

  private static boolean followsTwoNops(MachineInstruction instruction) {
    MachineInstruction before = GuardHazard.before(instruction);
    return isNop(before) && before != null && isNop(GuardHazard.before(before));
  }

  private static boolean isNop(@Nullable MachineInstruction instruction) {
    return instruction != null && Kind.VECTOR_NOP.has(instruction);
  }

  private static final class WaitOnBothSides implements Cure {
    @Override
    public String advice(Finding finding) {
      return "put " + DependencyWait.VM_VSRC.text(finding.target()) + " before and after it";
    }

    @Override
    public List<Edit> edits(Finding finding) {
      String wait = DependencyWait.VM_VSRC.text(finding.target());
      return List.of(new Edit.Before(wait), new Edit.After(wait));
    }

    @Override
    public void apply(Finding finding) {
      DependencyWait.VM_VSRC.insertBefore(finding.second());
      DependencyWait.VM_VSRC.insertAfter(finding.second());
    }
  }
}
