package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.symbolic.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The hazards of gfx1250's matrix unit, which runs beside the VALU, and of its special registers.
 */
final class Gfx1250Hazards {
  private static final int LONGEST_SHADOW = 8;
  private static final int SCRATCH_BASE_ALIAS = 102;
  private static final DependencyWait SGPR_WRITES =
      DependencyWait.SA_SDST.and(DependencyWait.VA_SDST);

  static final List<Hazard> ALL =
      List.of(
          named(
                  "wmma-result-before-wmma",
                  "A WMMA needs 3 to 9 VALUs after a WMMA whose result it takes as a factor or an"
                      + " index.")
              .on(Chips.GFX1250)
              .from(Reference.LLVM_22)
              .first(Kind.BACKGROUND_WMMA, RESULTS)
              .then(Kind.BACKGROUND_WMMA, Operands.FACTORS)
              .safeAfter(pair -> shadow(pair) + 1, LONGEST_SHADOW + 1, Clock.VALU_INSTRUCTIONS)
              .lookingPastMatches()
              .stallsScheduler(true)
              .fixWith(PlainCure.VECTOR_NOPS),
          named(
                  "wmma-result-read",
                  "The 2 to 8 VALUs that run beside a WMMA must not read its result.")
              .on(Chips.GFX1250)
              .from(Reference.LLVM_22)
              .first(Kind.BACKGROUND_WMMA, RESULTS)
              .then(Kind.COEXECUTING_VALU, SOURCES)
              .safeAfter(Gfx1250Hazards::shadow, LONGEST_SHADOW, Clock.VALU_INSTRUCTIONS)
              .lookingPastMatches()
              .stallsScheduler(true)
              .fixWith(PlainCure.VECTOR_NOPS),
          named(
                  "wmma-operand-overwrite",
                  "The 2 to 8 VALUs that run beside a WMMA must not overwrite its result, its"
                      + " factors or its index.")
              .on(Chips.GFX1250)
              .from(Reference.LLVM_22)
              .first(Kind.BACKGROUND_WMMA, Operands.RESULT_AND_FACTORS)
              .then(Kind.COEXECUTING_VALU, RESULTS)
              .safeAfter(Gfx1250Hazards::shadow, LONGEST_SHADOW, Clock.VALU_INSTRUCTIONS)
              .lookingPastMatches()
              .stallsScheduler(true)
              .fixWith(PlainCure.VECTOR_NOPS),
          new GuardHazard(
              heading(
                  "getreg-of-status",
                  "s_getreg of the status or exception registers needs a wait for all ALU counters"
                      + " before it."),
              Kind.GET_REGISTER,
              Gfx1250Hazards::readsStatus,
              read -> DependencyWait.EVERYTHING.isDoneBy(read.previous()),
              DependencyWait.EVERYTHING,
              1),
          new GuardHazard(
              heading(
                  "async-barrier-arrive",
                  "ds_atomic_async_barrier_arrive_b64 needs a wait for vm_vsrc on either side."),
              Kind.VMEM_OR_DS,
              atomic -> atomic.is(Op.DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64),
              atomic ->
                  DependencyWait.VM_VSRC.isDoneBy(atomic.previous())
                      && DependencyWait.VM_VSRC.isDoneBy(atomic.next()),
              new WaitOnBothSides(),
              1),
          scratchBase(
              "lo", 0, Register.SRC_FLAT_SCRATCH_BASE_LO, HardwareRegister.SCRATCH_BASE_LOW),
          scratchBase(
              "hi", 1, Register.SRC_FLAT_SCRATCH_BASE_HI, HardwareRegister.SCRATCH_BASE_HIGH),
          new GuardHazard(
              heading("setreg-of-mode", "s_setreg of MODE needs two v_nop before it."),
              Kind.SET_REGISTER,
              // LLVM compares the whole operand, and so guards only writes of bit 0 alone.
              write -> HardwareField.packed(write) == HardwareRegister.MODE,
              Gfx1250Hazards::followsTwoNops,
              PlainCure.VECTOR_NOPS,
              2));

  private Gfx1250Hazards() {}

  private static Hazard.Heading heading(String name, String description) {
    return new Hazard.Heading(
        name, Chips.GFX1250, Standing.NEEDED, List.of(Reference.LLVM_22), description);
  }

  /** How many VALUs run beside the WMMA: one for two of its cycles, or for four if it is sparse. */
  private static int shadow(Encounter pair) {
    return MatrixTiming.passes(pair.first, pair.target) / (pair.first.has(Trait.SWMMAC) ? 4 : 2);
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

  private static boolean followsTwoNops(MachineInstruction instruction) {
    MachineInstruction before = instruction.previous();
    return isNop(before) && before != null && isNop(before.previous());
  }

  private static boolean isNop(@Nullable MachineInstruction instruction) {
    return instruction != null && instruction.opcode().operation().equals("V_NOP");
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
