package dev.wavesmith.ir;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a function, result or argument. Keywords and quoted keys share one name space:
 * {@code align 4}, {@code memory(none)} and {@code "key"="value"} all map a key to text.
 */
public final class Attributes {
  private final Map<String, String> values = new LinkedHashMap<>();
  private final Map<String, String> keywordSpellings = new LinkedHashMap<>();
  private @Nullable IrType pointee;

  public boolean has(String key) {
    return values.containsKey(key);
  }

  /** The attribute's value, which is empty for a bare keyword; null if it is absent. */
  public @Nullable String get(String key) {
    return values.get(key);
  }

  public boolean isTrue(String key) {
    return "true".equals(values.get(key));
  }

  /** The attribute's value as a number, or the fallback if it is absent or no number. */
  public long integer(String key, long fallback) {
    return integer(key, 0, fallback);
  }

  /** One of the numbers in a value such as {@code "1,256"}, or the fallback. */
  public long integer(String key, int index, long fallback) {
    String value = values.get(key);
    if (value == null) {
      return fallback;
    }
    String[] parts = value.split(",", -1);
    try {
      return index < parts.length ? Long.decode(parts[index].trim()) : fallback;
    } catch (NumberFormatException notANumber) {
      return fallback;
    }
  }

  /** The type in {@code byref(T)}, {@code byval(T)} or {@code sret(T)}. */
  public @Nullable IrType pointee() {
    return pointee;
  }

  public void put(String key, String value) {
    values.put(key, value);
  }

  void setPointee(IrType type) {
    pointee = type;
  }

  void addAll(Attributes other) {
    values.putAll(other.values);
    keywordSpellings.putAll(other.keywordSpellings);
  }

  void putKeyword(String keyword, String value, String spelling) {
    values.put(keyword, value);
    keywordSpellings.put(keyword, spelling);
  }

  /** The attributes that are keywords, as they were written. */
  String keywords() {
    return String.join(" ", keywordSpellings.values());
  }

  /** The contents of an attribute group: the keywords, then the quoted keys in order. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(keywords());
    for (Map.Entry<String, String> entry : new TreeMap<>(values).entrySet()) {
      if (!keywordSpellings.containsKey(entry.getKey())) {
        text.append(text.isEmpty() ? "\"" : " \"")
            .append(IrNames.escape(entry.getKey()))
            .append('"');
        if (!entry.getValue().isEmpty()) {
          text.append("=\"").append(IrNames.escape(entry.getValue())).append('"');
        }
      }
    }
    return text.toString();
  }
}
