package dev.wavesmith.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.fix.text.Change;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a {@link Fixer} made of a source. One that does not assemble is left as it is. */
public final class Fix {
  private final Source original;
  private final List<Change> changes;
  private final List<Diagnostic> diagnostics;

  Fix(Source original, List<Change> changes, List<Diagnostic> diagnostics) {
    this.original = original;
    this.changes = List.copyOf(changes);
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** Whether the mended source assembles, and the checker finds no error in it. */
  public boolean isComplete() {
    return diagnostics.stream().noneMatch(each -> each.severity() == Diagnostic.Severity.ERROR);
  }

  /** The mended source, under its old name. */
  public Source source() {
    return changes.isEmpty() ? original : new Source(original.name(), changes.get(0).after());
  }

  /** The mended text, read as UTF-8. */
  public String text() {
    return new String(source().bytes, UTF_8);
  }

  /** The mended text, in which each byte that was not edited is as it was. */
  public byte[] toBytes() {
    return source().bytes.clone();
  }

  /** The new bytes of each included source that changed, by its name. */
  public Map<String, byte[]> includes() {
    Map<String, byte[]> changed = new LinkedHashMap<>();
    changes.stream().skip(1).forEach(change -> changed.put(change.file(), change.after().clone()));
    return Collections.unmodifiableMap(changed);
  }

  /** All changes as a unified diff; empty if there are none. */
  public String diff() {
    StringBuilder diff = new StringBuilder();
    changes.forEach(change -> diff.append(new String(change.diff(), UTF_8)));
    return diff.toString();
  }

  /** What the assembler said and what could not be mended, at places in the original text. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
