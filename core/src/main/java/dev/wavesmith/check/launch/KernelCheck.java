package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Reach;
import dev.wavesmith.lift.RegisterUse;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.mc.Function;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Holds a kernel's code against what its descriptor declares. */
final class KernelCheck {
  private static final ToLongFunction<MachineInstruction> ALLOCATES_VGPRS =
      KernelCheck::allocatesVgprs;
  private static final ToLongFunction<MachineInstruction> TOUCHES_VCC = KernelCheck::touchesVcc;

  private final Program program;
  private final Lifted lifted;
  private final Kernel kernel;
  private final KernelDescriptor descriptor;
  private final Target target;
  private final Declarations declarations;
  private final List<Finding> findings = new ArrayList<>();

  KernelCheck(Lifted lifted, Kernel kernel) {
    this.lifted = lifted;
    this.kernel = kernel;
    program = lifted.program();
    descriptor = kernel.descriptor();
    target = lifted.routine().target();
    declarations = new Declarations(program, kernel);
  }

  List<Finding> run() {
    checkAlignment();
    Map<RegisterFile, RegisterUse> uses = RegisterUse.of(lifted);
    // Such a kernel asks for its VGPRs as it runs.
    if (Reach.peak(lifted, ALLOCATES_VGPRS).value() == 0) {
      checkVectorRegisters(
          Objects.requireNonNull(uses.get(RegisterFile.VGPR)),
          Objects.requireNonNull(uses.get(RegisterFile.AGPR)));
    }
    checkScalarRegisters(Objects.requireNonNull(uses.get(RegisterFile.SGPR)));
    checkWaveSize();
    if (kernel.metadata() != null) {
      checkMetadataCounts(MetadataMap.ofKernel(program, kernel.metadata()), uses);
    }
    return findings;
  }

  /** The GPU goes by the descriptor, but HIP reckons from these how many workgroups fit at once. */
  private void checkMetadataCounts(MetadataMap entry, Map<RegisterFile, RegisterUse> uses) {
    RegisterUse vgprs = Objects.requireNonNull(uses.get(RegisterFile.VGPR));
    RegisterUse agprs = Objects.requireNonNull(uses.get(RegisterFile.AGPR));
    RegisterUse sgprs = Objects.requireNonNull(uses.get(RegisterFile.SGPR));
    long all = Function.TOTAL_VGPRS.apply(target, agprs.count(), vgprs.count());
    checkMetadataCount(entry, ".vgpr_count", all, all > vgprs.count() ? agprs : vgprs);
    checkMetadataCount(entry, ".agpr_count", agprs.count(), agprs);
    checkMetadataCount(entry, ".sgpr_count", sgprs.count(), sgprs);
  }

  private void checkMetadataCount(MetadataMap entry, String key, long needed, RegisterUse use) {
    long given = entry.node().number(key, needed);
    if (given < needed) {
      findings.add(
          LaunchRule.METADATA_COUNT
              .at(
                  entry.place(key),
                  "the metadata has %s %d, but %s uses %d, so HIP may overrate its occupancy"
                      .formatted(key, given, kernel.name(), needed))
              .withAdvice("set it to at least " + needed)
              .withRelated(use.place(), "the highest register is used here"));
    }
  }

  private void checkAlignment() {
    ElfSection section = lifted.routine().code().section();
    long past = (section.address() + lifted.routine().entry()) % KernelDescriptor.ENTRY_ALIGNMENT;
    MachineInstruction start = first(at -> lifted.offset(at) == lifted.routine().entry());
    Place place = start == null ? null : lifted.place(start);
    Finding finding =
        LaunchRule.KERNEL_ENTRY
            .at(
                place != null ? place : declarations.descriptor(),
                "the kernel " + kernel.name() + " is not aligned to 256 bytes")
            .withAdvice("put .p2align 8 before its label");
    if (past != 0) {
      findings.add(finding);
    } else if (program.file().isRelocatable()
        && section.alignment() < KernelDescriptor.ENTRY_ALIGNMENT) {
      findings.add(finding.milder(Severity.WARNING, "the linker may place it anywhere"));
    }
  }

  private void checkVectorRegisters(RegisterUse vgprs, RegisterUse agprs) {
    long spare = Demands.sharedVgprs(descriptor);
    if (!Field.ACCUM_OFFSET.existsOn(target)) {
      boolean moreAgprs = agprs.count() > vgprs.count();
      RegisterUse most = moreAgprs ? agprs : vgprs;
      checkCount(most, moreAgprs ? "AGPRs" : "VGPRs", Field.NEXT_FREE_VGPR, most.count() - spare);
      return;
    }
    // The AGPRs follow the VGPRs in one file.
    long offset = descriptor.value(Field.ACCUM_OFFSET);
    long needed = Math.max(offset, Sizes.alignUp(vgprs.count(), 4));
    boolean fits =
        agprs.count() > 0
            ? checkCount(
                agprs,
                "AGPRs after " + needed + " VGPRs",
                Field.NEXT_FREE_VGPR,
                needed + agprs.count())
            : checkCount(vgprs, "VGPRs", Field.NEXT_FREE_VGPR, vgprs.count());
    if (vgprs.count() > offset) {
      Finding finding =
          tooMany(vgprs, "VGPRs, but the AGPRs start at " + offset, Field.ACCUM_OFFSET, needed);
      findings.add(
          agprs.count() > 0 || !fits
              ? finding
              : finding.milder(Severity.WARNING, "no AGPR is used, so none is overwritten"));
    }
  }

