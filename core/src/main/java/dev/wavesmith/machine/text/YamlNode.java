package dev.wavesmith.machine.text;

import dev.wavesmith.source.Span;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A YAML scalar, mapping or sequence, which knows its place in the source. */
final class YamlNode {
  /** The forms of a node. */
  enum Kind {
    EMPTY,
    SCALAR,
    MAPPING,
    SEQUENCE
  }

  final Kind kind;

  /** The whole node, with any quotes. */
  Span span;

  /** A scalar's value. It lies in the file itself unless it had escapes or was folded. */
  Span content;

  /** A sequence's elements, or a mapping's keys and values in turn. */
  final List<YamlNode> children;

  YamlNode(Kind kind, Span span, Span content) {
    this.kind = kind;
    this.span = span;
    this.content = content;
    children = kind == Kind.MAPPING || kind == Kind.SEQUENCE ? new ArrayList<>() : List.of();
  }

  /** A scalar's bytes, one to a char. */
  String text() {
    return new String(
        content.source().text(),
        content.start(),
        content.end() - content.start(),
        StandardCharsets.ISO_8859_1);
  }

  boolean isBlank() {
    return content.start() == content.end();
  }
}
