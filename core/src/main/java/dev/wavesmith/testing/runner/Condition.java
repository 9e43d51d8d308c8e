package dev.wavesmith.testing.runner;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Evaluates the list after REQUIRES, UNSUPPORTED or XFAIL: features with {@code ! && || ( )}. */
final class Condition {
  private static final String FEATURE = "(?:[-+=.\\w]|\\{\\{.+?}})++";
  private static final Pattern TOKEN = Pattern.compile(FEATURE + "|&&|\\|\\||\\S");

  private final Deque<String> tokens = new ArrayDeque<>();
  private final Set<String> features;
  private final Span place;

  private Condition(String text, Set<String> features, Span place) {
    this.features = features;
    this.place = place;
    for (Matcher matcher = TOKEN.matcher(text); matcher.find(); ) {
      tokens.add(matcher.group());
    }
  }

  /** The truth of each item of a list. */
  static List<Boolean> evaluate(String list, Set<String> features, Span place) {
    Condition condition = new Condition(list, features, place);
    List<Boolean> truths = new ArrayList<>();
    do {
      truths.add(condition.accept("*") || condition.any());
    } while (condition.accept(",") && !condition.tokens.isEmpty());
    if (!condition.tokens.isEmpty()) {
      throw condition.expected("',' or an operator");
    }
    return truths;
  }

  private boolean any() {
    boolean truth = all();
    while (accept("||")) {
      truth |= all();
    }
    return truth;
  }

  private boolean all() {
    boolean truth = term();
    while (accept("&&")) {
      truth &= term();
    }
    return truth;
  }

  private boolean term() {
    if (accept("!")) {
      return !term();
    }
    if (accept("(")) {
      boolean truth = any();
      if (!accept(")")) {
        throw expected("')'");
      }
      return truth;
    }
    if (tokens.isEmpty() || !tokens.getFirst().matches(FEATURE)) {
      throw expected("a feature");
    }
    String name = tokens.remove();
    String regex = "\\Q" + name.replace("{{", "\\E(?:").replace("}}", ")\\Q") + "\\E";
    try {
      return name.equals("true")
          || features.stream().anyMatch(Pattern.compile(regex).asMatchPredicate());
    } catch (PatternSyntaxException malformed) {
      throw new InputError(place, "invalid regex in '" + name + "': " + malformed.getDescription());
    }
  }

  private boolean accept(String token) {
    boolean present = token.equals(tokens.peek());
    if (present) {
      tokens.remove();
    }
    return present;
  }

  private InputError expected(String what) {
    return new InputError(
        place,
        "expected "
            + what
            + (tokens.isEmpty() ? " at the end" : " before '" + tokens.peek() + "'"));
  }
}
