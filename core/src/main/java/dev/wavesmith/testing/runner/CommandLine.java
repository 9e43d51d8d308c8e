package dev.wavesmith.testing.runner;

import dev.wavesmith.testing.runner.ShellWords.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses the part of the shell's grammar that can run in this process: lists of pipelines. */
final class CommandLine {
  private static final Set<String> CONNECTORS = Set.of("|", "&&", "||", ";");
  private static final Set<String> REDIRECTIONS =
      Set.of("<", ">", ">>", ">&", "1>", "1>>", "1>&", "2>", "2>>", "2>&", "&>");
  private static final Set<String> SHELL_ONLY =
      Set.of(
          "!", "{", "[[", "if", "for", "while", "until", "case", "exit", "set", "ulimit", "umask");

  record Redirection(String operator, String target) {}

  /**
   * One command of a pipeline.
   *
   * @param text the command as it was written
   * @param needsShell whether only a real shell can tell what its words are
   */
  record Stage(
      String text, List<String> words, List<Redirection> redirections, boolean needsShell) {}

  /**
   * Stages joined by pipes; {@code connector} is the {@code ;}, {@code &&} or {@code ||} before.
   */
  record Pipeline(String connector, List<Stage> stages) {}

  private CommandLine() {}

  /** The pipelines of a line. One that uses more of the grammar becomes one stage for the shell. */
  static List<Pipeline> parse(String line) {
    List<Pipeline> whole =
        List.of(new Pipeline(";", List.of(new Stage(line, List.of(), List.of(), true))));
    ShellWords lexer = new ShellWords(line);
    List<Token> tokens = lexer.tokens();
    if (lexer.isUnreliable()) {
      return whole;
    }
    List<Pipeline> pipelines = new ArrayList<>();
    String connector = ";";
    for (int first = 0; first < tokens.size(); ) {
      int end = first;
      while (end < tokens.size() && !isConnector(tokens.get(end))) {
        end++;
      }
      if (!isSimple(tokens.subList(first, end))) {
        return whole;
      }
      if (!connector.equals("|")) {
        pipelines.add(new Pipeline(connector, new ArrayList<>()));
      }
      pipelines.get(pipelines.size() - 1).stages.add(stage(line, tokens.subList(first, end)));
      connector = end < tokens.size() ? tokens.get(end).text() : ";";
      first = end + 1;
    }
    return connector.equals(";") ? pipelines : whole;
  }

  private static boolean isConnector(Token token) {
    return token.operator() && CONNECTORS.contains(token.text());
  }

  private static boolean isSimple(List<Token> tokens) {
    for (int index = 0; index < tokens.size(); index++) {
      boolean hasTarget = index + 1 < tokens.size() && !tokens.get(index + 1).operator();
      Token token = tokens.get(index);
      if (token.operator() && !(REDIRECTIONS.contains(token.text()) && hasTarget)) {
        return false;
      }
    }
    // A bare assignment sets a shell variable, which the rest of the line may use.
    return tokens.stream().anyMatch(token -> !Shell.isAssignment(token.text()))
        && !SHELL_ONLY.contains(tokens.get(0).text());
  }

  private static Stage stage(String line, List<Token> tokens) {
    List<String> words = new ArrayList<>();
    List<Redirection> redirections = new ArrayList<>();
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (token.operator()) {
        redirections.add(new Redirection(token.text(), tokens.get(index + 1).text()));
      } else if (index == 0 || !tokens.get(index - 1).operator()) {
        words.add(token.text());
      }
    }
    String text = line.substring(tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
    return new Stage(text, words, redirections, tokens.stream().anyMatch(Token::expands));
  }
}
