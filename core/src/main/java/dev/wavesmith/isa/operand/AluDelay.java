package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;
import java.util.List;

/** The fields of {@code s_delay_alu}: two dependencies, and how far on the second applies. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a field after its constructor.
public enum AluDelay {
  FIRST("instid0", "instid", 0, 4, dependencies()),
  SKIP(
      "instskip",
      "instskip",
      4,
      3,
      NameTable.counting("SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4")),
  SECOND("instid1", "instid", 7, 4, dependencies());

  public static final List<AluDelay> ALL = List.of(FIRST, SKIP, SECOND);

  private final String text;
  private final String kind;
  private final BitField field;
  private final NameTable names;

  AluDelay(String text, String kind, int shift, int width, NameTable names) {
    this.text = text;
    this.kind = kind;
    this.field = new BitField(shift, width);
    this.names = names;
  }

  private static NameTable dependencies() {
    return NameTable.counting(
        "NO_DEP",
        "VALU_DEP_1",
        "VALU_DEP_2",
        "VALU_DEP_3",
        "VALU_DEP_4",
        "TRANS32_DEP_1",
        "TRANS32_DEP_2",
        "TRANS32_DEP_3",
        "FMA_ACCUM_CYCLE_1",
        "SALU_CYCLE_1",
        "SALU_CYCLE_2",
        "SALU_CYCLE_3");
  }

  public String text() {
    return text;
  }

  public BitField field() {
    return field;
  }

  public NameTable names() {
    return names;
  }

  public static void print(long value, Target target, TextBuffer out) {
    String separator = "";
    for (int i = 0; i < ALL.size(); i++) {
      AluDelay part = ALL.get(i);
      int code = part.field.get(value);
      if (code != 0) {
        String name = part.names.nameOf(code, target);
        out.append(separator).append(part.text).append('(');
        out.append(name != null ? name : "/* invalid " + part.kind + " value */").append(')');
        separator = " | ";
      }
    }
    if (separator.isEmpty()) {
      out.append('0');
    }
  }
}
