package dev.wavesmith.check;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.hazard.Finding;
import dev.wavesmith.rules.wait.Need;
import dev.wavesmith.rules.wait.WaitRule;
import org.jspecify.annotations.Nullable;

/** The headlines of findings about waits and hazards. */
final class Wording {
  private Wording() {}

  static String of(Need need) {
    Target target = need.instruction().function().target();
    String register = name(need.register());
    String busy = need.counter() == Counter.VALU_RESULT ? "in the VALU" : "loading";
    String problem =
        switch (need.rule()) {
          case READ_IN_FLIGHT -> register + " may still be " + busy;
          case FLAT_MAY_BE_LDS -> register + " may still be loading if the address is in LDS";
          case OVERWRITE_IN_FLIGHT, OVERWRITE_IN_ORDER ->
              register + " is overwritten while it may still be " + busy;
          case OVERWRITE_SOURCE, OVERWRITE_VALU_SOURCE ->
              register + " is overwritten while it may still be read";
          case OVERWRITE_REPLAY_SOURCE -> register + " is overwritten while a replay may read it";
          case READ_BESIDE_PARAMETER_LOAD -> register + " is read beside a parameter load";
          case EXEC_BEFORE_EXPORT -> "exec is overwritten while it may still be read";
          case VCCZ_DURING_SCALAR_LOAD -> "a scalar load in flight may corrupt vccz";
          case SKIPPED_VALU_COUNT ->
              register + " may still be in the VALU if exec was zero in between";
          case PREFETCH_ADDRESS -> "a prefetch may read the wrong address from " + register;
          case LOAD_DURING_INVALIDATE -> "the scalar cache may not be invalidated yet";
          case FREE_DURING_STORE -> "a store to scratch memory may still be in flight";
          case CALLEE_ENTRY -> "the caller may still be loading the arguments";
          case RETURN_IN_FLIGHT -> register + " may still be in flight at the return";
          case RETURN_WHILE_BUSY -> "an operation may still be in flight at the return";
          case ATOMIC_IN_REPLAY -> "a replay of an earlier access would repeat this atomic";
          case TRANSLATION_IN_FLIGHT -> "an address may not be translated yet";
          case WRITE_BACK_DURING_STORE -> "a scalar store may still be in flight";
          case LDS_IN_FLIGHT, LDS_AFTER_DMA, LDS_AFTER_UNSCOPED_DMA ->
              ldsAccess(need.cause()) + " may still be in flight";
          case LDS_READ_AT_BARRIER ->
              "a read of LDS may still be in flight at the barrier, after which LDS is written";
          case LDS_WRITE_AT_BARRIER -> "a write to LDS may still be in flight at the barrier";
          case TRANSFER_AT_BARRIER -> "a later load into LDS may still be in flight at the barrier";
          case BUSY_AT_BARRIER -> "an operation may still be in flight at the barrier";
          case INVALIDATE_DURING_LOAD -> "a load may still fill the cache";
          case GEOMETRY_DONE -> "a memory access may still be in flight";
          case WAVE_SYNC_ALONE, GDS_ALONE -> "this overlaps with a GDS operation";
        };
    return need.rule() == WaitRule.CALLEE_ENTRY
        ? problem
        : problem + ": it needs " + need.counter().text(target) + "(" + need.count() + ")";
  }

  private static String ldsAccess(@Nullable MachineInstruction access) {
    if (access == null || !MemoryAccess.isLdsDma(access)) {
      return "an access to LDS";
    }
    return MemoryAccess.writesLdsByDma(access) ? "a load into LDS" : "a store from LDS";
  }

  static String of(Finding hazard) {
    MachineInstruction first = hazard.first();
    if (first == null) {
      return hazard.hazard().description();
    }
    int missing = hazard.missingWaitStates();
    PhysicalRegister register = hazard.register();
    boolean overwrites =
        register != null && hazard.second().writes(register) && !hazard.second().reads(register);
    String subject =
        register == null
            ? "this comes"
            : name(register) + (overwrites ? " is overwritten" : " is used");
    String distance =
        missing == 0 ? "" : missing == 1 ? " 1 wait state" : " " + missing + " wait states";
    return subject + distance + " too soon";
  }

  /** A register as assembly names it. */
  static String name(@Nullable PhysicalRegister register) {
    if (register == null) {
      return "a register";
    }
    return register.packed() == Register.NONE
        ? register.name()
        : RegisterNames.of(register.packed());
  }
}
