package dev.wavesmith.codegen;

import dev.wavesmith.codegen.late.FixHazards;
import dev.wavesmith.codegen.late.FormHardClauses;
import dev.wavesmith.codegen.late.LowerLateBranches;
import dev.wavesmith.codegen.late.SetRoundingMode;
import dev.wavesmith.codegen.late.SetVgprBanks;
import dev.wavesmith.codegen.late.WaitForSgprWrites;
import dev.wavesmith.codegen.late.delay.InsertAluDelays;
import dev.wavesmith.codegen.late.layout.PlaceBlocks;
import dev.wavesmith.codegen.late.layout.RelaxBranches;
import dev.wavesmith.codegen.late.memory.LegalizeMemory;
import dev.wavesmith.codegen.late.peephole.PreEmitPeephole;
import dev.wavesmith.codegen.late.schedule.BundleClauses;
import dev.wavesmith.codegen.late.schedule.CreateDualIssue;
import dev.wavesmith.codegen.late.schedule.SchedulePostRa;
import dev.wavesmith.codegen.late.waits.InsertWaits;
import dev.wavesmith.codegen.legalize.Legalize;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.codegen.select.UseScalarAddresses;
import java.util.ArrayList;
import java.util.List;

/** Every pass, in the order of the pipeline. */
public final class PassList {
  static final List<PassInfo> ORDER =
      List.of(
          PassInfo.lacking("irtranslator"),
          Legalize.INFO,
          PassInfo.lacking("regbankselect"),
          PassInfo.lacking("instruction-select"),
          UseScalarAddresses.INFO,
          PassInfo.lacking("finalize-isel"),
          PassInfo.lacking("virtregrewriter"),
          PassInfo.lacking("prologepilog"),
          PassInfo.lacking("postrapseudos"),
          PassInfo.lacking("si-shrink-instructions"),
          BundleClauses.INFO, // bundles keep clauses together through scheduling
          SchedulePostRa.INFO,
          PlaceBlocks.INFO,
          CreateDualIssue.INFO,
          LegalizeMemory.INFO,
          InsertWaits.INFO, // counts depend on the final order of memory operations
          SetRoundingMode.INFO,
          FormHardClauses.INFO, // a wait ends a clause, so waits come first
          LowerLateBranches.INFO,
          PreEmitPeephole.INFO,
          FixHazards.INFO, // distances are known only once nothing else moves
          WaitForSgprWrites.INFO,
          SetVgprBanks.INFO,
          InsertAluDelays.INFO,
          RelaxBranches.INFO); // sizes are known only once nothing else is inserted

  /** The stages of writing code, which follow the last pass. */
  static final List<String> EMISSION = List.of("amdgpu-resource-usage", "amdgpu-asm-printer");

  private PassList() {}

  /** The place of a pass in {@link #ORDER}; negative if it has none. */
  static int indexOf(String name) {
    for (int i = 0; i < ORDER.size(); i++) {
      if (ORDER.get(i).name().equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** The flags of all passes, and those of the driver. */
  public static List<PassFlag<?>> flags() {
    List<PassFlag<?>> flags = new ArrayList<>();
    for (PassInfo pass : ORDER) {
      flags.addAll(pass.flags());
    }
    flags.add(PassFlag.CODE_OBJECT_VERSION);
    flags.add(DebugPadding.ENABLE);
    return flags;
  }

  /** The names of the passes that can run. */
  public static List<String> available() {
    List<String> names = new ArrayList<>();
    for (PassInfo pass : ORDER) {
      if (pass.isAvailable()) {
        names.add(pass.name());
      }
    }
    return names;
  }
}
