package dev.wavesmith.source;

/** How serious a diagnostic is. Only an error fails a run. */
public enum Severity {
  ERROR("error"),
  WARNING("warning"),
  REMARK("remark"),
  NOTE("note");

  private final String label;

  Severity(String label) {
    this.label = label;
  }

  /** The word that a printed diagnostic carries. */
  public String label() {
    return label;
  }
}
