package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Relocation;
import dev.wavesmith.object.elf.ByteSink;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.InputError;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins {@code .eh_frame} sections: each distinct common entry (CIE) once, followed by those of its
 * frame entries (FDEs) whose function is in the output.
 */
final class FrameTable {
  private record Entry(Chunk input, int start, int size) {}

  private final Chunk chunk = new Chunk(".eh_frame", Elf.SHT_PROGBITS, Elf.SHF_ALLOC, 1, 0);

  /** A common entry, then its frame entries. */
  private final Map<ByteBuffer, List<Entry>> groups = new LinkedHashMap<>();

  void add(Chunk input, InputObject object) {
    chunk.alignment = Math.max(chunk.alignment, input.alignment);
    Map<Long, Relocation> relocations = new HashMap<>();
    for (Relocation relocation : input.relocations) {
      relocations.put(relocation.offset(), relocation);
    }
    Map<Integer, List<Entry>> byOffset = new HashMap<>();
    int at = 0;
    input.movePiece(0, chunk, Chunk.DROPPED);
    while (at + 8 <= input.bytes.length && Bytes.word(input.bytes, at) != 0) {
      long size = 4 + Bytes.get(input.bytes, at, 4);
      int distance = Bytes.word(input.bytes, at + 4);
      List<Entry> group = byOffset.get(at + 4 - distance);
      if (size < 8 || !Bytes.fits(at, size, input.size) || (distance != 0 && group == null)) {
        throw new InputError(object.name + ": corrupt .eh_frame at offset " + at);
      }
      Entry entry = new Entry(input, at, (int) size);
      input.movePiece(at, chunk, Chunk.DROPPED);
      if (group == null) {
        ByteBuffer contents = ByteBuffer.wrap(input.bytes, at, entry.size());
        groups.putIfAbsent(contents, new ArrayList<>(List.of(entry)));
        byOffset.put(at, groups.get(contents));
      } else if (describesLinkedCode(relocations.get(at + 8L), object)) {
        group.add(entry);
      }
      at += entry.size();
    }
  }

  Chunk finish() {
    ByteSink out = new ByteSink();
    for (List<Entry> group : groups.values()) {
      int common = out.size();
      for (Entry entry : group) {
        int start = out.size();
        entry.input().movePiece(entry.start(), chunk, start);
        out.bytes(entry.input().bytes, entry.start(), entry.size());
        out.set(start + 4, 4, start == common ? 0 : start + 4 - common);
      }
    }
    chunk.setBytes(out.u32(0).toBytes());
    return chunk;
  }

  private static boolean describesLinkedCode(@Nullable Relocation start, InputObject object) {
    return start != null && start.symbol() >= 0 && !object.symbols.get(start.symbol()).isAbsolute();
  }
}
