package dev.wavesmith.object.bundle;

import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.InputError;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The wrapper that clang's newer offload driver and OpenMP put round device images. Its header is
 * the magic, a version, its size, and where its entries are. Version 1 has one entry, and version 2
 * counts them.
 */
final class OffloadBinary {
  private static final int MAGIC = 0xad10ff10;
  private static final int HEADER_SIZE = 32;
  private static final int ENTRY_SIZE = 40;
  private static final int IMAGE_FIELDS = 24;

  private OffloadBinary() {}

  static boolean startsAt(byte[] data, int start) {
    return Bytes.fits(start, 4, data.length) && Bytes.word(data, start) == MAGIC;
  }

  /** Hands over the images of the binary at {@code start}, and returns its end. */
  static int read(byte[] data, int start, Consumer<byte[]> images) {
    if (!Bytes.fits(start, HEADER_SIZE, data.length)) {
      throw corrupt("it ends within its header");
    }
    long version = Bytes.get(data, start + 4, 4);
    if (version < 1 || version > 2) {
      throw new InputError("offload binaries of version " + version + " are not supported");
    }
    long size = Bytes.get(data, start + 8, 8);
    if (size < HEADER_SIZE || !Bytes.fits(start, size, data.length)) {
      throw corrupt("it is shorter than its header says");
    }
    long entry = Bytes.get(data, start + 16, 8);
    for (long left = version == 1 ? 1 : Bytes.get(data, start + 24, 8); left != 0; left--) {
      if (!Bytes.fits(entry, ENTRY_SIZE, size)) {
        throw corrupt("it ends within its list of entries");
      }
      long offset = Bytes.get(data, start + (int) entry + IMAGE_FIELDS, 8);
      long length = Bytes.get(data, start + (int) entry + IMAGE_FIELDS + 8, 8);
      if (!Bytes.fits(offset, length, size)) {
        throw corrupt("an image goes past its end");
      }
      images.accept(
          Arrays.copyOfRange(data, start + (int) offset, start + (int) (offset + length)));
      entry += ENTRY_SIZE;
    }
    return start + (int) size;
  }

  private static InputError corrupt(String reason) {
    return new InputError("truncated or corrupt offload binary: " + reason);
  }
}
