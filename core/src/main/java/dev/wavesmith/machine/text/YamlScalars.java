package dev.wavesmith.machine.text;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;

/** Reads YAML's plain and quoted scalars. */
final class YamlScalars {
  private final Source source;
  private final byte[] bytes;

  YamlScalars(Source source) {
    this.source = source;
    bytes = source.text();
  }

  boolean isBlankAt(int offset) {
    return offset >= bytes.length
        || bytes[offset] == ' '
        || bytes[offset] == '\n'
        || bytes[offset] == '\r'
        || bytes[offset] == '\t';
  }

  YamlNode plain(int start, boolean inFlow) {
    int end = start;
    for (int at = start; at < bytes.length; at++) {
      byte c = bytes[at];
      if (c == '\n'
          || c == '\r'
          || (c == '#' && at > 0 && isBlankAt(at - 1))
          || (c == ':' && (isBlankAt(at + 1) || (inFlow && isFlowIndicator(bytes[at + 1]))))
          || (inFlow && isFlowIndicator(c))) {
        break;
      }
      end = c == ' ' || c == '\t' ? end : at + 1;
    }
    Span span = source.span(start, end);
    return new YamlNode(YamlNode.Kind.SCALAR, span, span);
  }

  private static boolean isFlowIndicator(byte c) {
    return c == ',' || c == '[' || c == ']' || c == '{' || c == '}';
  }

  YamlNode quoted(int start) {
    byte quote = bytes[start];
    boolean verbatim = true;
    int at = start + 1;
    while (true) {
      if (at >= bytes.length) {
        throw new InputError(source.at(start), "Expected quote at end of scalar");
      }
      boolean escape =
          quote == '"'
              ? bytes[at] == '\\'
              : bytes[at] == quote && at + 1 < bytes.length && bytes[at + 1] == quote;
      if (!escape && bytes[at] == quote) {
        break;
      }
      verbatim &= !escape;
      at += escape ? 2 : 1;
    }
    Span content = verbatim ? source.span(start + 1, at) : unescape(start + 1, at, quote);
    return new YamlNode(YamlNode.Kind.SCALAR, source.span(start, at + 1), content);
  }

  private Span unescape(int start, int end, byte quote) {
    TextBuffer text = new TextBuffer();
    int at = start;
    while (at < end) {
      byte c = bytes[at++];
      if (quote == '"' && c == '\\') {
        at = escape(at, end, text);
      } else {
        text.appendByte(c);
        at += c == quote ? 1 : 0;
      }
    }
    return Source.included(source.name(), text.toBytes(), source.at(start)).span(0, text.length());
  }

  /** Appends what the escape at {@code at} stands for, and returns the offset after it. */
  private int escape(int at, int end, TextBuffer text) {
    int digits = bytes[at] == 'x' ? 2 : bytes[at] == 'u' ? 4 : bytes[at] == 'U' ? 8 : 0;
    int simple = "0abtnvfre \"/\\".indexOf(bytes[at]);
    if (simple >= 0) {
      text.append("\0\007\b\t\n\013\f\r\033 \"/\\".charAt(simple));
      return at + 1;
    }
    try {
      text.append(
          Character.toString(
              Integer.parseInt(source.text(at + 1, Math.min(end, at + 1 + digits)), 16)));
    } catch (IllegalArgumentException malformed) {
      throw new InputError(source.at(at), "Unrecognized escape code");
    }
    return at + 1 + digits;
  }
}
