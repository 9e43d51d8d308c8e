package dev.wavesmith.disasm.lossless;

import dev.wavesmith.object.elf.Bytes;

/** Reads the numbers of one DWARF entry. It never leaves the entry: past its end all are zero. */
final class DwarfCursor {
  private final byte[] bytes;
  private final int end;
  private int at;

  DwarfCursor(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.end = end;
    at = Math.min(start, end);
  }

  int position() {
    return at;
  }

  boolean hasMore() {
    return at < end;
  }

  void skip(long length) {
    at = Bytes.fits(at, length, end) ? at + (int) length : end;
  }

  /** An unsigned number of so many bytes. */
  long fixed(int width) {
    long value = Bytes.fits(at, width, end) ? Bytes.get(bytes, at, width) : 0;
    skip(width);
    return value;
  }

  /** An unsigned LEB128 number. It also passes over a signed one. */
  long number() {
    long value = 0;
    for (int shift = 0; at < end; shift += 7) {
      int next = bytes[at++];
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        break;
      }
    }
    return value;
  }
}
