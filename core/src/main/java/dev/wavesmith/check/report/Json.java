package dev.wavesmith.check.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;

/** The layout of all JSON that the commands write. */
public final class Json {
  /** Writes the fields of an object. */
  interface Fields {
    void writeTo(JsonGenerator json) throws IOException;
  }

  /** Writes one element of an array. */
  public interface Element<T> {
    void write(T element) throws IOException;
  }

  private Json() {}

  /** Writes one object whose only field is an array. */
  public static <T> void writeList(
      OutputStream out,
      String field,
      List<T> elements,
      Function<JsonGenerator, Element<T>> writerFor)
      throws IOException {
    writeObject(
        out,
        json -> {
          Element<T> writer = writerFor.apply(json);
          json.writeArrayFieldStart(field);
          for (T element : elements) {
            writer.write(element);
          }
          json.writeEndArray();
        });
  }

  /** Writes one indented object and a line feed, and leaves the stream open. */
  static void writeObject(OutputStream out, Fields fields) throws IOException {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    JsonFactory factory =
        JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    try (JsonGenerator json = factory.createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      json.writeStartObject();
      fields.writeTo(json);
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }
}
