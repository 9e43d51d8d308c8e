package dev.wavesmith.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growable UTF-8 text that printers append to without allocating. */
public final class TextBuffer {
  public static final int TAB_STOP = 8;
  private static final int MAX_CAPACITY = Integer.MAX_VALUE - 8;

  private byte[] bytes;
  private int length;

  public TextBuffer() {
    this(256);
  }

  public TextBuffer(int capacity) {
    bytes = new byte[capacity];
  }

  /** Appends an ASCII character. */
  public TextBuffer append(char character) {
    return appendByte(character);
  }

  public TextBuffer appendByte(int value) {
    reserve(1);
    bytes[length++] = (byte) value;
    return this;
  }

  public TextBuffer append(String text) {
    int count = text.length();
    reserve(count);
    for (int index = 0; index < count; index++) {
      char character = text.charAt(index);
      if (character >= 0x80) {
        return append(text.getBytes(UTF_8));
      }
      bytes[length + index] = (byte) character;
    }
    length += count;
    return this;
  }

  public TextBuffer append(byte[] text) {
    return append(text, 0, text.length);
  }

  /** Appends the bytes of {@code text} from {@code start} up to {@code end}. */
  public TextBuffer append(byte[] text, int start, int end) {
    reserve(end - start);
    System.arraycopy(text, start, bytes, length, end - start);
    length += end - start;
    return this;
  }

  public TextBuffer append(TextBuffer other) {
    return append(other.bytes, 0, other.length);
  }

  public TextBuffer append(TextBuffer other, int start, int end) {
    return append(other.bytes, start, end);
  }

  public TextBuffer repeat(char character, int count) {
    reserve(count);
    Arrays.fill(bytes, length, length + count, (byte) character);
    length += count;
    return this;
  }

  public TextBuffer decimal(long value) {
    if (value < 0) {
      append('-');
    }
    return unsignedDecimal(value < 0 ? -value : value);
  }

  public TextBuffer unsignedDecimal(long value) {
    if (value >>> Integer.SIZE != 0) {
      return append(Long.toUnsignedString(value));
    }
    // The quick compiler divides slowly, so tenths come from multiplying.
    if (value < 1000) {
      int small = (int) value;
      int tens = (small * 205) >>> 11;
      int hundreds = (tens * 205) >>> 11;
      reserve(3);
      if (hundreds > 0) {
        bytes[length++] = (byte) ('0' + hundreds);
      }
      if (tens > 0) {
        bytes[length++] = (byte) ('0' + tens - 10 * hundreds);
      }
      bytes[length++] = (byte) ('0' + small - 10 * tens);
      return this;
    }
    int digits = 4;
    for (long power = 10_000; power <= value; power *= 10) {
      digits++;
    }
    reserve(digits);
    long rest = value;
    for (int index = length + digits - 1; index >= length; index--) {
      long tenth = (rest * 0xcccc_cccdL) >>> 35;
      bytes[index] = (byte) ('0' + rest - 10 * tenth);
      rest = tenth;
    }
    length += digits;
    return this;
  }

  /** Appends {@code value} as unsigned lower-case hexadecimal digits, with no prefix. */
  public TextBuffer hex(long value) {
    return hex(value, 1);
  }

  /** As {@link #hex(long)}, with leading zeros up to {@code minDigits} (at most 16). */
  public TextBuffer hex(long value, int minDigits) {
    return hexDigits(value, minDigits, 'a');
  }

  public TextBuffer upperHex(long value, int minDigits) {
    return hexDigits(value, minDigits, 'A');
  }

  private TextBuffer hexDigits(long value, int minDigits, char ten) {
    int digits = Math.max(minDigits, (Long.SIZE - Long.numberOfLeadingZeros(value) + 3) / 4);
    reserve(digits);
    for (int shift = (digits - 1) * 4; shift >= 0; shift -= 4) {
      int digit = (int) (value >>> shift) & 0xf;
      bytes[length++] = (byte) (digit < 10 ? '0' + digit : ten + digit - 10);
    }
    return this;
  }

  /** The display column of the next character, counted from 0, with a tab stop every eight. */
  public int column() {
    int column = 0;
    for (int index = lineStart(); index < length; index++) {
      if (bytes[index] == '\t') {
        column += TAB_STOP - column % TAB_STOP;
      } else if ((bytes[index] & 0xc0) != 0x80) {
        column++;
      }
    }
    return column;
  }

  public boolean lineStartsWithTab() {
    int start = lineStart();
    return start < length && bytes[start] == '\t';
  }

  private int lineStart() {
    int start = length;
    while (start > 0 && bytes[start - 1] != '\n') {
      start--;
    }
    return start;
  }

  /** Appends spaces up to {@code column}, and one space if the line is already that long. */
  public TextBuffer padToColumn(int column) {
    return repeat(' ', Math.max(1, column - column()));
  }

  public int length() {
    return length;
  }

  public byte byteAt(int index) {
    return bytes[index];
  }

  /** Drops everything after the first {@code newLength} bytes. */
  public void truncate(int newLength) {
    length = Math.min(length, newLength);
  }

  /** Writes the text to {@code out} and empties this buffer. */
  public void flushTo(OutputStream out) throws IOException {
    out.write(bytes, 0, length);
    length = 0;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, length);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      grow(count);
    }
  }

  private void grow(int count) {
    int doubled = (int) Math.min(MAX_CAPACITY, 2L * bytes.length);
    bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, count), doubled));
  }
}
