package dev.wavesmith.source;

/** The terminal's escape sequences for the styles that messages use. */
public enum Color {
  PLAIN("0"),
  BOLD("1"),
  GRAY("0;1;30"),
  RED("0;1;31"),
  GREEN("0;1;32"),
  BLUE("0;1;34"),
  MAGENTA("0;1;35"),
  CYAN("0;1;36"),
  ON_CYAN("0;1;46");

  private final String code;

  Color(String code) {
    this.code = code;
  }

  /** The sequence that switches to this style, or nothing if colors are off. */
  public String when(boolean colorsAreOn) {
    return colorsAreOn ? "\033[" + code + "m" : "";
  }
}
