package dev.wavesmith.tables.mir;

import static dev.wavesmith.tables.EnumWriter.constantName;

import dev.wavesmith.tables.Row;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An operand of a MIR opcode, read from the notation that mir/README.txt gives. The strings are
 * constants of the product's enums. {@code classes} is empty, or has one for each RegisterMode.
 */
record MirOperand(
    String name,
    String kind,
    String valueType,
    int typeIndex,
    int tiedTo,
    boolean earlyClobber,
    List<String> classes) {
  private static final Pattern OPERAND =
      Pattern.compile("(?:(\\w+)=)?([\\w-]+)(?::([\\w-]+))?(?:@(\\d))?(!?)");
  private static final Pattern SOURCE =
      Pattern.compile("(inline-|literal-|)((?:\\w+_)?(?:b|f|bf)(?:16|32|64))");
  private static final Pattern SIZED =
      Pattern.compile("(v|a|av|vs|s|ss|data)(\\d+)(-aligned|-unaligned)?");

  static MirOperand parse(String text, Row row) {
    Matcher parts = OPERAND.matcher(text);
    if (!parts.matches()) {
      throw row.error("cannot read the operand '" + text + "'");
    }
    List<String> classes = classes(parts.group(2));
    String content = classes.isEmpty() ? parts.group(2) : parts.group(3);
    Matcher source = SOURCE.matcher(content == null ? "" : content);
    boolean isSource = source.matches();
    boolean isGeneric = content != null && content.matches("T\\d");
    return new MirOperand(
        parts.group(1) == null ? "UNNAMED" : constantName(parts.group(1)),
        isGeneric
            ? "GENERIC"
            : content == null ? "REGISTER" : kind(isSource ? source.group(1) : content, row),
        isSource ? constantName(source.group(2)) : "",
        content != null && isGeneric ? content.charAt(1) - '0' : -1,
        parts.group(4) == null ? -1 : row.integer(parts.group(4)),
        !parts.group(5).isEmpty(),
        classes);
  }

  private static String kind(String word, Row row) {
    return switch (word) {
      case "any" -> "ANY";
      case "register" -> "REGISTER";
      case "imm" -> "IMMEDIATE";
      case "untyped-imm" -> "UNTYPED_IMMEDIATE";
      case "block" -> "BLOCK";
      case "mods" -> "MODIFIERS";
      case "" -> "SOURCE";
      case "inline-" -> "INLINE_SOURCE";
      case "literal-" -> "LITERAL";
      default -> throw row.error("unknown operand type '" + word + "'");
    };
  }

  /** The classes for wave64, wave32, aligned wave64 and aligned wave32; none if it is no class. */
  private static List<String> classes(String word) {
    Matcher sized = SIZED.matcher(word);
    if (sized.matches()) {
      String alignment = sized.group(3) == null ? "" : sized.group(3);
      return sizedClasses(sized.group(1), Integer.parseInt(sized.group(2)), alignment);
    }
    return switch (word) {
      case "lanes" -> List.of("sreg_64", "sreg_32", "sreg_64", "sreg_32");
      case "lanes-xexec" ->
          List.of("sreg_64_xexec", "sreg_32_xm0_xexec", "sreg_64_xexec", "sreg_32_xm0_xexec");
      case "VReg_32" -> always("vgpr_32");
      default ->
          Character.isUpperCase(word.charAt(0)) && word.contains("_")
              ? always(word.toLowerCase(Locale.ROOT))
              : List.of();
    };
  }

  private static List<String> sizedClasses(String family, int bits, String alignment) {
    String even = bits > 32 && !alignment.equals("-unaligned") ? "_align2" : "";
    String vgprs = (bits > 32 ? "vreg_" : "vgpr_") + bits;
    String agprs = (bits > 32 ? "areg_" : "agpr_") + bits;
    String either = "av_" + bits;
    String sources = "vs_" + bits;
    return switch (family) {
      case "s" -> always("sreg_" + bits);
      case "ss" -> always(bits == 64 ? "sreg_64_encodable" : "sreg_" + bits);
      case "v" -> modes(vgprs, vgprs + even, vgprs + even);
      case "a" -> modes(agprs, agprs + even, agprs + even);
      case "vs" -> modes(sources, sources + even, sources + even);
      case "av" -> modes(either, either + even, bits > 32 ? vgprs + even : either);
      default ->
          alignment.equals("-aligned") && bits == 32
              ? modes(vgprs, "av_64_align2", "vreg_64_align2")
              : modes(
                  vgprs + (alignment.equals("-aligned") ? even : ""), either + even, vgprs + even);
    };
  }

  private static List<String> always(String name) {
    return modes(name, name, name);
  }

  private static List<String> modes(String plain, String alignedWave64, String alignedWave32) {
    return List.of(plain, plain, alignedWave64, alignedWave32);
  }
}
