package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Reader;
import dev.wavesmith.disasm.scalar.Step;
import dev.wavesmith.disasm.scalar.Term;
import dev.wavesmith.disasm.scalar.Value;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.source.Source;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Drops the advice to remove what a number in the source counts, such as one that is added to the
 * program counter. The assembler would not correct that number, and the address would be wrong.
 */
final class CountedSpans {
  private static final Pattern BRANCH_TO_LABEL =
      Pattern.compile("s_(c?branch|call)\\w*\\s(.*,)?\\s*([A-Za-z_.$][\\w.$]*|[1-9]\\d*[bf])\\s*");
  private static final Pattern DIFFERENCE_OF_LABELS =
      Pattern.compile(".*[\\w.$)]\\s*-[\\s(]*([A-Za-z_.$]|[1-9]\\d*[bf]\\b).*");
  private static final Pattern COMMENT = Pattern.compile("(//|/\\*|;).*");

  private final Program program;
  private final Map<Integer, Code> sections = new HashMap<>();

  /** For each section of code, the offsets that are counted. */
  private final Map<Integer, BitSet> counted = new HashMap<>();

  private CountedSpans(Program program) {
    this.program = program;
    for (Routine routine : program.routines()) {
      sections.put(routine.code().section().index(), routine.code());
    }
    Map<Integer, BitSet> instructions = new HashMap<>();
    sections.forEach((index, code) -> instructions.put(index, instructionsIn(code)));
    Addresses addresses =
        Addresses.of(new Reader(program.values().image(), program.target()), instructions);
    addresses.steps().forEach(this::add);
    for (Addresses.Loss loss : addresses.losses()) {
      count(new Location(loss.section(), 0), Integer.MAX_VALUE);
    }
  }

  /** The listing of a binary has labels in place of such numbers. */
  static void dropAdviceIn(List<Finding> findings, Program program) {
    if (program.provenance() != null && findings.stream().anyMatch(CountedSpans::isAdvice)) {
      CountedSpans spans = new CountedSpans(program);
      findings.removeIf(finding -> isAdvice(finding) && spans.holds(finding));
    }
  }

  private static boolean isAdvice(Finding finding) {
    return finding.is(ProgramRule.REDUNDANT_WAIT) || finding.is(ProgramRule.REDUNDANT_NOP);
  }

  private boolean holds(Finding finding) {
    BitSet offsets = counted.get(Objects.requireNonNull(finding.place().code()).section().index());
    return offsets != null && offsets.get(finding.place().offset());
  }

  private static BitSet instructionsIn(Code code) {
    BitSet starts = new BitSet();
    for (int at = 0; at < code.section().size(); at += Integer.BYTES) {
      SourceMap.Statement statement = code.statementAt(at);
      if (statement != null && statement.kind() == SourceMap.Kind.INSTRUCTION) {
        starts.set((int) statement.address());
      }
    }
    return starts;
  }

  private void add(Step step) {
    Value.Address from = step.from();
    boolean isRelocated = from == null;
    for (Term term : step.terms()) {
      String text = textOf(term);
      if (BRANCH_TO_LABEL.matcher(text).matches() || DIFFERENCE_OF_LABELS.matcher(text).matches()) {
        return;
      } else if (from != null && text.contains("@")) {
        // The addend of the relocation holds the distance from s_getpc_b64 to its literal.
        countBetween(from.location(), term.holder());
        isRelocated = true;
      }
    }
    if (from != null && !isRelocated) {
      countBetween(from.location(), step.to());
      return;
    }
    // An addend most likely counts from the start of a function.
    Long entry = program.values().image().entries(step.to().section()).floor(step.to().offset());
    count(new Location(step.to().section(), entry == null ? 0 : entry), step.to().offset());
  }

  /** Empty for a term outside the code. */
  private String textOf(Term term) {
    Code code = sections.get(term.holder().section());
    SourceMap.Statement statement =
        code == null ? null : code.statementAt((int) term.holder().offset());
    if (statement == null) {
      return "";
    }
    Source source = statement.source();
    String line = source.text(statement.start(), source.lineEnd(statement.start()));
    return COMMENT.matcher(line).replaceFirst("");
  }

  private void countBetween(Location one, Location other) {
    if (one.section() == other.section()) {
      count(one.offset() < other.offset() ? one : other, Math.max(one.offset(), other.offset()));
    }
  }

  private void count(Location start, long end) {
    Code code = sections.get(start.section());
    int first = (int) Math.max(0, start.offset());
    int limit = code == null ? 0 : (int) Math.min(end, code.section().size());
    if (first < limit) {
      counted.computeIfAbsent(start.section(), unused -> new BitSet()).set(first, limit);
    }
  }
}
