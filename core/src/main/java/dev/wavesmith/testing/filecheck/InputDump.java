package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Color;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.testing.filecheck.Annotation.Outcome;
import dev.wavesmith.testing.filecheck.Options.DumpFilter;
import dev.wavesmith.testing.filecheck.Options.Switch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints the input with each annotation drawn under the lines that it covers. */
final class InputDump {
  private static final int ELLIPSIS_LINES = 3;
  private static final int LABEL_MARGIN = 3;

  /** An annotation with its label, and the lines that it covers. */
  private record Row(Annotation annotation, String label, int firstLine, int lastLine) {}

  private final Source input;
  private final Options options;
  private final TextBuffer out;
  private final List<Row> rows = new ArrayList<>();
  private final int labelWidth;
  private final int lineCount;

  InputDump(Source input, List<Annotation> annotations, Options options, TextBuffer out) {
    this.input = input;
    this.options = options;
    this.out = out;
    Map<String, Integer> totals = new HashMap<>();
    for (Annotation annotation : annotations) {
      totals.merge(labelOf(annotation.directive()), 1, Integer::sum);
    }
    int lines = input.length() == 0 ? 0 : input.line(input.length() - 1);
    int width = Integer.toString(lines).length();
    Map<String, Integer> seen = new HashMap<>();
    for (Annotation annotation : annotations) {
      String label = labelOf(annotation.directive());
      if (totals.getOrDefault(label, 0) > 1) {
        label += "'" + (seen.merge(label, 1, Integer::sum) - 1);
      }
      int lastLine = input.line(Math.max(annotation.start(), annotation.end() - 1));
      rows.add(new Row(annotation, label, input.line(annotation.start()), lastLine));
      width = Math.max(width, label.length());
      lines = Math.max(lines, lastLine);
    }
    labelWidth = width + LABEL_MARGIN;
    lineCount = lines;
  }

  private static String labelOf(Directive directive) {
    int implicit = directive.implicitIndex();
    return directive.kind().label
        + ":"
        + (implicit > 0 ? "imp" + implicit : directive.place().line());
  }

  void print() {
    BitSet shown = shownLines();
    Map<Integer, List<Row>> rowsByLine = rowsOn(shown);
    out.append("Input was:\n<<<<<<\n").append(color(Color.BOLD)).append(color(Color.PLAIN));
    for (int line = 1; line <= lineCount; line++) {
      if (shown.get(line)) {
        printLine(line, rowsByLine.getOrDefault(line, List.of()));
        continue;
      }
      int next = shown.nextSetBit(line);
      int last = next < 0 ? lineCount : next - 1;
      printGap(line, last);
      line = last;
    }
    out.append(">>>>>>\n");
  }

  private BitSet shownLines() {
    BitSet shown = new BitSet();
    DumpFilter filter = options.dumpFilter();
    shown.set(1, lineCount + 1, filter == DumpFilter.ALL);
    for (Row row : rows) {
      if (filter != DumpFilter.ERROR || row.annotation.outcome().belongsToError()) {
        long last = filter == DumpFilter.ANNOTATION_FULL ? row.lastLine : row.firstLine;
        int end = (int) Math.min(lineCount, last + options.dumpContext());
        shown.set(Math.max(1, row.firstLine - options.dumpContext()), end + 1);
      }
    }
    return shown;
  }

  private Map<Integer, List<Row>> rowsOn(BitSet lines) {
    Map<Integer, List<Row>> rowsByLine = new HashMap<>();
    for (Row row : rows) {
      for (int line = lines.nextSetBit(row.firstLine);
          line >= 0 && line <= row.lastLine;
          line = lines.nextSetBit(line + 1)) {
        rowsByLine.computeIfAbsent(line, absent -> new ArrayList<>()).add(row);
      }
    }
    return rowsByLine;
  }

  /** Prints an ellipsis for lines that are filtered out, unless they are no longer than one. */
  private void printGap(int first, int last) {
    int height = last - first + 1;
    if (height <= ELLIPSIS_LINES) {
      BitSet gap = new BitSet();
      gap.set(first, last + 1);
      Map<Integer, List<Row>> rowsByLine = rowsOn(gap);
      for (List<Row> under : rowsByLine.values()) {
        height += under.size();
      }
      for (int line = first; line <= last && height <= ELLIPSIS_LINES; line++) {
        printLine(line, rowsByLine.getOrDefault(line, List.of()));
      }
    }
    for (int dot = 0; dot < ELLIPSIS_LINES && height > ELLIPSIS_LINES; dot++) {
      out.append(color(Color.GRAY)).repeat(' ', labelWidth - 1).append('.');
      out.append(color(Color.PLAIN)).append('\n');
    }
  }

  private void printLine(int line, List<Row> under) {
    String number = Integer.toString(line);
    out.append(color(Color.GRAY)).repeat(' ', labelWidth - number.length()).append(number);
    out.append(": ").append(color(Color.PLAIN)).append(color(Color.BOLD));
    // With every match known, the text that none of them covers is highlighted.
    boolean highlights = options.has(Switch.VERBOSE) && options.has(Switch.COLOR);
    boolean highlighted = true;
    out.append(Color.ON_CYAN.when(highlights));
    byte[] text = input.text();
    int start = input.offsetOfLine(line);
    int end = start;
    for (boolean ended = false; end < text.length && !ended; end++) {
      if (highlights && highlighted == isMatched(end, under)) {
        highlighted = !highlighted;
        out.append(color(highlighted ? Color.ON_CYAN : Color.PLAIN));
      }
      ended = text[end] == '\n';
      out.appendByte(ended ? ' ' : text[end]);
    }
    out.append(color(Color.PLAIN)).append('\n');
    for (Row row : under) {
      printRow(row, line, start, end - start);
    }
  }

  private static boolean isMatched(int offset, List<Row> under) {
    for (Row row : under) {
      Annotation annotation = row.annotation;
      int end = Math.max(annotation.end(), annotation.start() + 1);
      if (annotation.outcome() == Outcome.FOUND && offset >= annotation.start() && offset < end) {
        return true;
      }
    }
    return false;
  }

  private void printRow(Row row, int line, int lineStart, int lineWidth) {
    Annotation annotation = row.annotation;
    boolean first = line == row.firstLine;
    int from = first ? annotation.start() - lineStart : 0;
    int to = Math.max(from + 1, Math.min(annotation.end() - lineStart, lineWidth));
    boolean bareNote = annotation.note() != null && annotation.start() == annotation.end();
    out.append(color(annotation.outcome().color)).append(row.label);
    out.repeat(' ', labelWidth - row.label.length() + 2 + from);
    out.append(bareNote ? ' ' : first ? annotation.outcome().marker : '~')
        .repeat('~', to - from - 1);
    String note = annotation.note() == null ? annotation.outcome().note : annotation.note();
    if (first && !note.isEmpty()) {
      out.repeat(' ', Math.max(0, lineWidth - to) + 1).append(note);
    }
    out.append('\n').append(color(Color.PLAIN));
  }

  private String color(Color color) {
    return color.when(options.has(Switch.COLOR));
  }
}
