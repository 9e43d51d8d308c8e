package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The modifiers of the form {@code name:CHOICE}, where a number may stand for the choice. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a field after its constructor.
public enum NamedChoice {
  DST_SEL("dst_sel", true, selects()),
  SRC0_SEL("src0_sel", true, selects()),
  SRC1_SEL("src1_sel", true, selects()),
  DST_UNUSED(
      "dst_unused", true, NameTable.counting("UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE")),
  SCOPE("scope", false, NameTable.counting("SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS")),
  MATRIX_A_FMT("matrix_a_fmt", false, matrixFormats()),
  MATRIX_B_FMT("matrix_b_fmt", false, matrixFormats()),
  MATRIX_A_SCALE("matrix_a_scale", false, scaleRows()),
  MATRIX_B_SCALE("matrix_b_scale", false, scaleRows()),
  MATRIX_A_SCALE_FMT("matrix_a_scale_fmt", false, scaleFormats()),
  MATRIX_B_SCALE_FMT("matrix_b_scale_fmt", false, scaleFormats());

  private static final NamedChoice[] ALL = values();

  private final String text;
  private final boolean sdwa;
  private final NameTable names;

  NamedChoice(String text, boolean sdwa, NameTable names) {
    this.text = text;
    this.sdwa = sdwa;
    this.names = names;
  }

  private static NameTable selects() {
    return NameTable.counting("BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD");
  }

  private static NameTable matrixFormats() {
    return NameTable.counting(
        "MATRIX_FMT_FP8", "MATRIX_FMT_BF8", "MATRIX_FMT_FP6", "MATRIX_FMT_BF6", "MATRIX_FMT_FP4");
  }

  private static NameTable scaleRows() {
    return NameTable.counting("MATRIX_SCALE_ROW0", "MATRIX_SCALE_ROW1");
  }

  private static NameTable scaleFormats() {
    return NameTable.counting(
        "MATRIX_SCALE_FMT_E8", "MATRIX_SCALE_FMT_E5M3", "MATRIX_SCALE_FMT_E4M3");
  }

  /** The choice that a syntax of the same spelling takes. */
  public static NamedChoice of(Syntax syntax) {
    for (NamedChoice choice : ALL) {
      if (choice.text.equals(syntax.spelling)) {
        return choice;
      }
    }
    throw new IllegalArgumentException(syntax + " is no choice");
  }

  public String text() {
    return text;
  }

  public NameTable names() {
    return names;
  }

  /** The value when the modifier is left out: for SDWA the last choice, else the first. */
  public int defaultValue() {
    return sdwa ? names.size() - 1 : 0;
  }

  /** SDWA modifiers always print, the others only if they are not the default. */
  public void printModifier(long value, Target target, TextBuffer out) {
    if (sdwa || value != 0) {
      names.print(value, target, out.append(' ').append(text).append(':'));
    }
  }
}
