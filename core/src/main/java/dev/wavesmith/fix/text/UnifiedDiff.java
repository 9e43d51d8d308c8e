package dev.wavesmith.fix.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes a change as a unified diff. It is known where each line went, so this takes linear time,
 * where a general diff takes the product of the lines and the edits.
 */
final class UnifiedDiff {
  private static final int CONTEXT = 3;

  /** A text whose lines keep their ends. */
  private static final class Lines {
    final byte[] text;
    final int count;

    /** The start of each line, and then the end of the text. */
    final int[] starts;

    Lines(byte[] text) {
      this.text = text;
      starts =
          IntStream.rangeClosed(0, text.length)
              .filter(at -> at == 0 || at == text.length || text[at - 1] == '\n')
              .toArray();
      count = starts.length - 1;
    }

    int lineOf(int offset) {
      int found = Arrays.binarySearch(starts, offset);
      return Math.min(found >= 0 ? found : -found - 2, count - 1);
    }

    boolean isSame(int line, Lines other, int otherLine) {
      return Arrays.equals(
          text,
          starts[line],
          starts[line + 1],
          other.text,
          other.starts[otherLine],
          other.starts[otherLine + 1]);
    }

    void write(char mark, int from, int to, TextBuffer out) {
      for (int line = from; line < to; line++) {
        out.append(mark).append(text, starts[line], starts[line + 1]);
        if (text[starts[line + 1] - 1] != '\n') {
          out.append("\n\\ No newline at end of file\n");
        }
      }
    }
  }

  /** The old lines from {@code from} up to {@code to}, and the new ones in their place. */
  private record Gap(int from, int to, int newFrom, int newTo) {}

  private final Change change;
  private final Lines old;
  private final Lines mended;
  private final TextBuffer out = new TextBuffer();

  UnifiedDiff(Change change) {
    this.change = change;
    old = new Lines(change.before());
    mended = new Lines(change.after());
  }

  /** A name as {@code patch} reads it, for which a bare one ends at the first blank. */
  private static String quoted(String name) {
    if (name.chars().noneMatch(c -> c <= ' ' || c == '"')) {
      return name;
    }
    return '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  byte[] toBytes() {
    byte[] name = quoted(change.file()).getBytes(UTF_8);
    out.append("--- ").append(name).append("\n+++ ").append(name).append('\n');
    List<Gap> gaps = gaps();
    int first = 0;
    for (int end = 1; end <= gaps.size(); end++) {
      if (end == gaps.size() || gaps.get(end).from - gaps.get(end - 1).to > 2 * CONTEXT) {
        hunk(gaps.subList(first, end));
        first = end;
      }
    }
    return out.toBytes();
  }

  /** An old line is kept if it is among the lines that its first and last bytes now span. */
  private List<Gap> gaps() {
    List<Gap> gaps = new ArrayList<>();
    int from = 0;
    int newFrom = 0;
    for (int line = 0; line < old.count; line++) {
      int at = Math.max(newFrom, mended.lineOf(change.moved().applyAsInt(old.starts[line])));
      int last = mended.lineOf(change.moved().applyAsInt(old.starts[line + 1] - 1));
      while (at <= last && !old.isSame(line, mended, at)) {
        at++;
      }
      if (at <= last) {
        if (from < line || newFrom < at) {
          gaps.add(new Gap(from, line, newFrom, at));
        }
        from = line + 1;
        newFrom = at + 1;
      }
    }
    if (from < old.count || newFrom < mended.count) {
      gaps.add(new Gap(from, old.count, newFrom, mended.count));
    }
    return gaps;
  }

  private void hunk(List<Gap> gaps) {
    Gap first = gaps.get(0);
    Gap last = gaps.get(gaps.size() - 1);
    int leading = Math.min(CONTEXT, first.from);
    int trailing = Math.min(CONTEXT, old.count - last.to);
    out.append("@@ -").append(range(first.from - leading, last.to + trailing));
    out.append(" +").append(range(first.newFrom - leading, last.newTo + trailing)).append(" @@\n");
    int line = first.from - leading;
    for (Gap gap : gaps) {
      old.write(' ', line, gap.from, out);
      old.write('-', gap.from, gap.to, out);
      mended.write('+', gap.newFrom, gap.newTo, out);
      line = gap.to;
    }
    old.write(' ', line, line + trailing, out);
  }

  private static String range(int from, int to) {
    return (from + 1) + "," + (to - from);
  }
}
