package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Gives the variables of {@code -D} their values. */
final class Definitions {
  private Definitions() {}

  /** Returns what is wrong with the definitions, placed in a text made up to list them. */
  static List<Diagnostic> apply(Options options, Variables variables, PatternParser patterns) {
    List<String> definitions = options.definitions();
    TextBuffer listing = new TextBuffer();
    int[] starts = new int[definitions.size()];
    int[] ends = new int[definitions.size()];
    for (int index = 0; index < starts.length; index++) {
      String definition = definitions.get(index);
      boolean numeric = definition.startsWith("#");
      listing.append("Global define #").decimal(index + 1L).append(": ");
      listing.append(numeric ? definition + " (parsed as: [[" : "");
      starts[index] = listing.length();
      listing.append(numeric ? definition.replaceFirst("=", ":") : definition);
      ends[index] = listing.length();
      listing.append(numeric ? "]])\n" : "\n");
    }
    Source source = Source.verbatim("Global defines", listing.toBytes());
    List<Diagnostic> problems = new ArrayList<>();
    for (int index = 0; index < starts.length; index++) {
      Cursor in = new Cursor(source, starts[index], ends[index]);
      try {
        if (in.accept("#")) {
          defineNumber(in, options, variables, problems);
        } else {
          defineString(in, variables, patterns);
        }
      } catch (InputError error) {
        problems.add(error.diagnostic());
      }
    }
    return problems;
  }

  private static void defineNumber(
      Cursor in, Options options, Variables variables, List<Diagnostic> problems) {
    Span whole = in.span();
    NumericParser.Block block =
        new NumericParser(in, variables, Variables.NO_LINE, options.limits()).block();
    if (block.name() == null || block.value() == null) {
      throw new InputError(whole, "a numeric definition needs a name and a value");
    }
    int known = problems.size();
    BigInteger value = block.value().evaluate(variables, problems);
    if (value != null) {
      variables.numbers(block.name()).put(block.name(), value);
    } else if (problems.size() == known) {
      throw new InputError(whole, "overflow error");
    }
  }

  private static void defineString(Cursor in, Variables variables, PatternParser patterns) {
    Cursor left = in.take(in.find("="));
    Span whole = left.span();
    String name = NumericParser.name(left).text();
    if (name.startsWith("@") || !left.atEnd()) {
      throw new InputError(
          whole, "invalid name in string variable definition '" + whole.text() + "'");
    }
    patterns.declareString(name, whole);
    in.accept("=");
    variables.strings(name).putIfAbsent(name, in.rest());
  }
}
