package dev.wavesmith.codegen.late.memory;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.Bundles;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.source.InputError;

/**
 * Carries out the memory model. An access gets the cache policy of its scope, a release goes before
 * it and an acquire after it, and a fence is replaced by the two. The waits are soft, so the wait
 * pass drops those that nothing needs.
 */
public final class LegalizeMemory implements FunctionPass {
  public static final PassFlag<Boolean> SKIP_INVALIDATIONS =
      PassFlag.ofSwitch(
          "amdgcn-skip-cache-invalidations",
          false,
          "leave out the cache invalidations of an acquire");

  public static final PassInfo INFO =
      PassInfo.of("si-memory-legalizer", LegalizeMemory::new).withFlags(SKIP_INVALIDATIONS);

  @Override
  public void run(MachineFunction function, PassContext context) {
    Expansion expansion =
        new Expansion(
            function.target(), !context.get(SKIP_INVALIDATIONS), context.mendsLatePasses());
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        if (instruction.is(Op.BUNDLE) && MemoryAccess.mayLoadOrStore(instruction)) {
          Bundles.dissolve(instruction);
          continue;
        }
        try {
          if (instruction.is(Op.ATOMIC_FENCE)) {
            expansion.expandFence(instruction, context.diagnostics());
          } else if (followsMemoryModel(instruction)) {
            expansion.expandAccess(instruction);
          }
        } catch (InputError unsupported) {
          context.diagnostics().add(unsupported.diagnostic());
        }
      }
    }
  }

  /** Whether a fence has a wider scope than its own wave. */
  public static boolean reachesOtherWaves(MachineInstruction fence) {
    String name =
        Scope.nameWithNumber(fence.operand(1).immediate(), fence.function().module().ir());
    Scope scope = name == null ? null : Scope.named(name);
    return scope == null || scope.isAtLeast(Scope.WORKGROUP);
  }

  private static boolean followsMemoryModel(MachineInstruction instruction) {
    return (instruction.has(Trait.LOAD) || instruction.has(Trait.STORE))
        && !instruction.has(Trait.NEVER_ATOMIC)
        && !instruction.has(Trait.GENERIC)
        && !instruction.isBundledWithPrevious();
  }
}
