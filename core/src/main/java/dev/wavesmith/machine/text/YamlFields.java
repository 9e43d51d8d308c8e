package dev.wavesmith.machine.text;

import dev.wavesmith.machine.text.YamlNode.Kind;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Typed access to the entries of one YAML mapping, which notices those that nobody asks for. */
final class YamlFields {
  private final YamlNode mapping;
  private final Source blamed;
  private final Map<String, Integer> unread = new LinkedHashMap<>();

  /** {@code blamed} has the file's bytes, under the name that errors in the YAML are to show. */
  YamlFields(YamlNode mapping, Source blamed) {
    this.mapping = mapping;
    this.blamed = blamed;
    if (mapping.kind != Kind.MAPPING && mapping.kind != Kind.EMPTY) {
      throw error(mapping, "not a mapping");
    }
    for (int i = 0; i < mapping.children.size(); i += 2) {
      YamlNode key = mapping.children.get(i);
      if (unread.put(key.text(), i) != null) {
        throw error(key, "duplicated mapping key '" + key.text() + "'");
      }
    }
  }

  boolean has(String key) {
    return unread.containsKey(key);
  }

  private @Nullable YamlNode take(String key) {
    Integer index = unread.remove(key);
    return index == null ? null : mapping.children.get(index + 1);
  }

  @Nullable YamlNode scalar(String key) {
    YamlNode node = take(key);
    if (node != null && node.kind != Kind.SCALAR && node.kind != Kind.EMPTY) {
      throw error(node, "unexpected scalar");
    }
    return node;
  }

  /** The scalar, or null if it is missing or empty. */
  @Nullable YamlNode filled(String key) {
    YamlNode node = scalar(key);
    return node == null || node.isBlank() ? null : node;
  }

  YamlNode required(String key) {
    YamlNode node = scalar(key);
    if (node == null) {
      throw error(mapping, "missing required key '" + key + "'");
    }
    return node;
  }

  boolean flag(String key, boolean fallback) {
    YamlNode node = scalar(key);
    if (node == null) {
      return fallback;
    }
    return switch (node.text()) {
      case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON" -> true;
      case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF" -> false;
      default -> throw error(node, "invalid boolean");
    };
  }

  long signed(String key, long fallback) {
    YamlNode node = scalar(key);
    return node == null ? fallback : number(node, true);
  }

  long unsigned(String key, long fallback) {
    YamlNode node = scalar(key);
    return node == null ? fallback : number(node, false);
  }

  int unsigned32(String key, int fallback) {
    YamlNode node = scalar(key);
    long value = node == null ? Integer.toUnsignedLong(fallback) : number(node, false);
    if (node != null && value >>> 32 != 0) {
      throw error(node, "out of range number");
    }
    return (int) value;
  }

  long number(YamlNode node, boolean signed) {
    String text = node.text();
    try {
      if (text.startsWith("0x") || text.startsWith("0X")) {
        return Long.parseUnsignedLong(text.substring(2), 16);
      }
      return signed
          ? Long.decode(text)
          : Long.parseUnsignedLong(text, text.startsWith("0") ? 8 : 10);
    } catch (NumberFormatException notANumber) {
      throw error(node, "invalid number");
    }
  }

  /** A power of two, which is 1 if the key is missing or, where that is allowed, zero. */
  long alignment(String key, boolean zeroIsAllowed) {
    YamlNode node = scalar(key);
    long value = node == null ? 1 : number(node, false);
    if (node != null && Long.bitCount(value) != 1 && !(zeroIsAllowed && value == 0)) {
      throw error(node, zeroIsAllowed ? "must be 0 or a power of two" : "must be a power of two");
    }
    return value == 0 ? 1 : value;
  }

  /** One of the choices; the first if the key is missing. */
  String choice(String key, String... choices) {
    YamlNode node = scalar(key);
    if (node != null && !Arrays.asList(choices).contains(node.text())) {
      throw error(node, "unknown enumerated scalar");
    }
    return node == null ? choices[0] : node.text();
  }

  /** The nested mapping, which is empty if the key is missing. */
  YamlFields mapping(String key) {
    YamlNode node = take(key);
    return new YamlFields(
        node == null ? new YamlNode(Kind.EMPTY, mapping.span, mapping.span) : node, blamed);
  }

  private List<YamlNode> sequence(String key) {
    YamlNode node = take(key);
    if (node != null
        && node.kind != Kind.SEQUENCE
        && (node.kind == Kind.MAPPING || !node.isBlank())) {
      throw error(node, "not a sequence");
    }
    return node == null ? List.of() : node.children;
  }

  List<YamlNode> scalars(String key) {
    List<YamlNode> elements = sequence(key);
    for (YamlNode element : elements) {
      if (element.kind != Kind.SCALAR) {
        throw error(element, "unexpected scalar");
      }
    }
    return elements;
  }

  List<YamlFields> mappings(String key) {
    List<YamlFields> elements = new ArrayList<>();
    for (YamlNode element : sequence(key)) {
      elements.add(new YamlFields(element, blamed));
    }
    return elements;
  }

  /** Refuses a list that this target has no use for, unless it is empty. */
  void refuse(String key, String message) {
    List<YamlNode> elements = sequence(key);
    if (!elements.isEmpty()) {
      throw new InputError(elements.get(0).span, message);
    }
  }

  /** Fails if the mapping has a key that has not been asked for. */
  void finish() {
    if (!unread.isEmpty()) {
      YamlNode key = mapping.children.get(unread.values().iterator().next());
      throw error(key, "unknown key '" + key.text() + "'");
    }
  }

  Span span() {
    return mapping.span;
  }

  InputError error(YamlNode node, String message) {
    return new InputError(blamed.span(node.span.start(), node.span.end()), message);
  }
}
