package dev.wavesmith.tables;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One operand of a row: {@code [role=]class[+lds][!m0]:type[/modifiers]}, or the name of a syntax.
 *
 * @param role empty where the format's rule names it
 * @param syntax a constant of {@code isa.Syntax}, in lower case
 * @param allows constants of {@code isa.Allowance}, in lower case
 * @param type the element type
 * @param widths bit n is set if the operand may cover n registers
 * @param modifiers the letter that overrides the source modifiers of its type, or empty
 */
public record OperandSpec(
    String role, String syntax, Set<String> allows, String type, long widths, String modifiers) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(\\w+)=)?([\\w*]+)((?:[+!]\\w+)*)(?::([a-z_]+)([\\d|]+)(?:x(\\d+))?)?(?:/(.))?");

  private static final Map<String, List<String>> CLASSES =
      Map.ofEntries(
          Map.entry("v", List.of("vgpr")),
          Map.entry("a", List.of("agpr")),
          Map.entry("av", List.of("vgpr", "agpr")),
          Map.entry("s", List.of("scalar")),
          Map.entry("vi", List.of("vgpr", "inline")),
          Map.entry("ai", List.of("agpr", "inline")),
          Map.entry("si", List.of("scalar", "inline")),
          Map.entry("s*", List.of("scalar", "inline", "literal")),
          Map.entry("*i", List.of("vgpr", "scalar", "lds", "inline")),
          Map.entry("*", List.of("vgpr", "scalar", "lds", "inline", "literal")),
          Map.entry("mask", List.of("scalar", "lane_mask")));

  public static OperandSpec parse(String text, Row row) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw row.error("cannot read the operand '" + text + "'");
    }
    String kind = parts.group(2);
    Set<String> allows = new TreeSet<>(CLASSES.getOrDefault(kind, List.of()));
    String syntax = !allows.isEmpty() ? "operand" : kind.equals("k") ? "literal" : kind;
    for (String change : parts.group(3).split("(?=[+!])", -1)) {
      if (!change.isEmpty()) {
        allows.add(change.replace("+", "").replace("!", "no_"));
      }
    }
    String type = "b32";
    long widths = 0;
    if (parts.group(4) != null) {
      int count = parts.group(6) == null ? 1 : row.integer(parts.group(6));
      count *= parts.group(4).contains("pk_") ? 2 : 1;
      for (String size : parts.group(5).split("\\|", -1)) {
        int bits = row.integer(size);
        widths |= 1L << Math.max(1, bits * count / 32);
        type = bits > 64 ? "b32" : parts.group(4) + bits;
      }
    }
    return new OperandSpec(
        orEmpty(parts.group(1)), syntax, allows, type, widths, orEmpty(parts.group(7)));
  }

  private static String orEmpty(String group) {
    return group == null ? "" : group;
  }

  static OperandSpec ofSyntax(String syntax) {
    return new OperandSpec("", syntax, Set.of(), "b32", 0, "");
  }

  /** The row's own role for it, or else the rule's. */
  String roleOr(String byRule) {
    return role.isEmpty() ? byRule : role;
  }

  public boolean allows(String allowance) {
    return allows.contains(allowance);
  }

  OperandSpec with(String... allowances) {
    Set<String> changed = new TreeSet<>(allows);
    changed.addAll(Arrays.asList(allowances));
    return new OperandSpec(role, syntax, changed, type, widths, modifiers);
  }

  OperandSpec without(String... allowances) {
    Set<String> changed = new TreeSet<>(allows);
    Arrays.asList(allowances).forEach(changed::remove);
    return new OperandSpec(role, syntax, changed, type, widths, modifiers);
  }

  OperandSpec withDwords(int... choices) {
    long changed = Arrays.stream(choices).mapToLong(dwords -> 1L << dwords).sum();
    return new OperandSpec(role, syntax, allows, type, changed, modifiers);
  }

  OperandSpec vgprOnly() {
    return without("scalar", "lds", "inline", "literal");
  }

  /** The most registers that it may cover. */
  int dwords() {
    return widths == 0 ? 0 : 63 - Long.numberOfLeadingZeros(widths);
  }

  /**
   * How a constant in its place is read. A slot for registers only decodes one as 32 or 64 bits.
   */
  String constantType() {
    return allows("inline") || isLiteral() ? type : dwords() == 2 ? "b64" : "b32";
  }

  /** The width of the registers that hold it, where a half takes a whole one. */
  public int registerBits() {
    return 32 * dwords();
  }

  public int bits() {
    return isHalf() ? 16 : registerBits();
  }

  /** Whether it is a float, or a pair of them. */
  public boolean holdsFloats() {
    return isFloat() || type.contains("_f") || type.contains("_bf");
  }

  public boolean isFloat() {
    return type.startsWith("f") || type.startsWith("bf");
  }

  /** Whether it is one 16-bit value, which true16 code keeps in half a register. */
  boolean isHalf() {
    return dwords() == 1 && List.of("b16", "f16", "bf16").contains(type);
  }

  public boolean isLaneMask() {
    return allows("lane_mask");
  }

  public boolean isLiteral() {
    return syntax.equals("literal");
  }
}
