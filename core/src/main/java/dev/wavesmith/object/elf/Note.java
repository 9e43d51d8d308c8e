package dev.wavesmith.object.elf;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Sizes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One entry of a note section. */
@SuppressWarnings("ArrayRecordComponent") // Notes are never compared.
public record Note(String owner, int type, byte[] contents) {
  public static final String AMD = "AMD";
  public static final String AMDGPU = "AMDGPU";

  public static final int ISA_NAME = 11;
  public static final int LEGACY_PAL_METADATA = 12;
  public static final int METADATA = 32;

  private static final int HEADER_SIZE = 12;
  private static final int ALIGNMENT = 4;

  /** The notes at the start of a section's bytes, up to the first that is cut short. */
  public static List<Note> readAll(byte[] section) {
    return read(section, false);
  }

  /**
   * The notes of a section that hold metadata.
   *
   * @throws InputError if one is cut short
   */
  public static List<Note> readMetadata(byte[] section) {
    List<Note> notes = new ArrayList<>();
    for (Note note : read(section, true)) {
      if (note.isMetadata()) {
        notes.add(note);
      }
    }
    return notes;
  }

  private static List<Note> read(byte[] section, boolean needsMetadata) {
    List<Note> notes = new ArrayList<>();
    long at = 0;
    while (Bytes.fits(at, HEADER_SIZE, section.length)) {
      long ownerSize = Bytes.get(section, (int) at, 4);
      long size = Bytes.get(section, (int) at + 4, 4);
      long start = at + HEADER_SIZE + Sizes.alignUp(ownerSize, ALIGNMENT);
      if (!Bytes.fits(start, size, section.length)) {
        if (needsMetadata && Bytes.word(section, (int) at + 8) == METADATA) {
          throw new InputError(
              "the metadata note is cut short: it goes past the end of its section");
        }
        break;
      }
      int ownerLength = (int) Math.max(0, ownerSize - 1);
      notes.add(
          new Note(
              new String(section, (int) at + HEADER_SIZE, ownerLength, StandardCharsets.UTF_8),
              Bytes.word(section, (int) at + 8),
              Arrays.copyOfRange(section, (int) start, (int) (start + size))));
      at = start + Sizes.alignUp(size, ALIGNMENT);
    }
    return notes;
  }

  public boolean isMetadata() {
    return type == METADATA && owner.equals(AMDGPU);
  }

  public byte[] toBytes() {
    ByteSink out = new ByteSink().u32(owner.length() + 1L).u32(contents.length).u32(type);
    return out.string(owner).align(ALIGNMENT).bytes(contents).align(ALIGNMENT).toBytes();
  }
}
