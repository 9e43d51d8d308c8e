package dev.wavesmith.asm.amdgpu;

/** Turns into spaces the tabs that LLVM's YAML reader takes for one, and that ours would refuse. */
final class YamlTabs {
  private YamlTabs() {}

  /** Those are the tabs that indent, follow an indicator, or come before a comment or line end. */
  static void replace(byte[] text) {
    int at = 0;
    byte before = '\n';
    while (at < text.length) {
      if (isBlank(text[at])) {
        at = replaceInRun(text, at, before);
      } else {
        boolean opensString = (text[at] == '"' || text[at] == '\'') && startsValue(before);
        at = opensString ? closingQuote(text, at) : at;
        before = text[at++];
      }
    }
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\t';
  }

  private static boolean startsValue(byte before) {
    return "\n:-,[{".indexOf(before) >= 0;
  }

  /** Gives the end of the blanks at {@code start}. */
  private static int replaceInRun(byte[] text, int start, byte before) {
    int end = start;
    while (end < text.length && isBlank(text[end])) {
      end++;
    }
    if (before == '\n'
        || before == ':'
        || before == '-'
        || end == text.length
        || text[end] == '\n'
        || text[end] == '\r'
        || text[end] == '#') {
      for (int at = start; at < end; at++) {
        text[at] = ' ';
      }
    }
    return end;
  }

  /** The place of the quote that ends a string on its line, or {@code start} if none does. */
  private static int closingQuote(byte[] text, int start) {
    byte quote = text[start];
    for (int at = start + 1; at + 1 < text.length && text[at] != '\n'; at++) {
      if (quote == '"' ? text[at] == '\\' : text[at] == quote && text[at + 1] == quote) {
        at++;
      } else if (text[at] == quote) {
        return at;
      }
    }
    return start;
  }
}
