package dev.wavesmith.object.metadata;

import dev.wavesmith.source.TextBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Prints a metadata document in the block style, quoting and columns of LLVM's output. */
public final class YamlWriter {
  /** How scalars are spelled. */
  public enum Style {
    /** LLVM's text for kernel metadata. */
    DECIMAL,
    /** LLVM's text for pipeline metadata. */
    HEXADECIMAL,
    /** Decimal, and sure to read back the same from inside an assembly file. */
    EXACT
  }

  private static final int VALUE_COLUMN = 16;
  private static final String INDICATORS = "-?:\\,[]{}#&*!|>'\"%@`";
  private static final String ESCAPED = "\\\"\0\007\b\t\n\013\f\r\033\205\240\u2028\u2029";
  private static final String ESCAPES = "\\\"0abtnvfreN_LP";
  private static final Pattern OTHER_TYPE =
      Pattern.compile(
          "null|Null|NULL|~|true|True|TRUE|false|False|FALSE|\\.(nan|NaN|NAN)"
              + "|[-+]?\\.(inf|Inf|INF)|0o[0-7]+|0x\\p{XDigit}+"
              + "|[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d+)?");

  private final TextBuffer out;
  private final Style style;

  private YamlWriter(TextBuffer out, Style style) {
    this.out = out;
    this.style = style;
  }

  /** Appends the document with its {@code ---} and {@code ...} lines. */
  public static void write(Node document, Style style, TextBuffer out) {
    out.append("---\n");
    new YamlWriter(out, style).value(document, 0);
    out.append("...\n");
  }

  /** Writes a value whose first line is already indented. */
  private void value(Node node, int indent) {
    if (fitsOnOneLine(node)) {
      inline(node);
      out.append('\n');
      return;
    }
    int pad = 0;
    for (Node item : node.items()) {
      out.repeat(' ', pad).append("- ");
      value(item, indent + 2);
      pad = indent;
    }
    for (Map.Entry<Node, Node> entry : node.entries().entrySet()) {
      out.repeat(' ', pad);
      entry(entry.getKey(), entry.getValue(), indent);
      pad = indent;
    }
  }

  private void entry(Node key, Node value, int indent) {
    String name = spelling(key);
    string(name, false);
    out.append(':');
    if (fitsOnOneLine(value)) {
      out.repeat(' ', Math.max(1, VALUE_COLUMN - name.length()));
    } else {
      out.append('\n').repeat(' ', indent + 2);
    }
    value(value, indent + 2);
  }

  private static boolean fitsOnOneLine(Node node) {
    return node.items().isEmpty() && node.entries().isEmpty();
  }

  private void inline(Node node) {
    switch (node.kind()) {
      case LIST -> out.append("[]");
      case MAP -> out.append("{}");
      case NIL -> out.append("!nil ''");
      case STRING -> {
        if (Scalars.infer(node.text()).kind() != Node.Kind.STRING) {
          out.append("!str ");
        }
        string(node.text(), true);
      }
      default -> out.append(spelling(node));
    }
  }

  private String spelling(Node scalar) {
    long number = scalar.number();
    return switch (scalar.kind()) {
      case SIGNED -> Long.toString(number);
      case UNSIGNED ->
          style == Style.HEXADECIMAL && number != 0
              ? "0x" + Long.toHexString(number)
              : Long.toUnsignedString(number);
      case BOOLEAN -> Boolean.toString(number != 0);
      case FLOAT -> real(scalar.realValue());
      default -> scalar.text();
    };
  }

  private String real(double value) {
    if (Double.isNaN(value)) {
      return "nan";
    }
    if (Double.isInfinite(value)) {
      return value < 0 ? "-INF" : "INF";
    }
    return style == Style.EXACT ? Double.toString(value) : String.format(Locale.ROOT, "%e", value);
  }

  private void string(String text, boolean protectType) {
    boolean quote =
        text.isEmpty()
            || Character.isWhitespace(text.charAt(0))
            || Character.isWhitespace(text.charAt(text.length() - 1))
            || INDICATORS.indexOf(text.charAt(0)) >= 0
            || (protectType && OTHER_TYPE.matcher(text).matches());
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      if (character >= 0x7f || (character < ' ' && character != '\t')) {
        doubleQuoted(text);
        return;
      }
      quote |= !Character.isLetterOrDigit(character) && "_-^., \t".indexOf(character) < 0;
    }
    if (style == Style.EXACT && upsetsAssembler(text)) {
      doubleQuoted(text);
    } else {
      out.append(quote ? "'" + text.replace("'", "''") + "'" : text);
    }
  }

  /** Only double quotes hide these from the assembler's own lexer. */
  private static boolean upsetsAssembler(String text) {
    for (String special : List.of(";", "//", "/*", "\"", "'", "\t", "\\")) {
      if (text.contains(special)) {
        return true;
      }
    }
    return text.startsWith(".end_");
  }

  private void doubleQuoted(String text) {
    out.append('"');
    for (int character : text.codePoints().toArray()) {
      int escape = ESCAPED.indexOf(character);
      if (escape >= 0) {
        out.append('\\').append(ESCAPES.charAt(escape));
      } else if (Character.isISOControl(character)) {
        out.append("\\x").upperHex(character, 2);
      } else {
        out.append(Character.toString(character));
      }
    }
    out.append('"');
  }
}
