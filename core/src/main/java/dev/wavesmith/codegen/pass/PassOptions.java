package dev.wavesmith.codegen.pass;

import java.util.HashMap;
import java.util.Map;

/** The values that were given for pass flags. It is immutable. */
public final class PassOptions {
  public static final PassOptions NONE = new PassOptions(Map.of());

  private final Map<String, Object> byName;

  private PassOptions(Map<String, Object> byName) {
    this.byName = byName;
  }

  public <T> PassOptions with(PassFlag<T> flag, T value) {
    Map<String, Object> changed = new HashMap<>(byName);
    changed.put(flag.name(), value);
    return new PassOptions(changed);
  }

  /**
   * Sets a flag from text.
   *
   * @throws IllegalArgumentException if the text does not suit the flag
   */
  public <T> PassOptions withText(PassFlag<T> flag, String text) {
    return with(flag, flag.parse(text));
  }

  public <T> T get(PassFlag<T> flag) {
    return getOr(flag, flag.fallback());
  }

  /** The value if the flag was given, and otherwise another, such as a function's attribute. */
  public <T> T getOr(PassFlag<T> flag, T other) {
    Object given = byName.get(flag.name());
    return given == null ? other : flag.cast(given);
  }
}
