package dev.wavesmith.check.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Place;
import dev.wavesmith.source.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Findings as JSON, for scripts and editors. */
public final class JsonReport {
  private final JsonGenerator json;

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  /** Writes one object, whose {@code findings} are all of these. */
  public static void write(List<Finding> findings, OutputStream out) throws IOException {
    Json.writeList(out, "findings", findings, json -> new JsonReport(json)::finding);
  }

  private void finding(Finding finding) throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", finding.rule().name());
    json.writeStringField("severity", finding.severity().label());
    json.writeStringField("message", finding.message());
    if (finding.advice() != null) {
      json.writeStringField("advice", finding.advice());
    }
    place(finding.place());
    json.writeArrayFieldStart("related");
    for (Finding.Related related : finding.related()) {
      json.writeStartObject();
      json.writeStringField("message", related.message());
      place(related.place());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void place(Place place) throws IOException {
    json.writeObjectFieldStart("place");
    Span span = place.span();
    if (span == null) {
      json.writeStringField("file", place.input());
    } else {
      position(span.original());
      json.writeArrayFieldStart("via");
      for (Step step : Step.leadingTo(span)) {
        json.writeStartObject();
        json.writeStringField("kind", step.isInclude() ? "include" : "expansion");
        position(step.written());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    if (!place.label().isEmpty()) {
      json.writeStringField("label", place.label());
    }
    if (place.code() != null) {
      json.writeNumberField("address", place.address());
      json.writeStringField("instruction", place.text());
    }
    json.writeEndObject();
  }

  private void position(Span written) throws IOException {
    json.writeStringField("file", written.source().name());
    json.writeNumberField("line", written.line());
    json.writeNumberField("column", written.column());
  }
}
