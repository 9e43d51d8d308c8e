package dev.wavesmith.check.finding;

import static dev.wavesmith.source.Severity.ERROR;
import static dev.wavesmith.source.Severity.NOTE;
import static dev.wavesmith.source.Severity.WARNING;

import dev.wavesmith.lift.Place;
import dev.wavesmith.source.Severity;
import java.util.List;
import java.util.Locale;

/** The rules that are about neither a missing wait nor a hazard. */
public enum ProgramRule {
  ASSEMBLY(ERROR, "What the assembler rejects or warns about."),
  LINK(ERROR, "The source alone does not link, as when it leaves a symbol to another file."),
  RUNS_OFF_END(ERROR, "Execution can pass the last instruction, with no s_endpgm or return."),
  BAD_BRANCH(ERROR, "A branch leads out of its section, or into the middle of an instruction."),
  UNKNOWN_INSTRUCTION(
      WARNING, "Execution reaches words that are no instruction of the GPU, as far as is known."),
  UNKNOWN_FLOW(NOTE, "A jump or a call goes through registers whose value is not known."),
  RELATIVE_REGISTER(NOTE, "An index decides at run time which register an instruction touches."),
  NOP_TOO_LONG(WARNING, "The count of an s_nop has bits that the GPU ignores."),
  REDUNDANT_WAIT(NOTE, "On request: a wait is not needed, or is stronger than needed."),
  REDUNDANT_NOP(NOTE, "On request: an s_nop is not needed, or is longer than needed."),
  UNKNOWN_SUPPRESSION(WARNING, "A comment suppresses a rule that does not exist.");

  @SuppressWarnings("ImmutableEnumChecker") // A rule is immutable.
  private final Rule rule;

  ProgramRule(Severity severity, String description) {
    rule = new Rule(name().toLowerCase(Locale.ROOT).replace('_', '-'), severity, description);
  }

  public Rule rule() {
    return rule;
  }

  /** A finding with the rule's own severity, and no cure. */
  public Finding at(Place place, String message) {
    return new Finding(rule, rule.severity(), place, message, List.of(), null, List.of());
  }
}
