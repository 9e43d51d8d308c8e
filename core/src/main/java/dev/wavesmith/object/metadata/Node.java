package dev.wavesmith.object.metadata;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A value in a metadata document. Lists and maps are mutable, and a map keeps its keys sorted. */
public final class Node implements Comparable<Node> {
  /** The kinds of value, in the order in which they sort as keys. */
  public enum Kind {
    SIGNED,
    UNSIGNED,
    NIL,
    BOOLEAN,
    FLOAT,
    STRING,
    LIST,
    MAP
  }

  private final Kind kind;
  private final long bits;
  private final String text;
  private final List<Node> items;
  private final Map<Node, Node> entries;
  private int line;

  private Node(Kind kind, long bits, String text) {
    this.kind = kind;
    this.bits = bits;
    this.text = text;
    this.items = kind == Kind.LIST ? new ArrayList<>() : List.of();
    this.entries = kind == Kind.MAP ? new TreeMap<>() : Map.of();
  }

  public static Node unsigned(long value) {
    return new Node(Kind.UNSIGNED, value, "");
  }

  public static Node signed(long value) {
    return new Node(Kind.SIGNED, value, "");
  }

  public static Node nil() {
    return new Node(Kind.NIL, 0, "");
  }

  public static Node bool(boolean value) {
    return new Node(Kind.BOOLEAN, value ? 1 : 0, "");
  }

  public static Node real(double value) {
    return new Node(Kind.FLOAT, Double.doubleToRawLongBits(value), "");
  }

  public static Node string(String value) {
    return new Node(Kind.STRING, 0, value);
  }

  public static Node list() {
    return new Node(Kind.LIST, 0, "");
  }

  public static Node map() {
    return new Node(Kind.MAP, 0, "");
  }

  public Kind kind() {
    return kind;
  }

  public boolean isInteger() {
    return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
  }

  public boolean isScalar() {
    return kind != Kind.LIST && kind != Kind.MAP;
  }

  /** An integer's value, or 1 or 0 for a boolean. */
  public long number() {
    return bits;
  }

  public double realValue() {
    return Double.longBitsToDouble(bits);
  }

  /** A string's value; empty for every other kind. */
  public String text() {
    return text;
  }

  /** A list's items; empty for every other kind. */
  public List<Node> items() {
    return items;
  }

  /** A map's entries; empty for every other kind. */
  public Map<Node, Node> entries() {
    return entries;
  }

  public @Nullable Node get(String key) {
    return kind == Kind.MAP ? entries.get(string(key)) : null;
  }

  /** The integer under a key. Here and below, a value of another type counts as absent. */
  public long number(String key, long otherwise) {
    Node value = get(key);
    return value != null && value.isInteger() ? value.bits : otherwise;
  }

  /** The string under a key, or an empty one. */
  public String text(String key) {
    Node value = get(key);
    return value == null ? "" : value.text;
  }

  /** The items of the list under a key, or none. */
  public List<Node> list(String key) {
    Node value = get(key);
    return value == null ? List.of() : value.items;
  }

  /** Sets an entry of this map, and returns the map. */
  public Node put(String key, Node value) {
    entries.put(string(key), value);
    return this;
  }

  /** Appends to this list, and returns the list. */
  public Node add(Node item) {
    items.add(item);
    return this;
  }

  /** An equal tree that shares no list or map with this one. */
  public Node copy() {
    Node copy = new Node(kind, bits, text).onLine(line);
    items.forEach(item -> copy.items.add(item.copy()));
    entries.forEach((key, value) -> copy.entries.put(key, value.copy()));
    return copy;
  }

  /** The line of the YAML text that this node came from, counted from 0. */
  public int line() {
    return line;
  }

  Node onLine(int number) {
    line = number;
    return this;
  }

  /** Orders scalars; only they can be keys. */
  @Override
  public int compareTo(Node other) {
    if (kind != other.kind) {
      return kind.compareTo(other.kind);
    }
    if (kind == Kind.STRING) {
      return text.compareTo(other.text);
    }
    if (kind == Kind.FLOAT) {
      return Double.compare(realValue(), other.realValue());
    }
    return kind == Kind.SIGNED
        ? Long.compare(bits, other.bits)
        : Long.compareUnsigned(bits, other.bits);
  }
}
