package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Objects;

/**
 * Parameter and direct loads from LDS write their VGPR without asking who still uses it. Their
 * {@code wait_vdst} field says how many VALU instructions may still be running.
 */
public final class LdsDirectHazards {
  /** The {@code wait_vdst} that waits for nothing. */
  private static final int NO_WAIT = 15;

  private static final Operands RESULT = Operands.named(OperandName.VDST);

  static final Hazard AFTER_VALU =
      named(
              "valu-before-lds-direct",
              "A parameter or direct load must not overtake a VALU that uses its VGPR: wait_vdst"
                  + " may be at most the number of VALUs between, and 0 if one is transcendental.")
          .on(Chips.FROM_GFX11)
          .from(RdnaSources.RDNA3_PARAMETER_LOADS, Reference.MESA_ACO, Reference.LLVM_22)
          .first(Kind.VALU, Operands.ALL)
          .then(Kind.LDS_DIRECT, RESULT)
          .marking(valu -> Kind.TRANS.has(valu) ? 1 : 0)
          .endedBy(Kind.DATA_MOVE::has)
          .safeAfter(
              pair -> running(pair.second) + (pair.mark > 0 ? pair.distance : 0),
              NO_WAIT,
              Clock.VALU_INSTRUCTIONS)
          .fixWith(new LowerWait());

  static final Hazard AFTER_TRANS =
      named(
              "trans-before-lds-direct",
              "LLVM sets wait_vdst to 0 after any transcendental, related or not.")
          .on(Chips.FROM_GFX11)
          .from(Reference.LLVM_22)
          .standing(Standing.CAUTIOUS)
          .first(Kind.VALU, Operands.NONE)
          .then(Kind.LDS_DIRECT, Operands.NONE)
          .when(pair -> Kind.TRANS.has(pair.first) || usesResult(pair))
          .marking(valu -> Kind.TRANS.has(valu) ? 1 : 0)
          .endedBy(Kind.DATA_MOVE::has)
          .safeAfter(
              pair -> pair.mark > 0 ? running(pair.second) + pair.distance : 0,
              NO_WAIT,
              Clock.VALU_INSTRUCTIONS)
          .fixWith(new LowerWait());

  static final Hazard AFTER_MEMORY =
      named(
              "vmem-before-lds-direct",
              "A parameter or direct load needs a VALU, an export or a wait for vm_vsrc after a"
                  + " vector memory or LDS instruction that uses its VGPR.")
          .on(Chips.FROM_GFX11)
          .from(RdnaSources.RDNA3_PARAMETER_LOADS, Reference.MESA_ACO, Reference.LLVM_22)
          .first(Kind.VMEM_OR_DS, Operands.ALL)
          .then(Kind.LDS_DIRECT, RESULT)
          .that(load -> !waitsForSources(load))
          .endedBy(
              between ->
                  RdnaHazards.releasesMemorySources(between)
                      || between.has(Trait.EXPORT)
                      || (Kind.LDS_DIRECT.has(between) && waitsForSources(between)))
          .fixWith(new WaitForSources());

  private LdsDirectHazards() {}

  /** Lifts every {@code wait_vdst}, so that a repairing scan sets each to just what it needs. */
  public static void clearWaits(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        if (Kind.LDS_DIRECT.has(instruction)) {
          set(instruction, OperandName.WAIT_VDST, NO_WAIT);
        }
      }
    }
  }

  private static int running(MachineInstruction load) {
    return (int) load.immediateOr(OperandName.WAIT_VDST, 0);
  }

  private static boolean waitsForSources(MachineInstruction load) {
    return load.immediateOr(OperandName.WAIT_VSRC, 1) == 0;
  }

  private static boolean usesResult(Encounter pair) {
    PhysicalRegister result = pair.second.operand(0).physical();
    return result != null && Operands.ALL.overlap(pair.first, result) != null;
  }

  private static void set(MachineInstruction load, OperandName name, int value) {
    Objects.requireNonNull(load.operand(name)).setImmediate(value);
  }

  private static final class LowerWait implements Cure {
    @Override
    public String advice(Finding finding) {
      return "give it " + modifier(finding) + ":" + allowed(finding);
    }

    @Override
    public List<Edit> edits(Finding finding) {
      return List.of(new Edit.Modifier(modifier(finding), allowed(finding)));
    }

    private static String modifier(Finding finding) {
      return finding.target().isAtLeast(Generation.GFX12) ? "wait_va_vdst" : "wait_vdst";
    }

    @Override
    public void apply(Finding finding) {
      set(finding.second(), OperandName.WAIT_VDST, allowed(finding));
    }

    private static int allowed(Finding finding) {
      return running(finding.second()) - finding.missing();
    }
  }

  /** From gfx12 on, the load has a field for this wait. */
  private static final class WaitForSources implements Cure {
    @Override
    public String advice(Finding finding) {
      return hasField(finding) ? "give it wait_vm_vsrc:0" : DependencyWait.VM_VSRC.advice(finding);
    }

    @Override
    public List<Edit> edits(Finding finding) {
      return hasField(finding)
          ? List.of(new Edit.Modifier("wait_vm_vsrc", 0))
          : DependencyWait.VM_VSRC.edits(finding);
    }

    @Override
    public void apply(Finding finding) {
      if (hasField(finding)) {
        set(finding.second(), OperandName.WAIT_VSRC, 0);
      } else {
        DependencyWait.VM_VSRC.apply(finding);
      }
    }

    private static boolean hasField(Finding finding) {
      return finding.second().operand(OperandName.WAIT_VSRC) != null;
    }
  }
}
