package dev.wavesmith.object.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The sections of a host's PE image or COFF object. */
final class WindowsFile {
  /** A section's name, and where its bytes are in the file. */
  record Section(String name, long offset, long size) {}

  /** An image keeps only this much of a section's name. */
  static final int SHORT_NAME = 8;

  private static final int X86_64 = 0x8664;
  private static final int ARM64 = 0xaa64;
  private static final int PE_OFFSET_FIELD = 0x3c;
  private static final int HEADER_SIZE = 20;
  private static final int SECTION_HEADER_SIZE = 40;
  private static final int SYMBOL_SIZE = 18;
  private static final int LONGEST_NAME = 256;

  // A "big object" has wider counts. It starts like an import stub, but for the first word of its
  // id.
  private static final int BIG_SIGNATURE = 0xffff0000;
  private static final int BIG_ID = 0xd1baa1c7;
  private static final int BIG_HEADER_SIZE = 56;
  private static final int BIG_SYMBOL_SIZE = 20;

  private final byte[] data;

  WindowsFile(byte[] data) {
    this.data = data;
  }

  static boolean isOne(byte[] data) {
    if (data.length < HEADER_SIZE) {
      return false;
    }
    long machine = Bytes.get(data, 0, 2);
    return machine == X86_64 || machine == ARM64 || isBigObject(data) || imageHeader(data) > 0;
  }

  private static boolean isBigObject(byte[] data) {
    return Bytes.word(data, 0) == BIG_SIGNATURE && Bytes.word(data, 12) == BIG_ID;
  }

  /** Where the COFF header of an image starts, or 0 for any other file. */
  private static int imageHeader(byte[] data) {
    if (!Bytes.startsWith(data, 0, "MZ") || data.length < PE_OFFSET_FIELD + 4) {
      return 0;
    }
    int signature = Bytes.word(data, PE_OFFSET_FIELD);
    return Bytes.startsWith(data, signature, "PE\0\0") ? signature + 4 : 0;
  }

  List<Section> sections() {
    if (isBigObject(data)) {
      return sections(BIG_HEADER_SIZE, field(44, 4), field(48, 4) + field(52, 4) * BIG_SYMBOL_SIZE);
    }
    long header = imageHeader(data);
    return sections(
        header + HEADER_SIZE + field(header + 16, 2),
        field(header + 2, 2),
        field(header + 8, 4) + field(header + 12, 4) * SYMBOL_SIZE);
  }

  private List<Section> sections(long table, long count, long strings) {
    List<Section> sections = new ArrayList<>();
    for (long at = table; at < table + count * SECTION_HEADER_SIZE; at += SECTION_HEADER_SIZE) {
      long size = field(at + 16, 4);
      long offset = field(at + 20, 4);
      String name = text(at, SHORT_NAME);
      if (name.matches("/[0-9]+")) {
        name = text(strings + Long.parseLong(name.substring(1)), LONGEST_NAME);
      }
      sections.add(new Section(name, offset, size));
    }
    return sections;
  }

  byte[] bytes(Section section) {
    require(section.offset(), section.size());
    return Arrays.copyOfRange(
        data, (int) section.offset(), (int) (section.offset() + section.size()));
  }

  private String text(long start, int most) {
    int length = 0;
    while (length < most && field(start + length, 1) != 0) {
      length++;
    }
    return new String(data, (int) start, length, UTF_8);
  }

  private long field(long offset, int width) {
    require(offset, width);
    return Bytes.get(data, (int) offset, width);
  }

  private void require(long offset, long size) {
    if (!Bytes.fits(offset, size, data.length)) {
      throw new InputError("truncated or corrupt Windows file: a header points past its end");
    }
  }
}
