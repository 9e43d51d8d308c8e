package dev.wavesmith.machine.text;

import dev.wavesmith.machine.text.YamlNode.Kind;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Parses the part of YAML that MIR uses. Nearly all of a file is in literal blocks, which this
 * parser only steps over: they are then read in place, so that every span is one of the file.
 */
final class YamlParser {
  private final Source source;
  private final Source blamed;
  private final byte[] bytes;
  private final Limits limits;
  private final YamlScalars scalars;
  private int at;
  private int depth;

  /** {@code blamed} has the same bytes, under the name that errors are to show. */
  YamlParser(Source source, Source blamed, Limits limits) {
    this.blamed = blamed;
    this.source = source;
    this.limits = limits;
    bytes = source.text();
    scalars = new YamlScalars(source);
  }

  /** The next document that is not empty, or null at the end. */
  @Nullable YamlNode nextDocument() {
    while (true) {
      skipBlanks();
      if (at == bytes.length) {
        return null;
      } else if (atMarker()) {
        at += 3;
      } else if (bytes[at] == '%' && column() == 0) {
        at = source.lineEnd(at);
      } else {
        YamlNode document = node(-1);
        skipBlanks();
        if (at < bytes.length && !atMarker()) {
          throw error("Unexpected token. Expected Key or Block End");
        }
        return document;
      }
    }
  }

  /** The node at the current position, inside a collection that is indented by {@code parent}. */
  private YamlNode node(int parent) {
    enter();
    int start = at;
    YamlNode node;
    if (peek() == '|') {
      node = literalBlock(parent);
    } else if (atDash()) {
      node = blockSequence(column());
    } else {
      node = inlineNode(false);
      skipSpaces();
      if (node.kind == Kind.SCALAR && peek() == ':') {
        at = start;
        node = blockMapping(column());
      }
    }
    depth--;
    return node;
  }

  private YamlNode blockMapping(int indent) {
    YamlNode mapping = collection(Kind.MAPPING);
    do {
      mapping.children.add(inlineNode(false));
      skipSpaces();
      if (peek() != ':') {
        throw error("Could not find expected : for simple key");
      }
      at++;
      mapping.children.add(value(indent, true));
    } while (continuesAt(indent) && !atDash());
    return mapping;
  }

  private YamlNode blockSequence(int indent) {
    YamlNode sequence = collection(Kind.SEQUENCE);
    do {
      at++;
      sequence.children.add(value(indent, false));
    } while (continuesAt(indent) && atDash());
    return sequence;
  }

  private YamlNode value(int indent, boolean ofKey) {
    int after = at;
    skipBlanks();
    // A sequence may stand at the same indentation as its key.
    if (at < bytes.length
        && !atMarker()
        && (column() > indent || (ofKey && column() == indent && atDash()))) {
      return node(indent);
    }
    return new YamlNode(Kind.EMPTY, source.at(after), source.at(after));
  }

  private boolean continuesAt(int indent) {
    skipBlanks();
    if (at == bytes.length || atMarker()) {
      return false;
    }
    if (column() > indent) {
      throw error("Unexpected token. Expected Key or Block End");
    }
    return column() == indent;
  }

  private YamlNode literalBlock(int parent) {
    int header = at;
    int start = Math.min(nextLine(at), bytes.length);
    int indent = -1;
    for (at = start; at < bytes.length && !atMarker(); at = nextLine(at)) {
      int first = at;
      while (first < bytes.length && bytes[first] == ' ') {
        first++;
      }
      // Blank lines and those indented with a tab, which no key can be, belong to the block.
      if (first < bytes.length
          && bytes[first] != '\n'
          && bytes[first] != '\r'
          && (bytes[first] != '\t' || commentFollows(first))) {
        indent = indent < 0 ? Math.max(first - at, parent + 1) : indent;
        if (first - at < indent) {
          break;
        }
      }
    }
    at = Math.min(at, bytes.length);
    return new YamlNode(Kind.SCALAR, source.at(header), source.span(start, at));
  }

  private boolean commentFollows(int from) {
    int next = from;
    while (next < bytes.length && (bytes[next] == ' ' || bytes[next] == '\t')) {
      next++;
    }
    return next < bytes.length && bytes[next] == '#';
  }

  private int nextLine(int from) {
    byte[] text = bytes;
    int end = from;
    while (end < text.length && text[end] != '\n') {
      end++;
    }
    return end + 1;
  }

  private YamlNode inlineNode(boolean inFlow) {
    int c = peek();
    if (c == '[' || c == '{') {
      return flowCollection(c == '{');
    } else if (c == '&' || c == '*' || c == '>' || c == '?') {
      throw error("YAML anchors, aliases, folded blocks and complex keys are not supported");
    }
    YamlNode scalar = c == '\'' || c == '"' ? scalars.quoted(at) : scalars.plain(at, inFlow);
    at = scalar.span.end();
    return scalar;
  }

  private YamlNode flowCollection(boolean isMapping) {
    enter();
    YamlNode node = collection(isMapping ? Kind.MAPPING : Kind.SEQUENCE);
    char close = isMapping ? '}' : ']';
    at++;
    for (skipBlanks(); peek() != close; skipBlanks()) {
      node.children.add(flowEntry());
      if (isMapping) {
        if (peek() != ':') {
          throw error("Could not find expected : for simple key");
        }
        at++;
        node.children.add(flowEntry());
      }
      if (peek() == ',') {
        at++;
      } else if (peek() != close) {
        throw error(
            isMapping
                ? "Unexpected token. Expected Key, Flow Entry, or Flow Mapping End."
                : "Expected , between entries!");
      }
    }
    at++;
    depth--;
    return node;
  }

  private YamlNode flowEntry() {
    skipBlanks();
    YamlNode entry = inlineNode(true);
    skipBlanks();
    return entry;
  }

  private YamlNode collection(Kind kind) {
    Span start = source.at(at);
    return new YamlNode(kind, start, start);
  }

  private void enter() {
    if (++depth > limits.maxNesting()) {
      throw limits.tooDeep(source.at(at), "YAML collections");
    }
  }

  private void skipSpaces() {
    while (peek() == ' ' || peek() == '\t') {
      at++;
    }
  }

  private void skipBlanks() {
    while (at < bytes.length) {
      byte c = bytes[at];
      if (c == '#') {
        at = Math.min(nextLine(at), bytes.length);
      } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
        at++;
      } else {
        return;
      }
    }
  }

  private int peek() {
    return at < bytes.length ? bytes[at] : -1;
  }

  private int column() {
    return at - source.lineStart(at);
  }

  private boolean atDash() {
    return peek() == '-' && scalars.isBlankAt(at + 1);
  }

  /** Whether a line starts here with {@code ---} or {@code ...}. */
  private boolean atMarker() {
    int c = peek();
    return (c == '-' || c == '.')
        && (at == 0 || bytes[at - 1] == '\n')
        && at + 2 < bytes.length
        && bytes[at + 1] == c
        && bytes[at + 2] == c
        && (c == '.' || scalars.isBlankAt(at + 3));
  }

  private InputError error(String message) {
    return new InputError(blamed.at(at), message);
  }
}
