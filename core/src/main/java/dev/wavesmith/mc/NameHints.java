package dev.wavesmith.mc;

import dev.wavesmith.source.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Guesses what an undefined name was meant to be. */
public final class NameHints {
  /** A guess looks at every symbol, so only the first few diagnostics get one. */
  private static final int MAX_GUESSES = 20;

  private static final long MAX_NAMES_COMPARED = 100_000;

  private static final List<String> REGISTERS =
      List.of("vcc", "vcc_lo", "vcc_hi", "exec", "exec_lo", "exec_hi", "m0", "scc", "null", "off");

  private static final Pattern NUMBERED_REGISTER = Pattern.compile("(v|s|a|ttmp)[0-9]+");

  private NameHints() {}

  public static boolean isRegister(String name) {
    return REGISTERS.contains(name) || NUMBERED_REGISTER.matcher(name).matches();
  }

  /** The hint for a name that is a register in capitals, and otherwise null. */
  public static @Nullable String forCapitals(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return isRegister(lower) ? "registers are written in lower case: " + lower : null;
  }

  static String forUndefined(String name, Symbols symbols, int diagnosticsSoFar) {
    String capitals = forCapitals(name);
    if (capitals != null) {
      return capitals;
    }
    String nearest = null;
    if (diagnosticsSoFar < MAX_GUESSES
        && (long) diagnosticsSoFar * symbols.count() < MAX_NAMES_COMPARED) {
      List<String> candidates = new ArrayList<>();
      for (String other : symbols.names()) {
        if (symbols.get(other).isDefined()) {
          candidates.add(other);
        }
      }
      Collections.sort(candidates);
      candidates.addAll(REGISTERS);
      nearest = Spelling.nearest(name, candidates);
    }
    return nearest != null
        ? "did you mean " + nearest + "?"
        : "define it, or if another file does, declare it with .globl";
  }
}
