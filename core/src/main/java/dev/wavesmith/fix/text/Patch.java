package dev.wavesmith.fix.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Splices that do not overlap, and where they move the rest of the text. */
public final class Patch {
  private final Map<String, List<Splice>> byFile = new HashMap<>();

  /** For each file and each end of a splice, how far the text from there on moves. */
  private final Map<String, TreeMap<Integer, Integer>> shifts = new HashMap<>();

  /** Insertions at one offset keep their order. */
  public Patch(List<Splice> splices) {
    List<Splice> sorted = new ArrayList<>(splices);
    sorted.sort(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end));
    for (Splice splice : sorted) {
      byFile.computeIfAbsent(splice.file(), file -> new ArrayList<>()).add(splice);
      TreeMap<Integer, Integer> moves = shifts.computeIfAbsent(splice.file(), f -> new TreeMap<>());
      int earlier = moves.isEmpty() ? 0 : moves.lastEntry().getValue();
      moves.put(splice.end(), earlier + splice.text().length() - (splice.end() - splice.start()));
    }
  }

  Set<String> files() {
    return byFile.keySet();
  }

  /** Where a statement is after the edits. */
  public Site moved(Site site) {
    TreeMap<Integer, Integer> moves = shifts.get(site.file());
    Map.Entry<Integer, Integer> move = moves == null ? null : moves.floorEntry(site.offset());
    return move == null ? site : new Site(site.file(), site.offset() + move.getValue());
  }

  /** Where a byte was before the edits; for a new one, where it was put. */
  int offsetBefore(String file, int offset) {
    int shift = 0;
    for (Splice splice : byFile.getOrDefault(file, List.of())) {
      if (offset - shift < splice.start() + splice.text().length()) {
        return Math.min(offset - shift, splice.start());
      }
      shift += splice.text().length() - (splice.end() - splice.start());
    }
    return offset - shift;
  }

  byte[] applyTo(String file, byte[] text) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(text.length);
    int copied = 0;
    for (Splice splice : byFile.getOrDefault(file, List.of())) {
      out.write(text, copied, splice.start() - copied);
      out.writeBytes(splice.text().getBytes(ISO_8859_1));
      copied = splice.end();
    }
    out.write(text, copied, text.length - copied);
    return out.toByteArray();
  }
}
