package dev.wavesmith.mc;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A section being filled. {@link Output#section} makes one for each name, group and unique id. */
public final class Section {
  public static final int NOT_UNIQUE = -1;

  /**
   * What a {@code .section} directive says.
   *
   * @param group the signature of the section's group, if it has {@code SHF_GROUP}
   * @param linkedTo a symbol of the section that {@code SHF_LINK_ORDER} refers to
   */
  public record Header(
      String name,
      int type,
      long flags,
      long entrySize,
      @Nullable Symbol group,
      boolean comdat,
      @Nullable Symbol linkedTo,
      long uniqueId) {
    public static Header of(String name, int type, long flags) {
      return of(name, type, flags, 0);
    }

    public static Header of(String name, int type, long flags, long entrySize) {
      return new Header(name, type, flags, entrySize, null, false, null, NOT_UNIQUE);
    }
  }

  private final Header header;
  private final Symbol start;

  /** The first fragment of each subsection; each leads to the rest. */
  final TreeMap<Integer, Fragment> subsections = new TreeMap<>();

  final List<Relocation> relocations = new ArrayList<>();
  long alignment = 1;
  long size;
  int index = -1;

  Section(Header header, Symbol start) {
    this.header = header;
    this.start = start;
  }

  public Header header() {
    return header;
  }

  public String name() {
    return header.name();
  }

  /** The symbol that stands for the section itself. */
  public Symbol start() {
    return start;
  }

  /** The size in bytes, once the section is laid out. */
  public long size() {
    return size;
  }

  public boolean has(long flag) {
    return (header.flags() & flag) != 0;
  }

  /** Whether the section takes room in memory but none in the file. */
  public boolean isZeroFilled() {
    return header.type() == Elf.SHT_NOBITS;
  }

  /** Raises the section's alignment to at least {@code bytes} without adding any padding. */
  public void alignAtLeast(long bytes) {
    alignment = Math.max(alignment, bytes);
  }
}
