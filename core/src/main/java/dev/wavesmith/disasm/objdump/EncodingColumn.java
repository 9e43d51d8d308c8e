package dev.wavesmith.disasm.objdump;

import dev.wavesmith.isa.Encoder;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.TextBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Appends the padding, address and words that follow an instruction. They are most of a listing, so
 * they are made in a line that is kept from one instruction to the next.
 */
final class EncodingColumn {
  private static final int COLUMN = 60;
  private static final int ADDRESS_DIGITS = 12;
  private static final int ADDRESS = COLUMN + "// ".length();
  private static final int WORDS = ADDRESS + ADDRESS_DIGITS + ":".length();
  private static final byte[] DIGITS = "0123456789ABCDEF".getBytes(StandardCharsets.US_ASCII);

  private final byte[] line =
      (" ".repeat(COLUMN)
              + "// "
              + "0".repeat(ADDRESS_DIGITS)
              + ":"
              + " ".repeat(3 * Encoder.MAX_SIZE))
          .getBytes(StandardCharsets.US_ASCII);

  private long lastAddress;

  /** {@code width} is the length of the line so far. */
  void append(int width, long address, byte[] code, int start, int size, TextBuffer out) {
    if (size < Integer.BYTES || address >>> (4 * ADDRESS_DIGITS) != 0) {
      appendUnusual(width, address, code, start, size, out);
      return;
    }
    byte[] text = line;
    int at = ADDRESS + ADDRESS_DIGITS;
    for (long digits = address, changed = address ^ lastAddress; changed != 0; changed >>>= 4) {
      text[--at] = DIGITS[(int) digits & 0xf];
      digits >>>= 4;
    }
    lastAddress = address;
    at = WORDS;
    for (int word = start; word < start + size; word += Integer.BYTES) {
      at++;
      for (int index = word + 3; index >= word; index--) {
        text[at++] = DIGITS[code[index] >> 4 & 0xf];
        text[at++] = DIGITS[code[index] & 0xf];
      }
    }
    out.append(text, Math.min(width, COLUMN), at);
  }

  private void appendUnusual(
      int width, long address, byte[] code, int start, int size, TextBuffer out) {
    out.append(line, Math.min(width, COLUMN), ADDRESS)
        .upperHex(address, ADDRESS_DIGITS)
        .append(':');
    int unit = size < Integer.BYTES ? 1 : Integer.BYTES;
    for (int at = start; at < start + size; at += unit) {
      out.append(' ').upperHex(Bytes.get(code, at, unit), 2 * unit);
    }
  }
}
