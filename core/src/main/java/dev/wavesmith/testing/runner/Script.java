package dev.wavesmith.testing.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a test file asks of the runner: its commands, and when to skip it or expect a failure. */
final class Script {
  private static final Pattern KEYWORD =
      Pattern.compile(
          "(RUN|REDEFINE|DEFINE|REQUIRES|UNSUPPORTED|XFAIL):(.*)|\\bEND\\.[ \t]*$",
          Pattern.UNIX_LINES | Pattern.MULTILINE);
  private static final Pattern DEFINITION =
      Pattern.compile("(%\\{[A-Za-z_][-\\w:]*})\\s*=\\s*(.*)");
  private static final Pattern LINE_NUMBER =
      Pattern.compile("%%|%\\(line *(?:([-+]) *(\\d{1,9}))?\\)");

  /** A RUN line, joined with its continuations and with the definitions before it applied. */
  record Command(String text, int line) {}

  final List<Command> commands = new ArrayList<>();
  boolean supported = true;
  boolean expectedToFail;

  private final Set<String> features;
  private final Map<String, String> substitutions;

  /** In the order of definition. Later ones are applied first, so they may use earlier ones. */
  private final Map<String, String> definitions = new LinkedHashMap<>();

  /**
   * Reads the keywords of a test file.
   *
   * @param substitutions further names, each with its {@code %}, and the text that replaces them
   */
  Script(Source source, Set<String> features, Map<String, String> substitutions) {
    this.features = features;
    this.substitutions = substitutions;
    Matcher matcher = KEYWORD.matcher(new String(source.text(), ISO_8859_1).replace('\r', ' '));
    while (matcher.find() && matcher.group(1) != null) {
      String keyword = matcher.group(1);
      Span place = source.at(matcher.start());
      String text = argument(source, matcher);
      while (text.endsWith("\\")) {
        if (!matcher.find() || !keyword.equals(matcher.group(1))) {
          throw new InputError(
              place, "a line that ends in '\\' needs another " + keyword + " line after it");
        }
        text =
            text.substring(0, text.length() - 1).stripTrailing() + " " + argument(source, matcher);
      }
      interpret(keyword, text, place);
    }
  }

  private static String argument(Source source, Matcher keyword) {
    int line = source.line(keyword.start());
    return LINE_NUMBER
        .matcher(source.text(keyword.start(2), keyword.end(2)).strip())
        .replaceAll(
            use -> {
              int offset = use.group(1) == null ? 0 : Integer.parseInt(use.group(1) + use.group(2));
              return use.group().equals("%%") ? "%%" : Integer.toString(line + offset);
            });
  }

  private void interpret(String keyword, String text, Span place) {
    switch (keyword) {
      case "RUN" -> run(text, place);
      case "REQUIRES" -> supported &= !Condition.evaluate(text, features, place).contains(false);
      case "UNSUPPORTED" -> supported &= !Condition.evaluate(text, features, place).contains(true);
      case "XFAIL" -> expectedToFail |= Condition.evaluate(text, features, place).contains(true);
      default -> define(text, keyword.equals("REDEFINE"), place);
    }
  }

  private void run(String text, Span place) {
    String command = text;
    List<String> names = new ArrayList<>(definitions.keySet());
    for (int index = names.size() - 1; index >= 0; index--) {
      command = command.replace(names.get(index), definitions.getOrDefault(names.get(index), ""));
    }
    for (Map.Entry<String, String> substitution : substitutions.entrySet()) {
      command = command.replace(substitution.getKey(), substitution.getValue());
    }
    if (command.contains("%if ")) {
      throw new InputError(place, "the substitution %if is not supported");
    }
    if (!command.isEmpty()) {
      commands.add(new Command(command, place.line()));
    }
  }

  private void define(String text, boolean again, Span place) {
    Matcher definition = DEFINITION.matcher(text);
    if (!definition.matches()) {
      throw new InputError(place, "expected a definition of the form %{name} = text");
    }
    String name = definition.group(1);
    if (definitions.containsKey(name) != again) {
      throw new InputError(
          place,
          name + (again ? " is not defined yet; use DEFINE" : " is already defined; use REDEFINE"));
    }
    definitions.put(name, definition.group(2));
  }
}
