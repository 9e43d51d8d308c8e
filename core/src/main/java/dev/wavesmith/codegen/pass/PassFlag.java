package dev.wavesmith.codegen.pass;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A flag that steers a pass. Once a {@link PassInfo} lists it, llc and the API accept it.
 *
 * @param name the flag without its dash
 * @param fallback the value when the flag is not given
 * @param choices all its values, the fallback first; empty for a number or a pattern
 */
public record PassFlag<T>(String name, Kind kind, T fallback, List<T> choices, String help) {
  /** How a value is written. */
  public enum Kind {
    SWITCH,
    NUMBER,
    WORD,
    PATTERN
  }

  /** This one steers the writing of code as well as the legalizer. */
  public static final PassFlag<Integer> CODE_OBJECT_VERSION =
      ofChoice(
          "amdhsa-code-object-version",
          List.of(6, 5, 4),
          "The version of a module that does not state one");

  public static PassFlag<Boolean> ofSwitch(String name, boolean fallback, String help) {
    return new PassFlag<>(name, Kind.SWITCH, fallback, List.of(fallback, !fallback), help);
  }

  public static PassFlag<Long> ofNumber(String name, long fallback, String help) {
    return new PassFlag<>(name, Kind.NUMBER, fallback, List.of(), help);
  }

  /** The first choice is the fallback. Each is written in lower case, without underscores. */
  public static <T> PassFlag<T> ofChoice(String name, List<T> choices, String help) {
    return new PassFlag<>(name, Kind.WORD, choices.get(0), choices, help);
  }

  /** A regular expression, which is empty unless it is given. */
  public static PassFlag<String> ofPattern(String name, String help) {
    return new PassFlag<>(name, Kind.PATTERN, "", List.of(), help);
  }

  /** The choices as they are written. */
  public List<String> words() {
    List<String> words = new ArrayList<>();
    for (T choice : choices) {
      words.add(String.valueOf(choice).toLowerCase(Locale.ROOT).replace("_", ""));
    }
    return words;
  }

  /**
   * The value that a text stands for.
   *
   * @throws IllegalArgumentException if there is none
   */
  T parse(String text) {
    int choice = words().indexOf(text);
    if (choice >= 0) {
      return choices.get(choice);
    } else if (kind == Kind.NUMBER
        && text.matches("[0-9]+")
        && new BigInteger(text).bitLength() < Long.SIZE) {
      return cast(Long.valueOf(text));
    } else if (kind == Kind.PATTERN) {
      return cast(text);
    }
    throw new IllegalArgumentException("'" + text + "' is no value for " + name);
  }

  @SuppressWarnings("unchecked") // Each factory pairs a kind with its type.
  T cast(Object value) {
    return (T) value;
  }
}
