package dev.wavesmith.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A named piece of input: a file, an included file or a macro expansion. The bytes are shared, not
 * copied, and lines are counted only when a position is asked for, so a source is cheap to make.
 */
public final class Source {
  /** Leads from the text of an expansion back to the text that it was made from. */
  public interface Template {
    /** The place that produced the expansion's byte at {@code offset}. */
    Span originalOf(int offset);

    /** The lines of the earlier rounds of a repeat block, which line numbers count too. */
    default int linesBefore() {
      return 0;
    }
  }

  private static final int BYTE_ORDER_MARK_LENGTH = 3;

  private final String name;
  private final byte[] text;
  private final @Nullable Span origin;
  private final boolean expansion;
  private final @Nullable Template template;
  private volatile @Nullable LineIndex lines;

  private Source(
      String name,
      byte[] text,
      @Nullable Span origin,
      boolean expansion,
      @Nullable Template template) {
    this.name = name;
    this.text = text;
    this.origin = origin;
    this.expansion = expansion;
    this.template = template;
  }

  /** The contents of a file, without its UTF-8 byte order mark if it has one. */
  public static Source of(String name, byte[] text) {
    return new Source(name, withoutByteOrderMark(text), null, false, null);
  }

  public static Source of(String name, String text) {
    return of(name, text.getBytes(UTF_8));
  }

  /** Exactly these bytes, for text in which a byte order mark is data. */
  public static Source verbatim(String name, byte[] text) {
    return new Source(name, text, null, false, null);
  }

  /** The contents of a file that the directive at {@code include} brought in. */
  public static Source included(String name, byte[] text, Span include) {
    return new Source(name, withoutByteOrderMark(text), include, false, null);
  }

  /** The text that the macro call or repeat directive at {@code call} expanded to. */
  public static Source expansion(byte[] text, Span call, @Nullable Template template) {
    return new Source("<instantiation>", text, call, true, template);
  }

  private static byte[] withoutByteOrderMark(byte[] text) {
    boolean marked =
        text.length >= BYTE_ORDER_MARK_LENGTH
            && text[0] == (byte) 0xef
            && text[1] == (byte) 0xbb
            && text[2] == (byte) 0xbf;
    return marked ? Arrays.copyOfRange(text, BYTE_ORDER_MARK_LENGTH, text.length) : text;
  }

  public String name() {
    return name;
  }

  /** The bytes themselves, which the caller must not change. */
  public byte[] text() {
    return text;
  }

  public String text(int start, int end) {
    return new String(text, start, end - start, UTF_8);
  }

  public int length() {
    return text.length;
  }

  /** Whether the text opens with the byte order mark of UTF-16, which no reader here decodes. */
  public boolean isUtf16() {
    int mark = text.length < 2 ? 0 : (text[0] & 0xff) << 8 | (text[1] & 0xff);
    return mark == 0xfffe || mark == 0xfeff;
  }

  /** Refuses UTF-16 with one error, where a reader would find one in every line, or no line. */
  public void requireNotUtf16() {
    if (isUtf16()) {
      throw new InputError(name + " is in UTF-16; save it as UTF-8");
    }
  }

  /** This text with a line feed for each carriage return that ends a line alone. */
  public Source withLineFeeds() {
    byte[] changed = null;
    for (int at = nextReturn(0); at < text.length; at = nextReturn(at + 1)) {
      if (at + 1 == text.length || text[at + 1] != '\n') {
        changed = changed == null ? text.clone() : changed;
        changed[at] = '\n';
      }
    }
    return changed == null ? this : new Source(name, changed, origin, expansion, template);
  }

  private int nextReturn(int from) {
    byte[] bytes = text;
    int at = from;
    while (at < bytes.length && bytes[at] != '\r') {
      at++;
    }
    return at;
  }

  /** The include directive or macro call that made this source; null for a top-level file. */
  public @Nullable Span origin() {
    return origin;
  }

  public boolean isExpansion() {
    return expansion;
  }

  public @Nullable Template template() {
    return template;
  }

  public Span span(int start, int end) {
    return new Span(this, start, end);
  }

  /** The empty span at {@code offset}, which a diagnostic shows as a lone caret. */
  public Span at(int offset) {
    return new Span(this, offset, offset);
  }

  /** The line of {@code offset}, counted from 1. */
  public int line(int offset) {
    return lines().lineOf(offset) + (template == null ? 0 : template.linesBefore());
  }

  /** The column of {@code offset} in bytes, counted from 1. */
  public int column(int offset) {
    return offset - lineStart(offset) + 1;
  }

  /** The offset at which line {@code line}, counted from 1, starts. */
  public int offsetOfLine(int line) {
    return lines().startOf(line);
  }

  /** The offset of the first byte of the line that holds {@code offset}. */
  public int lineStart(int offset) {
    int start = offset;
    while (start > 0 && !isLineBreak(text[start - 1])) {
      start--;
    }
    return start;
  }

  /** The offset of the line break, or the end of the text, that follows {@code offset}. */
  public int lineEnd(int offset) {
    byte[] bytes = text;
    int end = offset;
    while (end < bytes.length && (bytes[end] > '\r' || !isLineBreak(bytes[end]))) {
      end++;
    }
    return end;
  }

  private static boolean isLineBreak(byte character) {
    return character == '\n' || character == '\r';
  }

  private LineIndex lines() {
    LineIndex index = lines;
    if (index == null) {
      index = new LineIndex(text);
      lines = index;
    }
    return index;
  }

  @Override
  public String toString() {
    return name;
  }
}
