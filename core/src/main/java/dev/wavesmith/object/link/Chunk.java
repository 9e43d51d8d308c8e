package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.ObjectSection;
import dev.wavesmith.mc.Relocation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A part of an output section: an input section, or a table that the linker makes. */
final class Chunk {
  /** The address of a byte that is not in the output. */
  static final long DROPPED = -1;

  final String name;
  final int type;
  final long flags;
  final long entrySize;
  final List<Relocation> relocations;
  long alignment;
  long size;
  byte[] bytes;

  /** The place in the output section. */
  long offset;

  private @Nullable OutputSection output;

  /** The chunk that took over this one's pieces, if one did. */
  private @Nullable Chunk host;

  private @Nullable TreeMap<Long, Long> pieces;

  Chunk(ObjectSection section) {
    name = section.name();
    type = section.type();
    flags = section.flags() & ~Elf.SHF_GROUP;
    entrySize = section.entrySize();
    relocations = section.relocations();
    alignment = section.alignment();
    size = section.size();
    bytes = section.bytes();
  }

  Chunk(String name, int type, long flags, long alignment, long entrySize) {
    this.name = name;
    this.type = type;
    this.flags = flags;
    this.entrySize = entrySize;
    this.relocations = List.of();
    this.alignment = alignment;
    this.bytes = new byte[0];
  }

  boolean has(long flag) {
    return (flags & flag) != 0;
  }

  void setBytes(byte[] contents) {
    bytes = contents;
    size = contents.length;
  }

  void placeIn(OutputSection section) {
    output = section;
  }

  /** Records that the piece at {@code from} went to {@code to} in another chunk, or was dropped. */
  void movePiece(long from, Chunk newHost, long to) {
    if (pieces == null) {
      pieces = new TreeMap<>();
    }
    host = newHost;
    pieces.put(from, to);
  }

  boolean isSplit() {
    return host != null;
  }

  OutputSection output() {
    return host != null ? host.output() : Objects.requireNonNull(output);
  }

  long address() {
    return output().address + offset;
  }

  long addressOf(long inner) {
    if (host == null || pieces == null) {
      return address() + inner;
    }
    Map.Entry<Long, Long> piece = pieces.floorEntry(Math.max(0, inner));
    if (piece == null || piece.getValue() == DROPPED) {
      return DROPPED;
    }
    return host.address() + piece.getValue() + inner - piece.getKey();
  }
}