  private void checkScalarRegisters(RegisterUse sgprs) {
    if (target.has(Feature.FIXED_SGPR_ALLOCATION)) {
      return;
    }
    long allocated =
        Sizes.alignUp(descriptor.value(Field.NEXT_FREE_SGPR), target.gpu().sgprGranule());
    boolean fits = checkCount(sgprs, "SGPRs", Field.NEXT_FREE_SGPR, sgprs.count());
    // VCC is the last pair of the allocation.
    if (fits && sgprs.count() + 2 > allocated && Reach.peak(lifted, TOUCHES_VCC).value() > 0) {
      findings.add(
          tooMany(
                  sgprs,
                  "SGPRs and vcc, but the descriptor gives " + allocated + " in all",
                  Field.NEXT_FREE_SGPR,
                  sgprs.count())
              .withAdvice(
                  "set .amdhsa_next_free_sgpr to "
                      + sgprs.count()
                      + ", and .amdhsa_reserve_vcc to 1"));
    }
  }

  private static long allocatesVgprs(MachineInstruction instruction) {
    return instruction.is(Op.S_ALLOC_VGPR) ? 1 : 0;
  }

  private static long touchesVcc(MachineInstruction at) {
    return at.reads(PhysicalRegister.VCC) || at.writes(PhysicalRegister.VCC) ? 1 : 0;
  }

  /** Reports if a field is below {@code needed}, and says whether the wave has the registers. */
  private boolean checkCount(RegisterUse use, String what, Field field, long needed) {
    long allocated = descriptor.value(field);
    long declared = declarations.value(field);
    if (needed > declared) {
      Finding finding =
          tooMany(use, what + ", but the descriptor declares " + declared, field, needed);
      findings.add(
          needed > allocated
              ? finding
              : finding.milder(
                  Severity.WARNING, "it works because that is rounded up to " + allocated));
    }
    return needed <= allocated;
  }

  private Finding tooMany(RegisterUse use, String what, Field field, long needed) {
    Place place = Objects.requireNonNull(use.place());
    return LaunchRule.REGISTER_COUNT
        .at(place, "the code uses " + use.count() + " " + what)
        .withAdvice("set " + field.directive() + " to " + needed)
        .withRelated(declarations.field(field), "declared here");
  }

  /** The encodings are those of either size, so only a source says for sure what it meant. */
  private void checkWaveSize() {
    boolean wasAssembledForOther =
        program.provenance() != null && program.target().waveSize() != target.waveSize();
    MachineInstruction witness =
        wasAssembledForOther
            ? first(KernelCheck::namesLaneMask)
            : target.isWave32() ? null : first(KernelCheck::savesHalfOfExec);
    if (witness == null) {
      return;
    }
    int meant = target.isWave32() ? 64 : 32;
    Finding finding =
        LaunchRule.WAVE_SIZE
            .at(
                Objects.requireNonNull(lifted.place(witness)),
                "this is written for waves of "
                    + meant
                    + ", but the descriptor declares "
                    + target.waveSize())
            .withAdvice(
                "set .amdhsa_wavefront_size32 to "
                    + (meant == 32 ? 1 : 0)
                    + ", or write the lane masks for waves of "
                    + target.waveSize())
            .withRelated(declarations.field(Field.WAVEFRONT_SIZE32), "declared here");
    findings.add(
        wasAssembledForOther
            ? finding
            : finding.milder(Severity.WARNING, "it leaves the upper lanes as they are"));
  }

  private static boolean savesHalfOfExec(MachineInstruction instruction) {
    return instruction.has(Trait.SALU)
        && instruction.opcode().operation().endsWith("_SAVEEXEC_B32");
  }

  private static boolean namesLaneMask(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    return opcode.operation().contains("_SAVEEXEC_")
        || (instruction.has(Trait.VALU)
            && (opcode.indexOf(OperandName.SDST) >= 0
                || opcode.operation().startsWith("V_CNDMASK")
                || opcode.implicitDefs().contains(PhysicalRegister.VCC)));
  }

  private @Nullable MachineInstruction first(Predicate<MachineInstruction> test) {
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        if (lifted.offset(at) >= 0 && !lifted.isGuessed(at) && test.test(at)) {
          return at;
        }
      }
    }
    return null;
  }
}
