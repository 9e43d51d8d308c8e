package dev.wavesmith.mc;

import java.util.Arrays;

/** DWARF's variable-length numbers. */
public final class Leb128 {
  private Leb128() {}

  public static byte[] encode(long value, boolean signed) {
    return encode(value, signed, 0);
  }

  /** The encoding, stretched to at least {@code minLength} bytes. */
  static byte[] encode(long value, boolean signed, int minLength) {
    byte[] bytes = new byte[Math.max(10, minLength)];
    int length = 0;
    long rest = value;
    boolean more = true;
    while (more) {
      int low = (int) rest & 0x7f;
      rest = signed ? rest >> 7 : rest >>> 7;
      more = rest != (signed && low >= 0x40 ? -1 : 0) || length + 1 < minLength;
      bytes[length++] = (byte) (more ? low | 0x80 : low);
    }
    return Arrays.copyOf(bytes, length);
  }
}
