package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/** From gfx10 on, the instructions that control the wave and that need space round them. */
public final class ControlHazards {
  private static final int DEALLOCATE_VGPRS = 3;
  private static final int FOR_EVER = 0x8000;

  static final List<Hazard> ALL =
      List.of(
          named(
                  "setreg-twice",
                  "s_setreg needs 1 wait state after an s_setreg of the same hardware register. The"
                      + " manuals also say that no s_nop is ever needed.")
              .on(Chips.GFX10)
              .standing(Standing.REPORTED)
              .from(
                  Reference.manual("RDNA1", "section 5.8"),
                  Reference.manual("RDNA2", "section 5.8"))
              .first(Kind.SET_REGISTER, NONE)
              .then(Kind.SET_REGISTER, NONE)
              .when(
                  pair -> HardwareField.register(pair.first) == HardwareField.register(pair.second))
              .needsWaitStates(1),
          named(
                  "scalar-invalidate-alone",
                  "An invalidation of the scalar cache needs 1 wait state between itself and any"
                      + " other scalar memory instruction.")
              .on(Chips.FROM_GFX10)
              .standing(Standing.MISSED_BY_LLVM)
              .from(
                  Reference.manual("RDNA1", "section 7.4"),
                  Reference.manual("RDNA3", "section 8.3"))
              .first(Kind.SMEM, NONE)
              .then(Kind.SMEM, NONE)
              .when(
                  pair ->
                      Kind.SCALAR_INVALIDATE.has(pair.first)
                          || Kind.SCALAR_INVALIDATE.has(pair.second))
              .needsWaitStates(1),
          named(
                  "state-before-getreg",
                  "s_getreg of STATE_PRIV needs 1 wait state after s_sethalt or s_setprio, and that"
                      + " of STATUS after s_sethalt.")
              .on(Chips.FROM_GFX12)
              .standing(Standing.MISSED_BY_LLVM)
              .from(Reference.manual("RDNA4", "section 5.7.2"), RdnaSources.CDNA5_DEPENDENCES)
              .first(Kind.SET_HALT_OR_PRIORITY, NONE)
              .then(Kind.GET_REGISTER, NONE)
              .when(ControlHazards::readsChangedState)
              .needsWaitStates(1),
          named(
                  "wave-sync-before-end",
                  "A GWS instruction or ds_ordered_count needs its wait and 1 more wait state"
                      + " before s_endpgm.")
              .on(Chips.GFX11)
              .standing(Standing.MISSED_BY_LLVM)
              .from(Reference.manual("RDNA3", "section 13.4.1"))
              .first(Kind.WAVE_SYNC, NONE)
              .then(Kind.END_PROGRAM, NONE)
              .needsWaitStates(2),
          GuardHazard.alone(
              new Hazard.Heading(
                  "nop-before-dealloc",
                  Chips.RDNA3_AND_4,
                  Standing.MISSED_BY_LLVM,
                  List.of(Reference.MESA_ACO, Reference.LLVM_22),
                  "The message MSG_DEALLOC_VGPRS needs an s_nop just before it. LLVM pads only the"
                      + " messages that it adds itself."),
              Kind.SEND_MESSAGE,
              ControlHazards::isBareDeallocation,
              StatementCure.NOP_BEFORE),
          GuardHazard.alone(
              new Hazard.Heading(
                  "inst-prefetch-hang",
                  Chips.PREFETCH_BUG,
                  Standing.REPORTED,
                  List.of(Reference.MESA_ACO),
                  "s_inst_prefetch can hang the GPU."),
              Kind.INSTRUCTION_PREFETCH,
              prefetch -> true,
              StatementCure.NOP_INSTEAD),
          GuardHazard.alone(
              new Hazard.Heading(
                  "endless-monitor-sleep",
                  Chips.ENDLESS_SLEEP_BUG,
                  Standing.MISSED_BY_LLVM,
                  List.of(Reference.llvmPullRequest(220366)),
                  "s_monitor_sleep must not ask to sleep for ever."),
              Kind.MONITOR_SLEEP,
              sleep -> (sleep.operand(0).immediate() & FOR_EVER) != 0,
              StatementCure.BOUNDED_SLEEP));

  private ControlHazards() {}

  /** Whether this is the message {@code MSG_DEALLOC_VGPRS} of gfx11 and later. */
  static boolean deallocatesVgprs(MachineInstruction instruction) {
    return instruction.is(Op.S_SENDMSG) && instruction.operand(0).immediate() == DEALLOCATE_VGPRS;
  }

  private static boolean readsChangedState(Encounter pair) {
    int register = HardwareField.register(pair.second);
    return register == HardwareRegister.PRIVILEGED_STATE
        || (register == HardwareRegister.STATUS && pair.first.is(Op.S_SETHALT));
  }

  private static boolean isBareDeallocation(MachineInstruction message) {
    MachineInstruction before = GuardHazard.before(message);
    return deallocatesVgprs(message) && (before == null || !before.is(Op.S_NOP));
  }
}
