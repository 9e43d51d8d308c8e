package dev.wavesmith.object.metadata;

import org.jspecify.annotations.Nullable;

/**
 * Reads the YAML that compilers and most authors write: blocks, flow collections, and ASCII scalars
 * on one line with no escapes. Starting the YAML library takes longer than assembling a kernel, so
 * it is kept for what this reader declines, which includes everything that is wrong.
 */
final class PlainYaml {
  private static final String INDICATORS = "-?:,[]{}#&*!|>'\"%@`";
  private static final String FLOW_INDICATORS = ",[]{}";
  private static final char END = 0;

  /** YAML allows no longer key without an explicit mark. */
  private static final int LONGEST_KEY = 1000;

  private static final class Declined extends Exception {
    private static final long serialVersionUID = 1L;

    Declined() {
      super(null, null, false, false);
    }
  }

  private final char[] text;
  private final int maxDepth;
  private int at;
  private int line;
  private int lineStart;

  private PlainYaml(String text, int maxDepth) {
    this.text = (text + END + END + END + END).toCharArray();
    this.maxDepth = maxDepth;
  }

  /** The document, or null if the text needs the full reader. */
  static @Nullable Node read(String text, int maxDepth) {
    try {
      PlainYaml reader = new PlainYaml(text, maxDepth);
      reader.skipMarker('-');
      Node document = reader.block(0);
      reader.skipMarker('.');
      return reader.at == text.length() ? document : null;
    } catch (Declined declined) {
      return null;
    }
  }

  private void skipMarker(char mark) throws Declined {
    skipBlankLines();
    if (isMarker(mark)) {
      at += 3;
      endLine();
    }
  }

  private Node block(int depth) throws Declined {
    require(depth <= maxDepth && column() >= 0);
    if (isDash()) {
      return sequence(depth);
    }
    int start = at;
    Node value = inline(false, depth);
    if (text[at] == ':') {
      at = start;
      return mapping(depth);
    }
    endLine();
    return value;
  }

  private Node sequence(int depth) throws Declined {
    Node list = Node.list().onLine(line);
    int indent = column();
    while (column() == indent && isDash()) {
      at++;
      require(!isAtEndOfLine());
      list.add(block(depth + 1));
    }
    require(column() <= indent);
    return list;
  }

  private Node mapping(int depth) throws Declined {
    Node map = Node.map().onLine(line);
    int indent = column();
    while (column() == indent) {
      Node key = key(false);
      Node value;
      if (isAtEndOfLine()) {
        endLine();
        require(column() > indent || (column() == indent && isDash()));
        value = block(depth + 1);
      } else {
        value = inline(false, depth + 1);
        endLine();
      }
      require(map.entries().put(key, value) == null);
    }
    require(column() < indent);
    return map;
  }

  private Node key(boolean inFlow) throws Declined {
    int start = at;
    Node key = scalar(inFlow);
    require(text[at] == ':' && isBlank(text[at + 1]) && at - start < LONGEST_KEY);
    at++;
    return key;
  }

  private Node inline(boolean inFlow, int depth) throws Declined {
    require(depth <= maxDepth && !isAtEndOfLine());
    if (text[at] != '[' && text[at] != '{') {
      return scalar(inFlow);
    }
    boolean isMap = text[at++] == '{';
    Node collection = (isMap ? Node.map() : Node.list()).onLine(line);
    boolean more = true;
    while (!isAtEndOfLine() && more && text[at] != (isMap ? '}' : ']')) {
      if (isMap) {
        require(collection.entries().put(key(true), inline(true, depth + 1)) == null);
      } else {
        collection.add(inline(true, depth + 1));
      }
      more = !isAtEndOfLine() && text[at] == ',';
      at += more ? 1 : 0;
    }
    require(text[at++] == (isMap ? '}' : ']'));
    return collection;
  }

  private Node scalar(boolean inFlow) throws Declined {
    char first = text[at];
    if (first == '\'' || first == '"') {
      int start = ++at;
      while (text[at] != first) {
        require(isPrintable(text[at]) && text[at++] != '\\');
      }
      return Scalars.infer(new String(text, start, at++ - start)).onLine(line);
    }
    require(INDICATORS.indexOf(first) < 0 || (first == '-' && Character.isDigit(text[at + 1])));
    int start = at;
    int end = at;
    for (char next = first; isPrintable(next); next = text[++at]) {
      if ((next == ':' && (inFlow || isBlank(text[at + 1])))
          || (next == '#' && text[at - 1] == ' ')
          || (inFlow && (next == '?' || FLOW_INDICATORS.indexOf(next) >= 0))) {
        break;
      }
      end = next == ' ' ? end : at + 1;
    }
    require(end > start);
    return Scalars.infer(new String(text, start, end - start)).onLine(line);
  }

  /** Passes spaces and a comment, and says whether the line ends there. */
  private boolean isAtEndOfLine() {
    while (text[at] == ' ') {
      at++;
    }
    if (text[at] == '#' && (at == lineStart || text[at - 1] == ' ')) {
      while (isPrintable(text[at])) {
        at++;
      }
    }
    at += text[at] == '\r' && text[at + 1] == '\n' ? 1 : 0;
    return text[at] == '\n' || text[at] == END;
  }

  private void endLine() throws Declined {
    require(isAtEndOfLine());
    skipBlankLines();
  }

  private void skipBlankLines() {
    while (isAtEndOfLine() && text[at] == '\n') {
      lineStart = ++at;
      line++;
    }
  }

  /** The column of what comes next, or -1 at the end of the document. */
  private int column() {
    return text[at] == END || isMarker('.') || isMarker('-') ? -1 : at - lineStart;
  }

  private boolean isMarker(char mark) {
    return at == lineStart
        && text[at] == mark
        && text[at + 1] == mark
        && text[at + 2] == mark
        && isBlank(text[at + 3]);
  }

  private boolean isDash() {
    return text[at] == '-' && isBlank(text[at + 1]);
  }

  private static boolean isBlank(char character) {
    return character <= ' ';
  }

  private static boolean isPrintable(char character) {
    return character >= ' ' && character <= '~';
  }

  private static void require(boolean condition) throws Declined {
    if (!condition) {
      throw new Declined();
    }
  }
}
