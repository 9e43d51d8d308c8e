package dev.wavesmith.driver;

import dev.wavesmith.passes.Pass;
import dev.wavesmith.passes.PassFlag;
import dev.wavesmith.passes.late.FixHazards;
import dev.wavesmith.passes.late.FormHardClauses;
import dev.wavesmith.passes.late.LowerLateBranches;
import dev.wavesmith.passes.late.SetRoundingMode;
import dev.wavesmith.passes.late.SetVgprBanks;
import dev.wavesmith.passes.late.WaitForSgprWrites;
import dev.wavesmith.passes.late.delay.InsertAluDelays;
import dev.wavesmith.passes.late.layout.PlaceBlocks;
import dev.wavesmith.passes.late.layout.RelaxBranches;
import dev.wavesmith.passes.late.memory.LegalizeMemory;
import dev.wavesmith.passes.late.peephole.PreEmitPeephole;
import dev.wavesmith.passes.late.schedule.BundleClauses;
import dev.wavesmith.passes.late.schedule.CreateDualIssue;
import dev.wavesmith.passes.late.schedule.SchedulePostRa;
import dev.wavesmith.passes.late.waits.InsertWaits;
import dev.wavesmith.passes.legalize.Legalize;
import dev.wavesmith.passes.legalize.build.Workspace;
import dev.wavesmith.passes.legalize.intrinsic.Images;
import dev.wavesmith.passes.legalize.memory.MemoryTypes;
import dev.wavesmith.passes.ssa.UseScalarAddresses;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every pass under its LLVM name, and the order of the pipeline. */
public final class PassList {
  /**
   * The pipeline. It also names passes that Wavesmith lacks: a run may start after one or stop
   * before one, but not cross it.
   */
  static final List<String> ORDER =
      List.of(
          "irtranslator",
          "legalizer",
          "regbankselect",
          "instruction-select",
          "si-fixup-vector-isel", // needs selected code in SSA form
          "finalize-isel",
          "virtregrewriter",
          "prologepilog",
          "postrapseudos",
          "si-shrink-instructions",
          "si-post-ra-bundler", // bundles keep clauses together through scheduling
          "postmisched",
          "block-placement",
          "gcn-create-vopd",
          "si-memory-legalizer",
          "si-insert-waitcnts", // counts depend on the final order of memory operations
          "si-mode-register",
          "si-insert-hard-clauses", // a wait ends a clause, so waits come first
          "si-late-branch-lowering",
          "si-pre-emit-peephole",
          "post-RA-hazard-rec", // distances are known only once nothing else moves
          "amdgpu-wait-sgpr-hazards",
          "amdgpu-lower-vgpr-encoding",
          "amdgpu-insert-delay-alu",
          "branch-relaxation"); // sizes are known only once nothing else is inserted

  /** The stages of writing code, which follow the last pass. */
  static final List<String> EMISSION = List.of("amdgpu-resource-usage", "amdgpu-asm-printer");

  /** Hazard distances hold with or without a timing model; the scheduler needs one. */
  static final PassFlag TIMING_MODEL =
      new PassFlag("schedmodel", "true", "Schedule by the GPU's timing model");

  private PassList() {}

  /** A new instance of a pass, or null if Wavesmith lacks it. Only what runs is loaded. */
  static @Nullable Pass create(String name) {
    return switch (name) {
      case "legalizer" -> new Legalize();
      case "si-fixup-vector-isel" -> new UseScalarAddresses();
      case "si-post-ra-bundler" -> new BundleClauses();
      case "postmisched" -> new SchedulePostRa();
      case "gcn-create-vopd" -> new CreateDualIssue();
      case "si-memory-legalizer" -> new LegalizeMemory();
      case "si-insert-waitcnts" -> new InsertWaits();
      case "si-mode-register" -> new SetRoundingMode();
      case "si-insert-hard-clauses" -> new FormHardClauses();
      case "si-late-branch-lowering" -> new LowerLateBranches();
      case "si-pre-emit-peephole" -> new PreEmitPeephole();
      case "post-RA-hazard-rec" -> new FixHazards();
      case "amdgpu-wait-sgpr-hazards" -> new WaitForSgprWrites();
      case "block-placement" -> new PlaceBlocks();
      case "amdgpu-lower-vgpr-encoding" -> new SetVgprBanks();
      case "amdgpu-insert-delay-alu" -> new InsertAluDelays();
      case "branch-relaxation" -> new RelaxBranches();
      default -> null;
    };
  }

  /** The flags of all passes. */
  public static List<PassFlag> flags() {
    return List.of(
        Legalize.ABORT,
        Legalize.REMARKS,
        Workspace.INSERTS_ARE_ARTIFACTS,
        Workspace.REUSE,
        MemoryTypes.ANY_WIDE_TYPE,
        PassFlag.CODE_OBJECT_VERSION,
        Images.SEPARATE_ADDRESSES,
        UseScalarAddresses.ENABLE,
        SchedulePostRa.ENABLE,
        SchedulePostRa.CLUSTER,
        SchedulePostRa.DIRECTION,
        SchedulePostRa.SIGNAL_LATENCY,
        CreateDualIssue.ENABLE,
        LegalizeMemory.SKIP_INVALIDATIONS,
        InsertWaits.FORCE_ZERO,
        InsertWaits.FORCE_ZERO_LOADS,
        InsertWaits.EXPERT_MODE,
        FormHardClauses.LENGTH_LIMIT,
        FixHazards.MFMA_PADDING,
        FixHazards.PADDING,
        RelaxBranches.BRANCH_BITS,
        TIMING_MODEL,
        DebugPadding.ENABLE,
        WaitForSgprWrites.ENABLE,
        WaitForSgprWrites.CULL_AT_BOUNDARIES,
        WaitForSgprWrites.CULL_AT_WAITS,
        WaitForSgprWrites.CULL_THRESHOLD);
  }

  /** The names of the passes that can run, in the pipeline's order. */
  public static List<String> available() {
    List<String> names = new ArrayList<>();
    for (String name : ORDER) {
      if (create(name) != null) {
        names.add(name);
      }
    }
    return names;
  }
}
