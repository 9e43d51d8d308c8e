package dev.wavesmith.object.bundle;

import static dev.wavesmith.object.elf.Bytes.startsWith;

import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads clang's offload bundles, which hold the same code for several GPUs. A host library has one
 * for each source file, laid end to end in a section, or offload binaries in their place.
 */
public final class OffloadBundles {
  private static final String MAGIC = "__CLANG_OFFLOAD_BUNDLE__";
  private static final List<String> HOST_SECTIONS = List.of(".hip_fatbin", ".llvm.offloading");
  private static final int ENTRY_HEADER_SIZE = 24;

  private final List<BundleEntry> entries = new ArrayList<>();
  private final List<byte[]> images = new ArrayList<>();
  private final Limits limits;
  private int bundles;
  private long searched;
  private long expanded;
  private long extracted;

  /** A reader whose limit holds for all the files that it is given together. */
  OffloadBundles(Limits limits) {
    this.limits = limits;
  }

  /** A source may start with a name such as {@code CCOB_SIZE}, but has no zero byte after it. */
  static boolean isBundle(byte[] data) {
    return startsWith(data, 0, MAGIC)
        || (startsWith(data, 0, CompressedBundle.MAGIC) && (data.length < 6 || data[5] == 0));
  }

  /**
   * The entries of a bundle, or of all bundles in a host's file.
   *
   * @throws InputError if the file is corrupt, or has offload binaries, whose images have no names
   */
  public static List<BundleEntry> read(byte[] data, Limits limits) {
    OffloadBundles reader = new OffloadBundles(limits);
    reader.readFile(data);
    if (reader.entries.size() < reader.images.size()) {
      throw new InputError(
          "extracting offload binaries is not supported; 'wavesmith disasm' reads their code");
    }
    return reader.entries;
  }

  /** The contents of all bundles and offload binaries that a file is or has. */
  List<byte[]> imagesIn(byte[] data) {
    int first = images.size();
    readFile(data);
    return List.copyOf(images.subList(first, images.size()));
  }

  private void readFile(byte[] data) {
    Container kind = Container.of(data);
    if (kind == Container.ELF) {
      ElfFile host = ElfFile.read(data);
      for (ElfSection section : host.sections()) {
        if (holdsImages(section.name())) {
          readSection(section.name(), host.bytes(section));
        }
      }
    } else if (kind == Container.WINDOWS) {
      WindowsFile host = new WindowsFile(data);
      for (WindowsFile.Section section : host.sections()) {
        if (holdsImages(section.name())) {
          readSection(section.name(), host.bytes(section));
        }
      }
    } else {
      readRun(data);
    }
  }

  private static boolean holdsImages(String section) {
    for (String name : HOST_SECTIONS) {
      if (section.equals(name) || section.equals(name.substring(0, WindowsFile.SHORT_NAME))) {
        return true;
      }
    }
    return section.startsWith(MAGIC);
  }

  private void readSection(String name, byte[] bytes) {
    // Sections may overlap, so that a small file could name the same bytes without end.
    searched += bytes.length;
    if (searched > limits.maxBytes()) {
      throw limits.tooLarge(null, "the content of the offload sections");
    } else if (name.startsWith(MAGIC)) {
      // A bundled host object keeps each entry in a section of its own.
      add(name.substring(MAGIC.length()), bytes);
    } else {
      readRun(bytes);
    }
  }

  static InputError corrupt(String reason) {
    return new InputError("truncated or corrupt offload bundle: " + reason);
  }

  private void readRun(byte[] data) {
    int at = 0;
    while (at < data.length) {
      if (startsWith(data, at, MAGIC)) {
        at = readBundle(data, at);
      } else if (startsWith(data, at, CompressedBundle.MAGIC)) {
        CompressedBundle compressed = new CompressedBundle(data, at);
        readBundle(compressed.expand(limits, expanded), 0);
        expanded += compressed.expandedSize();
        at = compressed.end();
      } else if (OffloadBinary.startsAt(data, at)) {
        at = OffloadBinary.read(data, at, this::addImage);
      } else {
        at++;
      }
    }
  }

  /** Reads the bundle at {@code start}, and returns its end. */
  private int readBundle(byte[] data, int start) {
    int at = start + MAGIC.length() + 8;
    if (at > data.length || !startsWith(data, start, MAGIC)) {
      throw corrupt("it has no header");
    }
    long end = at;
    for (long left = Bytes.get(data, at - 8, 8); left != 0; left--) {
      if (!Bytes.fits(at, ENTRY_HEADER_SIZE, data.length)) {
        throw corrupt("it ends within its list of entries");
      }
      long offset = Bytes.get(data, at, 8);
      long size = Bytes.get(data, at + 8, 8);
      long idLength = Bytes.get(data, at + 16, 8);
      at += ENTRY_HEADER_SIZE;
      if (!Bytes.fits(at, idLength, data.length)
          || !Bytes.fits(offset, size, (long) data.length - start)) {
        throw corrupt("an entry goes past its end");
      }
      String id = new String(data, at, (int) idLength, StandardCharsets.UTF_8);
      at += (int) idLength;
      int from = start + (int) offset;
      add(id, Arrays.copyOfRange(data, from, from + (int) size));
      end = Math.max(end, Math.max(at, from + size));
    }
    bundles++;
    return (int) end;
  }

  private void add(String id, byte[] bytes) {
    addImage(bytes);
    entries.add(new BundleEntry(bundles, id, bytes));
  }

  private void addImage(byte[] bytes) {
    extracted += bytes.length;
    if (extracted > limits.maxBytes()) {
      throw limits.tooLarge(null, "the content of the offload bundles");
    }
    images.add(bytes);
  }
}
