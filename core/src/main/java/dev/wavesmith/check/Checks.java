package dev.wavesmith.check;

import dev.wavesmith.asm.Options;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.check.launch.LaunchChecks;
import dev.wavesmith.check.launch.LaunchRule;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs every check over a program. It keeps no state, so one instance can serve many threads.
 *
 * @param listsRedundant whether to list the waits and no-ops that are not needed, too
 * @param curesWarnings whether to go on after a warning as after an error, as if it were cured
 */
public record Checks(boolean listsRedundant, boolean curesWarnings) {
  public static final Checks USUAL = new Checks(false, false);
  public static final Checks MENDING = new Checks(false, true);

  /**
   * What a source came to.
   *
   * @param program null if it does not assemble
   * @param findings what the assembler said, and then what the checks found
   */
  public record Outcome(@Nullable Program program, List<Finding> findings) {}

  /** Assembles a source and checks it. */
  public Outcome of(Source source, Target target, Options options) {
    Diagnostics diagnostics = new Diagnostics();
    Program program = Program.assemble(source, target, options, diagnostics);
    List<Finding> findings = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics.all()) {
      findings.add(Finding.of(diagnostic, source.name()));
    }
    if (program != null) {
      findings.addAll(of(program));
      // The linker would stop at the same fault of the metadata, and name no line.
      Rule ofMetadata = LaunchRule.METADATA_VALUE.rule();
      if (findings.stream().noneMatch(finding -> finding.rule().equals(ofMetadata))) {
        findings.addAll(link(program, options.limits()));
      }
    }
    return new Outcome(program, findings);
  }

  /** What the linker rejects. It is not asked about an object that has nothing to resolve. */
  private static List<Finding> link(Program program, Limits limits) {
    ElfFile file = program.file();
    if (file.sectionOfType(ElfFormat.SHT_RELA) == null
        && file.sectionOfType(ElfFormat.SHT_REL) == null) {
      return List.of();
    }
    Diagnostics diagnostics = new Diagnostics();
    Linker.link(List.of(ObjectFile.read(program.name(), file.data())), limits, diagnostics);
    List<Finding> findings = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics.all()) {
      if (diagnostic.isError()) {
        findings.add(
            ProgramRule.LINK
                .at(Place.of(program.name(), diagnostic.span(), ""), diagnostic.message())
                .withAdvice(diagnostic.hint()));
      }
    }
    return findings;
  }

  /**
   * The findings that no comment suppresses: routine by routine in the order of their addresses,
   * then those of the descriptors. A statement in a macro has one for each expansion at fault.
   */
  public List<Finding> of(Program program) {
    List<Finding> findings = Suppressions.apply(new CodeCheck(this, program).run());
    if (listsRedundant) {
      CountedSpans.dropAdviceIn(findings, program);
      SharedAdvice.keepUnanimous(findings, program);
    }
    findings.addAll(Suppressions.apply(LaunchChecks.of(program)));
    return findings;
  }

  /** The missing waits of a routine that the caller has lifted, and may have changed. */
  public List<Finding> waitsOf(Lifted lifted) {
    return lifted.function().blocks().isEmpty()
        ? List.of()
        : Suppressions.apply(new WaitCheck(lifted, curesWarnings).run());
  }

  /** What the code of a kernel, with all that it reaches, has against its descriptor. */
  List<Finding> ofKernel(Lifted own) {
    Kernel kernel = own.routine().kernel();
    return kernel == null ? List.of() : LaunchChecks.of(own, kernel);
  }

  /** The findings in code that was lifted with all that it reaches. It is left with cures in it. */
  List<Finding> inCode(Lifted lifted, Lifter lifter) {
    List<Finding> findings = new FlowCheck(lifted).run();
    List<Finding> ofTiming = ofTiming(lifted);
    if (lifted.hasUnknownWords() && ofTiming.stream().anyMatch(UnknownWords::mayCure)) {
      Lifted known = lifter.liftBetweenUnknownWords(lifted.group());
      ofTiming = UnknownWords.weigh(ofTiming, ofTiming(known));
    }
    if (lifted.program().isCompiled() && !lifted.links().isEmpty()) {
      ofTiming = CompiledCalls.weigh(ofTiming, this, lifter);
    }
    findings.addAll(ofTiming);
    findings.addAll(new ErrataCheck(lifted).run());
    return findings;
  }

  private List<Finding> ofTiming(Lifted lifted) {
    List<Finding> findings = new ArrayList<>();
    if (!lifted.function().blocks().isEmpty()) {
      findings.addAll(new WaitCheck(lifted, curesWarnings).run());
      findings.addAll(new VcczCheck(lifted).run());
      findings.addAll(new HazardCheck(lifted, curesWarnings).run());
    }
    return findings;
  }
}
