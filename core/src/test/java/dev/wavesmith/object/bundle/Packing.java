package dev.wavesmith.object.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.object.elf.ByteSink;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.DeflaterOutputStream;

/** Writes the containers that the product only reads. */
public final class Packing {
  private Packing() {}

  public static byte[] joined(byte[] first, byte[] second) {
    return new ByteSink().bytes(first).bytes(second).toBytes();
  }

  public static byte[] bundle(List<byte[]> files) {
    ByteSink header = text("__CLANG_OFFLOAD_BUNDLE__").u64(files.size());
    ByteSink contents = new ByteSink();
    for (byte[] file : files) {
      byte[] id = "hipv4-amdgcn-amd-amdhsa--".getBytes(UTF_8);
      header.u64(256L + contents.size()).u64(file.length).u64(id.length).bytes(id);
      contents.bytes(file);
    }
    return header.padTo(256).bytes(contents.toBytes()).toBytes();
  }

  public static byte[] compressed(byte[] plain, int version, boolean zstd) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        zstd ? new ZstdOutputStream(packed) : new DeflaterOutputStream(packed)) {
      out.write(plain);
    }
    ByteSink out = text("CCOB").u16(version).u16(zstd ? 1 : 0);
    switch (version) {
      case 1 -> out.u32(plain.length);
      case 2 -> out.u32(24L + packed.size()).u32(plain.length);
      default -> out.u64(32L + packed.size()).u64(plain.length);
    }
    return out.u64(0).bytes(packed.toByteArray()).toBytes();
  }

  static byte[] offloadBinary(int version, List<byte[]> images) {
    long start = 32 + 40L * images.size();
    ByteSink entries = new ByteSink();
    ByteSink contents = new ByteSink();
    for (byte[] image : images) {
      entries.u64(1).u64(start).u64(0).u64(start + contents.size()).u64(image.length);
      contents.bytes(image);
    }
    return new ByteSink()
        .u32(0xad10ff10L)
        .u32(version)
        .u64(start + contents.size())
        .u64(32)
        .u64(version == 1 ? 40 : images.size())
        .bytes(entries.toBytes())
        .bytes(contents.toBytes())
        .toBytes();
  }

  /** An archive's member, with the name field as it is given. */
  static byte[] member(String name, byte[] bytes) {
    return text("%-48s%-10d`\n".formatted(name, bytes.length))
        .bytes(bytes)
        .bytes("\n".repeat(bytes.length % 2).getBytes(UTF_8))
        .toBytes();
  }

  static byte[] archive(List<byte[]> members) {
    ByteSink out = text("!<arch>\n");
    members.forEach(out::bytes);
    return out.toBytes();
  }

  /** A PE image with one section, whose name has eight characters. */
  static byte[] windowsImage(String section, byte[] bytes) {
    ByteSink out = text("MZ").padTo(0x3c).u32(0x40).bytes("PE\0\0".getBytes(UTF_8));
    out.u16(0x8664).u16(1).u32(0).u64(0).u16(16).u16(0).u64(0).u64(0);
    return withSection(out, section, bytes).toBytes();
  }

  /** A COFF object with one section, whose name is in the table of strings. */
  static byte[] windowsObject(String section, byte[] bytes, boolean big) {
    ByteSink out = new ByteSink();
    if (big) {
      out.u32(0xffff0000L).u16(2).u16(0x8664).u32(0).u32(0xd1baa1c7L).padTo(44);
      out.u32(1).u32(56L + 40 + bytes.length).u32(0);
    } else {
      out.u16(0x8664).u16(1).u32(0).u32(20L + 40 + bytes.length).u32(0).u32(0);
    }
    byte[] name = (section + "\0").getBytes(UTF_8);
    return withSection(out, "/4\0\0\0\0\0\0", bytes).u32(4L + name.length).bytes(name).toBytes();
  }

  private static ByteSink withSection(ByteSink out, String name, byte[] bytes) {
    int contents = out.size() + 40;
    out.bytes(name.getBytes(UTF_8)).u64(0).u32(bytes.length).u32(contents);
    return out.padTo(contents).bytes(bytes);
  }

  private static ByteSink text(String text) {
    return new ByteSink().bytes(text.getBytes(UTF_8));
  }
}
