package dev.wavesmith.machine.text;

import dev.wavesmith.ir.IrNames;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Writes YAML in the layout of LLVM's writer: aligned values, and flow collections that wrap. */
final class YamlWriter {
  private static final int VALUE_COLUMN = 17;
  private static final int WRAP_COLUMN = 70;

  private final TextBuffer out;
  private final boolean omitsDefaults;
  private int indent;
  private int lineStart;
  private boolean startsItem;

  /** The column of the open flow mapping's brace, or -1. */
  private int flowColumn = -1;

  private boolean flowIsEmpty;

  /** For each open block mapping: where its key started, and where its entries start. */
  private final Deque<int[]> open = new ArrayDeque<>();

  YamlWriter(TextBuffer out, boolean omitsDefaults) {
    this.out = out;
    this.omitsDefaults = omitsDefaults;
    lineStart = out.length();
  }

  void flag(String key, boolean value, boolean fallback) {
    if (value != fallback || !omitsDefaults) {
      raw(key, value ? "true" : "false");
    }
  }

  void number(String key, long value, long fallback) {
    if (value != fallback || !omitsDefaults) {
      number(key, value);
    }
  }

  void number(String key, long value) {
    key(key);
    out.decimal(value);
    endEntry();
  }

  void string(String key, String value, String fallback) {
    if (!value.equals(fallback) || !omitsDefaults) {
      string(key, value);
    }
  }

  void string(String key, String value) {
    key(key);
    scalar(value);
    endEntry();
  }

  void raw(String key, String text) {
    key(key);
    out.append(text);
    endEntry();
  }

  /** Writes {@code key: [ a, b ]}. */
  void flowSequence(String key, List<String> values) {
    key(key);
    int column = column();
    out.append("[ ");
    for (int i = 0; i < values.size(); i++) {
      separate(i == 0, column);
      scalar(values.get(i));
    }
    out.append(" ]");
    endEntry();
  }

  /** Writes the values one to a line, or nothing if there are none. */
  void blockSequence(String key, List<String> values) {
    if (!values.isEmpty()) {
      begin(key);
      for (String value : values) {
        out.repeat(' ', indent).append("- ");
        scalar(value);
        newLine();
      }
      end("");
    }
  }

  /** Starts a nested block mapping or sequence. */
  void begin(String key) {
    int start = out.length();
    out.repeat(' ', indent).append(key).append(':');
    newLine();
    open.push(new int[] {start, out.length()});
    indent += 2;
  }

  /**
   * Ends it. If it got no entry, the key gets the value {@code empty}, or goes if that is blank.
   */
  void end(String empty) {
    indent -= 2;
    int[] marks = open.pop();
    if (out.length() == marks[1]) {
      boolean goes = empty.isEmpty() || (omitsDefaults && empty.equals("[]"));
      out.truncate(goes ? marks[0] : marks[1] - 1);
      lineStart = marks[0];
      if (!goes) {
        out.padToColumn(indent + VALUE_COLUMN).append(empty);
        newLine();
      }
    }
  }

  /** Starts a sequence's element that is a block mapping. */
  void beginItem() {
    startsItem = true;
    indent += 2;
  }

  void endItem() {
    indent -= 2;
  }

  /** Starts a sequence's element that is a flow mapping. */
  void beginFlowItem() {
    out.repeat(' ', indent).append("- ");
    beginFlow();
  }

  void beginFlow(String key) {
    key(key);
    beginFlow();
  }

  private void beginFlow() {
    flowColumn = column();
    flowIsEmpty = true;
    out.append("{ ");
  }

  void endFlow() {
    flowColumn = -1;
    out.append(" }");
    newLine();
  }

  /** How much has been written. */
  int position() {
    return out.length();
  }

  /** Ends a flow mapping with a copy of how an earlier one went on from the same column. */
  void endFlowAs(int from, int to) {
    flowColumn = -1;
    lineStart = out.append(out, from, to).length();
  }

  boolean omitsDefaults() {
    return omitsDefaults;
  }

  private void key(String key) {
    if (flowColumn >= 0) {
      separate(flowIsEmpty, flowColumn);
      flowIsEmpty = false;
      out.append(key).append(": ");
      return;
    }
    out.repeat(' ', startsItem ? indent - 2 : indent).append(startsItem ? "- " : "");
    startsItem = false;
    out.append(key).append(':').repeat(' ', Math.max(1, VALUE_COLUMN - 1 - key.length()));
  }

  private void separate(boolean first, int column) {
    out.append(first ? "" : ", ");
    if (column() > WRAP_COLUMN) {
      newLine();
      out.repeat(' ', column + 2);
    }
  }

  private void endEntry() {
    if (flowColumn < 0) {
      newLine();
    }
  }

  private void newLine() {
    lineStart = out.append('\n').length();
  }

  private int column() {
    return out.length() - lineStart;
  }

  /** Writes a string, whose chars are bytes, in the weakest quotes that keep it a string. */
  private void scalar(String text) {
    boolean plain =
        !text.isEmpty()
            && "-, ".indexOf(text.charAt(0)) < 0
            && !text.endsWith(" ")
            && !looksTyped(text);
    boolean printable = true;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      printable &= c >= ' ' && c < 0x7f;
      plain &=
          (IrNames.isNameCharacter(c) && c != '$')
              || c == '^'
              || c == ' '
              || (c == ',' && flowColumn < 0);
    }
    if (printable) {
      String quote = plain ? "" : "'";
      out.append(quote).append(text.replace("'", "''")).append(quote);
      return;
    }
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == 0x7f) {
        out.append("\\x").upperHex(c, 2);
      } else {
        out.append(c == '"' || c == '\\' ? "\\" : "").appendByte(c);
      }
    }
    out.append('"');
  }

  private static boolean looksTyped(String text) {
    return switch (text) {
      case "null", "Null", "NULL", "true", "True", "TRUE", "false", "False", "FALSE" -> true;
      default -> {
        boolean numeric = true;
        for (int i = 0; numeric && i < text.length(); i++) {
          numeric = Character.isDigit(text.charAt(i)) || text.charAt(i) == '.';
        }
        yield numeric;
      }
    };
  }
}
