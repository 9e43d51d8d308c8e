package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import dev.wavesmith.testing.filecheck.Options.Switch;
import dev.wavesmith.testing.regex.Regex;
import dev.wavesmith.testing.regex.RegexError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Splits the patterns of one check file into text, {@code {{regex}}} and {@code [[variables]]}. */
final class PatternParser {
  private static final int MAX_BACK_REFERENCE = 9;

  private final Options options;
  private final Variables variables;

  /** A file repeats a few expressions thousands of times. */
  private final Map<String, Regex> compiled = new HashMap<>();

  private final Map<String, Integer> groupsByName = new HashMap<>();
  private int groups;

  PatternParser(Options options, Variables variables) {
    this.options = options;
    this.variables = variables;
  }

  Pattern parse(Cursor in, Kind kind, boolean literal, String prefix, int line) {
    boolean strict = options.has(Switch.STRICT_WHITESPACE);
    if (!strict || !options.has(Switch.MATCH_FULL_LINES)) {
      in.trimEnd();
    }
    if (in.atEnd() != (kind == Kind.EMPTY)) {
      String problem = in.atEnd() ? "empty check string" : "non-empty check string for empty check";
      throw in.error("found " + problem + " with prefix '" + prefix + ":'");
    }
    List<Piece> pieces = new ArrayList<>();
    boolean fullLine = options.has(Switch.MATCH_FULL_LINES) && kind != Kind.NOT;
    groups = 0;
    groupsByName.clear();
    if (kind == Kind.EMPTY) {
      pieces.add(wildcard("(\n$)", in));
    } else if (literal) {
      pieces.add(new Piece.Text(in.rest()));
    } else {
      if (fullLine) {
        pieces.add(wildcard(strict ? "^" : "^ *", in));
      }
      while (!in.atEnd()) {
        pieces.add(piece(in, line));
      }
      if (fullLine) {
        pieces.add(wildcard(strict ? "$" : " *$", in));
      }
    }
    return new Pattern(List.copyOf(pieces), options.has(Switch.IGNORE_CASE));
  }

  private Piece piece(Cursor in, int line) {
    if (in.startsWith("{{")) {
      int close = in.find("}}");
      if (close == in.end) {
        throw in.error("found start of regex string with no end '}}'");
      }
      Cursor body = new Cursor(in.source, in.position + 2, close);
      in.position = close + 2;
      Piece wildcard = wildcard(body.rest(), body);
      return body.find("|") < body.end ? group(new Piece.Group(wildcard, null, null)) : wildcard;
    }
    if (in.startsWith("[[") && !in.startsWith("[[[")) {
      Cursor body = new Cursor(in.source, in.position + 2, blockEnd(in));
      in.position = body.end + 2;
      return body.accept("#") ? numeric(body, line, false) : variable(body, line);
    }
    int start = in.position;
    do {
      in.position++;
    } while (!in.atEnd() && !atOpener(in));
    return new Piece.Text(new Cursor(in.source, start, in.position).rest());
  }

  private static boolean atOpener(Cursor in) {
    return (in.peek() == '{' && in.startsWith("{{")) || (in.peek() == '[' && in.startsWith("[["));
  }

  /** The offset of the {@code ]]} that closes a block, whose regex may hold brackets itself. */
  private static int blockEnd(Cursor opening) {
    Cursor in = new Cursor(opening.source, opening.position + 2, opening.end);
    for (int depth = 0; !in.atEnd(); in.position++) {
      if (depth == 0 && in.startsWith("]]")) {
        return in.position;
      } else if (in.peek() == '\\') {
        in.position++;
      } else if (in.peek() == '[') {
        depth++;
      } else if (in.peek() == ']' && --depth < 0) {
        throw in.error("missing closing \"]\" for regex variable");
      }
    }
    throw opening.error("Invalid substitution block, no ]] found");
  }

  private Piece variable(Cursor in, int line) {
    int colon = in.find(":");
    int blank = Math.min(in.find(" "), in.find("\t"));
    if (blank < colon) {
      throw new InputError(in.source.at(blank), "unexpected whitespace");
    }
    Span place = NumericParser.name(in);
    String name = place.text();
    Span start = in.source.at(place.start());
    if (colon < in.end) {
      if (name.startsWith("@") || !in.accept(":")) {
        throw new InputError(start, "invalid name in string variable definition");
      }
      declareString(name, start);
      groupsByName.put(name, groups + 1);
      Piece body = in.atEnd() ? new Piece.Text("") : wildcard(in.rest(), in);
      return group(new Piece.Group(body, name, null));
    }
    if (name.startsWith("@")) {
      in.position = place.start();
      return numeric(in, line, true);
    }
    if (!in.atEnd()) {
      throw new InputError(start, "invalid name in string variable use");
    }
    Integer group = groupsByName.get(name);
    if (group == null) {
      return new Piece.Substitution(place, null, NumberFormat.UNSIGNED);
    }
    if (group > MAX_BACK_REFERENCE) {
      throw new InputError(start, "Can't back-reference more than 9 variables");
    }
    return new Piece.BackReference(group);
  }

  void declareString(String name, Span place) {
    if (variables.numberDeclarations.containsKey(name)) {
      throw new InputError(place, "numeric variable with name '" + name + "' already exists");
    }
    variables.stringNames.add(name);
  }

  private Piece numeric(Cursor in, int line, boolean legacy) {
    Span whole = in.span();
    NumericParser parser = new NumericParser(in, variables, line, options.limits());
    NumericParser.Block block = legacy ? parser.lineBlock() : parser.block();
    Piece body =
        block.value() == null
            ? wildcard(block.format().wildcard(), in)
            : new Piece.Substitution(whole, block.value(), block.format());
    return block.name() == null ? body : group(new Piece.Group(body, block.name(), block.format()));
  }

  private Piece group(Piece.Group group) {
    groups++;
    return group;
  }

  private Piece wildcard(String text, Cursor place) {
    Regex regex = compiled.get(text);
    if (regex == null) {
      try {
        regex = new Regex(text, options.has(Switch.IGNORE_CASE), options.limits().maxNesting());
      } catch (RegexError malformed) {
        throw place.error("invalid regex: " + malformed.getMessage());
      }
      compiled.put(text, regex);
    }
    groups += regex.groups();
    return new Piece.Wildcard(regex);
  }
}
