package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import dev.wavesmith.testing.filecheck.Options.Switch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the directives in a check file. */
final class CheckFileReader {
  private static final String IMPLICIT_PREFIX = "IMPLICIT-CHECK";
  private static final String IMPLICIT_FLAG = "-implicit-check-not='";
  private static final List<Kind> SUFFIXED =
      List.of(Kind.NEXT, Kind.SAME, Kind.EMPTY, Kind.NOT, Kind.DAG, Kind.LABEL);

  /** A directive with a place in the order, and the DAG and NOT directives just before it. */
  record Check(List<Directive> unordered, Directive directive) {}

  /** What stands between a prefix and its colon. */
  private record Heading(Kind kind, int count, boolean literal) {}

  private final Cursor in;
  private final Options options;
  private final Prefixes prefixes;
  private final PatternParser patterns;
  private final List<Directive> implicitNots = new ArrayList<>();
  private final List<Directive> unordered = new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();
  private final Set<String> unused;
  private int lastDirectiveEnd;

  CheckFileReader(Source source, Options options, Prefixes prefixes, PatternParser patterns) {
    this.in = new Cursor(source, 0, source.length());
    this.options = options;
    this.prefixes = prefixes;
    this.patterns = patterns;
    this.unused = new TreeSet<>(prefixes.checks());
  }

  List<Check> read() {
    for (String text : options.implicitNots()) {
      readImplicitNot(text);
    }
    unordered.addAll(implicitNots);
    while (!in.atEnd()) {
      if (Prefixes.isWordPart(in.peek())) {
        readWord();
      } else {
        in.position++;
      }
    }
    requireUsedPrefixes();
    if (!unordered.isEmpty()) {
      Pattern nothing = new Pattern(List.of(), false);
      add(new Directive(Kind.END, "implicit EOF", 1, in.source.at(lastDirectiveEnd), 0, nothing));
    }
    return checks;
  }

  private void readImplicitNot(String text) {
    Source source = Source.of("command line", IMPLICIT_FLAG + text + "'");
    Cursor body = new Cursor(source, IMPLICIT_FLAG.length(), source.length() - 1);
    Span place = source.at(body.position);
    Pattern pattern = patterns.parse(body, Kind.NOT, false, IMPLICIT_PREFIX, Variables.NO_LINE);
    String name = IMPLICIT_PREFIX + Kind.NOT.suffix;
    implicitNots.add(new Directive(Kind.NOT, name, 1, place, implicitNots.size() + 1, pattern));
  }

  private void readWord() {
    int start = in.position;
    String prefix = prefixes.longestAt(in);
    if (prefix != null) {
      in.position += prefix.length();
      if (prefixes.comments().contains(prefix)) {
        if (in.accept(":")) {
          restOfLine();
          return;
        }
      } else {
        Heading heading = heading(prefix, start);
        if (heading != null) {
          readDirective(heading, prefix, in.source.at(start));
          return;
        }
      }
      in.position = start;
    }
    while (Prefixes.isWordPart(in.peek())) {
      in.position++;
    }
  }

  private Cursor restOfLine() {
    lastDirectiveEnd = in.source.lineEnd(in.position);
    return in.take(lastDirectiveEnd);
  }

  /** Passes the suffix, modifiers and colon; returns null if the word is no directive after all. */
  private @Nullable Heading heading(String prefix, int start) {
    if (in.accept("-")) {
      return suffixed(prefix);
    }
    if (!in.accept("_")) {
      return modifiers(Kind.PLAIN, 1);
    }
    try {
      if (suffixed(prefix) == null) {
        return null;
      }
    } catch (InputError alsoMalformed) {
      // The underscore is the first thing to mend, and is reported below.
    }
    String written = in.source.text(start, in.position);
    throw new InputError(in.source.at(start), "misspelled directive '" + written + "'");
  }

  private @Nullable Heading suffixed(String prefix) {
    if (in.accept("COUNT-")) {
      boolean negative = in.accept("-");
      String digits = in.digits(10);
      BigInteger count = digits.isEmpty() || negative ? BigInteger.ZERO : new BigInteger(digits);
      if (count.signum() == 0
          || count.bitLength() >= Integer.SIZE
          || (in.peek() != ':' && in.peek() != '{')) {
        throw in.error("invalid count in -COUNT specification on prefix '" + prefix + "'");
      }
      return modifiers(count.equals(BigInteger.ONE) ? Kind.PLAIN : Kind.COUNT, count.intValue());
    }
    int start = in.position;
    Kind kind = suffix();
    if (kind != null && in.accept("-")) {
      Kind second = suffix();
      Kind other = kind == Kind.NOT ? second : second == Kind.NOT ? kind : null;
      if (other != null && (other == Kind.DAG || other.isLineBound()) && in.peek() == ':') {
        in.position = start;
        throw in.error("unsupported -NOT combo on prefix '" + prefix + "'");
      }
      return null;
    }
    return kind == null ? null : modifiers(kind, 1);
  }

  private @Nullable Kind suffix() {
    for (Kind kind : SUFFIXED) {
      if (in.accept(kind.name())) {
        return kind;
      }
    }
    return null;
  }

  private @Nullable Heading modifiers(Kind kind, int count) {
    if (in.accept(":")) {
      return new Heading(kind, count, false);
    }
    if (!in.accept("{")) {
      return null;
    }
    do {
      if (!in.skipBlanks().accept("LITERAL")) {
        return null;
      }
    } while (in.skipBlanks().accept(","));
    return in.accept("}:") ? new Heading(kind, count, true) : null;
  }

  private void readDirective(Heading heading, String prefix, Span start) {
    unused.remove(prefix);
    if (!options.has(Switch.STRICT_WHITESPACE) || !options.has(Switch.MATCH_FULL_LINES)) {
      in.skipBlanks();
    }
    Kind kind = heading.kind;
    Span place = in.source.at(in.position);
    Pattern pattern = patterns.parse(restOfLine(), kind, heading.literal, prefix, place.line());
    String name = prefix + kind.suffix;
    if (kind == Kind.LABEL && pattern.usesVariables()) {
      throw new InputError(start, "found '" + name + ":' with variable definition or use");
    }
    if (kind.isLineBound() && checks.isEmpty()) {
      throw new InputError(start, "found '" + name + "' without previous '" + prefix + ": line");
    }
    add(
        new Directive(
            kind, heading.literal ? name + "{LITERAL}" : name, heading.count, place, 0, pattern));
  }

  private void add(Directive directive) {
    if (directive.kind().isUnordered()) {
      unordered.add(directive);
    } else {
      checks.add(new Check(List.copyOf(unordered), directive));
      unordered.clear();
      unordered.addAll(implicitNots);
    }
  }

  private void requireUsedPrefixes() {
    boolean noneUsed = unused.size() == prefixes.checks().size();
    boolean implicitNotsSuffice = !implicitNots.isEmpty() && options.checkPrefixes().isEmpty();
    if (!implicitNotsSuffice
        && (noneUsed || (!unused.isEmpty() && !options.has(Switch.ALLOW_UNUSED_PREFIXES)))) {
      throw new InputError(
          "no check strings found with prefix"
              + (unused.size() > 1 ? "es '" : " '")
              + String.join(":', '", unused)
              + ":'");
    }
  }
}
