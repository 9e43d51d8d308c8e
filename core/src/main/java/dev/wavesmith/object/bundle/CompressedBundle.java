package dev.wavesmith.object.bundle;

import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/**
 * A bundle compressed with zlib or zstd. Its header is the magic, a version, a method, its own size
 * (from version 2), the expanded size and a hash; version 3 widens the sizes to 64 bits. A bundle
 * of version 1 ends where its compressed stream does.
 */
final class CompressedBundle {
  static final String MAGIC = "CCOB";

  private static final int SIZES_OFFSET = 8;
  private static final int HASH_SIZE = 8;
  private static final int ZLIB = 0;
  private static final int ZSTD = 1;

  private final byte[] data;
  private final int version;
  private final int method;
  private final int payload;
  private int end;
  private final long expandedSize;

  CompressedBundle(byte[] data, int start) {
    this.data = data;
    if (!Bytes.fits(start, SIZES_OFFSET, data.length)) {
      throw OffloadBundles.corrupt("it ends within its header");
    }
    version = (int) Bytes.get(data, start + 4, 2);
    method = (int) Bytes.get(data, start + 6, 2);
    if (version < 1 || version > 3 || (method != ZLIB && method != ZSTD)) {
      throw new InputError(
          "compressed bundles of version " + version + ", method " + method + " are not supported");
    }
    int width = version == 3 ? 8 : 4;
    int sizeOffset = start + SIZES_OFFSET + (version == 1 ? 0 : width);
    payload = sizeOffset + width + HASH_SIZE;
    if (payload > data.length) {
      throw OffloadBundles.corrupt("it ends within its header");
    }
    long size = version == 1 ? data.length - start : Bytes.get(data, start + SIZES_OFFSET, width);
    if (!Bytes.fits(start, size, data.length) || start + size < payload) {
      throw OffloadBundles.corrupt("its compressed data goes past its end");
    }
    end = version == 1 && method == ZSTD ? endOfZstdFrame() : start + (int) size;
    expandedSize = Bytes.get(data, sizeOffset, width);
  }

  /** Steps over the frame's header and blocks, since the decoder does not say how far it read. */
  private int endOfZstdFrame() {
    int flags = (int) field(payload + 4L, 1);
    boolean singleSegment = (flags & 0x20) != 0;
    int contentSizeWidth = flags >> 6 == 0 ? (singleSegment ? 1 : 0) : 1 << (flags >> 6);
    int dictionaryWidth = (1 << (flags & 3)) >> 1;
    long at = payload + 5L + (singleSegment ? 0 : 1) + dictionaryWidth + contentSizeWidth;
    for (boolean last = false; !last; ) {
      long block = field(at, 3);
      last = (block & 1) != 0;
      boolean repeatsOneByte = (block >> 1 & 3) == 1;
      at += 3 + (repeatsOneByte ? 1 : block >> 3);
    }
    boolean hasChecksum = (flags & 4) != 0;
    return (int) Math.min(data.length, at + (hasChecksum ? 4 : 0));
  }

  private long field(long offset, int width) {
    if (!Bytes.fits(offset, width, data.length)) {
      throw OffloadBundles.corrupt("its compressed data goes past its end");
    }
    return Bytes.get(data, (int) offset, width);
  }

  /** Known only once the bundle is expanded. */
  int end() {
    return end;
  }

  long expandedSize() {
    return expandedSize;
  }

  /** The limit counts the bytes that {@code earlier} bundles of the same file expanded to. */
  byte[] expand(Limits limits, long earlier) {
    if (expandedSize < 0
        || expandedSize > Math.min(limits.maxBytes() - earlier, Integer.MAX_VALUE - 8)) {
      throw limits.tooLarge(null, "the expanded offload bundle");
    }
    InputStream compressed = new ByteArrayInputStream(data, payload, end - payload);
    byte[] expanded;
    Inflater inflater = new Inflater();
    try (InputStream in =
        method == ZSTD
            ? new ZstdInputStream(compressed)
            : new InflaterInputStream(compressed, inflater)) {
      expanded = in.readNBytes((int) expandedSize);
      if (version == 1 && method == ZLIB) {
        // All that may be left of the stream is its checksum, in which no bundle can start.
        end = payload + (int) inflater.getBytesRead();
      }
    } catch (IOException | RuntimeException error) {
      // The zstd decoder reports bad input with unchecked exceptions of several kinds.
      throw OffloadBundles.corrupt("its data does not decompress");
    } finally {
      inflater.end();
    }
    if (expanded.length != expandedSize) {
      throw OffloadBundles.corrupt("its data is shorter than its header says");
    }
    return expanded;
  }
}
