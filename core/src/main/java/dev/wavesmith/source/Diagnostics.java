package dev.wavesmith.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the diagnostics of one run, in the order in which they were found. Not thread-safe. */
public final class Diagnostics {
  private static final int MAX_GUESSES = 1000;

  private final List<Diagnostic> all = new ArrayList<>();
  private int errorCount;
  private int guesses;

  public void add(Diagnostic diagnostic) {
    all.add(diagnostic);
    if (diagnostic.isError()) {
      errorCount++;
    }
  }

  public void addAll(List<Diagnostic> diagnostics) {
    for (Diagnostic diagnostic : diagnostics) {
      add(diagnostic);
    }
  }

  public void error(@Nullable Span span, String message) {
    add(Diagnostic.error(span, message));
  }

  public void warning(@Nullable Span span, String message) {
    add(Diagnostic.warning(span, message));
  }

  public void note(@Nullable Span span, String message) {
    add(Diagnostic.note(span, message));
  }

  public boolean hasErrors() {
    return errorCount > 0;
  }

  /** Asks to search for what was meant. That takes time, which a flood of errors multiplies. */
  public boolean allowGuess() {
    return guesses++ < MAX_GUESSES;
  }

  public int count() {
    return all.size();
  }

  public int errorCount() {
    return errorCount;
  }

  /** A read-only view of everything collected. */
  public List<Diagnostic> all() {
    return Collections.unmodifiableList(all);
  }
}
