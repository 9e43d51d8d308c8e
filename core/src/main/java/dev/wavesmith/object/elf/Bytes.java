package dev.wavesmith.object.elf;

/** Little-endian integers in byte arrays. */
public final class Bytes {
  private Bytes() {}

  /** The unsigned integer of {@code width} bytes at {@code offset}. */
  public static long get(byte[] bytes, int offset, int width) {
    long value = 0;
    for (int index = width - 1; index >= 0; index--) {
      value = value << 8 | (bytes[offset + index] & 0xff);
    }
    return value;
  }

  public static int word(byte[] bytes, int offset) {
    return (bytes[offset] & 0xff)
        | (bytes[offset + 1] & 0xff) << 8
        | (bytes[offset + 2] & 0xff) << 16
        | bytes[offset + 3] << 24;
  }

  public static void put(byte[] bytes, int offset, int width, long value) {
    for (int index = 0; index < width; index++) {
      bytes[offset + index] = (byte) (value >>> (8 * index));
    }
  }

  /** Whether the bytes at {@code offset} are the characters of {@code magic}, one byte each. */
  public static boolean startsWith(byte[] bytes, int offset, String magic) {
    if (!fits(offset, magic.length(), bytes.length)) {
      return false;
    }
    for (int index = 0; index < magic.length(); index++) {
      if (bytes[offset + index] != (byte) magic.charAt(index)) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@code size} bytes from {@code offset} lie within {@code total}; all are unsigned. */
  public static boolean fits(long offset, long size, long total) {
    return offset >= 0 && size >= 0 && offset <= total && size <= total - offset;
  }
}
