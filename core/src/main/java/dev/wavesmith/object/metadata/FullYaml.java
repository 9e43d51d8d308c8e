package dev.wavesmith.object.metadata;

import dev.wavesmith.source.Limits;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads any YAML text with the library, and builds the nodes of its first document. */
final class FullYaml {
  private final Parser parser;
  private final Limits limits;

  private FullYaml(String text, Limits limits) {
    LoadSettings settings = LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
    this.parser = new ParserImpl(settings, new StreamReader(settings, text));
    this.limits = limits;
  }

  static Node read(String text, Limits limits) {
    try {
      return new FullYaml(text, limits).firstDocument();
    } catch (MarkedYamlEngineException error) {
      throw new MetadataError(lineOf(error.getProblemMark()), error.getProblem());
    } catch (YamlEngineException error) {
      throw new MetadataError(0, String.valueOf(error.getMessage()));
    }
  }

  private Node firstDocument() {
    parser.next();
    while (parser.next().getEventId() == Event.ID.DocumentStart) {
      Event first = parser.next();
      if (!isMissing(first)) {
        return node(first, 0);
      }
      parser.next();
    }
    return Node.nil();
  }

  private Node node(Event event, int depth) {
    int line = lineOf(event.getStartMark());
    if (depth > limits.maxNesting()) {
      throw limits.tooDeep(null, "metadata");
    }
    if (isMissing(event)) {
      // LLVM reads a missing value as an empty list.
      return Node.list().onLine(line);
    }
    if (event instanceof ScalarEvent scalar) {
      return scalar(scalar, line).onLine(line);
    }
    if (event.getEventId() == Event.ID.SequenceStart) {
      return list(depth).onLine(line);
    }
    if (event.getEventId() == Event.ID.MappingStart) {
      return map(depth).onLine(line);
    }
    throw new MetadataError(line, "YAML aliases are not supported in metadata");
  }

  private static Node scalar(ScalarEvent event, int line) {
    if (event.getTag().isEmpty()) {
      return Scalars.infer(event.getValue());
    }
    Node value = Scalars.tagged(event.getTag().get(), event.getValue());
    if (value == null) {
      throw new MetadataError(
          line, "'" + event.getValue() + "' is not a valid " + event.getTag().get());
    }
    return value;
  }

  private Node list(int depth) {
    Node list = Node.list();
    for (Event item = parser.next(); item.getEventId() != Event.ID.SequenceEnd; ) {
      list.add(node(item, depth + 1));
      item = parser.next();
    }
    return list;
  }

  private Node map(int depth) {
    Node map = Node.map();
    for (Event key = parser.next(); key.getEventId() != Event.ID.MappingEnd; key = parser.next()) {
      int line = lineOf(key.getStartMark());
      if (!(key instanceof ScalarEvent scalar)) {
        throw new MetadataError(line, "a key must be a scalar");
      }
      Node name = Scalars.infer(scalar.getValue()).onLine(line);
      if (map.entries().put(name, node(parser.next(), depth + 1)) != null) {
        throw new MetadataError(line, "duplicated mapping key '" + scalar.getValue() + "'");
      }
    }
    return map;
  }

  private static boolean isMissing(Event event) {
    return event instanceof ScalarEvent scalar
        && scalar.getValue().isEmpty()
        && scalar.isPlain()
        && scalar.getTag().isEmpty();
  }

  private static int lineOf(Optional<Mark> mark) {
    return mark.isPresent() ? mark.get().getLine() : 0;
  }
}
