package dev.wavesmith.check.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.lift.Place;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Findings as a SARIF 2.1.0 log, which tools for code review read. */
public final class SarifReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final JsonGenerator json;
  private final List<String> files;

  private SarifReport(JsonGenerator json, List<String> files) {
    this.json = json;
    this.files = files;
  }

  /** Writes a log of one run over {@code files}. */
  public static void write(List<Finding> findings, List<String> files, OutputStream out)
      throws IOException {
    Json.writeObject(out, json -> new SarifReport(json, files).log(findings));
  }

  private void log(List<Finding> findings) throws IOException {
    json.writeStringField("$schema", SCHEMA);
    json.writeStringField("version", "2.1.0");
    json.writeArrayFieldStart("runs");
    json.writeStartObject();
    Map<String, Rule> rules = new LinkedHashMap<>();
    findings.forEach(finding -> rules.putIfAbsent(finding.rule().name(), finding.rule()));
    tool(new ArrayList<>(rules.values()));
    json.writeStringField("columnKind", "utf16CodeUnits");
    json.writeArrayFieldStart("results");
    for (Finding finding : findings) {
      result(finding);
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void tool(List<Rule> rules) throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "Wavesmith");
    json.writeArrayFieldStart("rules");
    for (Rule rule : rules) {
      json.writeStartObject();
      json.writeStringField("id", rule.name());
      String description = rule.description();
      int stop = description.indexOf(". ");
      text("shortDescription", stop < 0 ? description : description.substring(0, stop + 1));
      text("fullDescription", description);
      text("help", helpFor(rule));
      json.writeObjectFieldStart("defaultConfiguration");
      level(rule.severity());
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private static String helpFor(Rule rule) {
    StringBuilder help = new StringBuilder(rule.description());
    for (Reference source : rule.sources()) {
      help.append("\nSource: ").append(source.title());
      help.append(source.link() == null ? "" : ", " + source.link());
    }
    return help + "\nEach result says how to cure it, where a cure is known.";
  }

  private void result(Finding finding) throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", finding.rule().name());
    level(finding.severity());
    text("message", finding.message() + (finding.advice() == null ? "" : "; " + finding.advice()));
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    place(finding.place());
    json.writeEndObject();
    json.writeEndArray();
    json.writeArrayFieldStart("relatedLocations");
    int id = 0;
    Span span = finding.place().span();
    for (Step step : span == null ? List.<Step>of() : Step.leadingTo(span)) {
      startRelated(id++, step.isInclude() ? "included here" : "expanded from here");
      region(step.written());
      json.writeEndObject();
    }
    for (Finding.Related related : finding.related()) {
      startRelated(id++, related.message());
      place(related.place());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void startRelated(int id, String message) throws IOException {
    json.writeStartObject();
    json.writeNumberField("id", id);
    text("message", message);
  }

  private void place(Place place) throws IOException {
    Span span = place.span();
    if (span != null) {
      region(span.original());
      return;
    }
    // The name of a code object in a bundle starts with that of its file.
    startPhysical(
        files.stream()
            .filter(place.input()::startsWith)
            .max(Comparator.comparingInt(String::length))
            .orElse(place.input()));
    if (place.code() != null) {
      json.writeObjectFieldStart("address");
      json.writeNumberField("absoluteAddress", place.address());
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeArrayFieldStart("logicalLocations");
    json.writeStartObject();
    json.writeStringField("fullyQualifiedName", place.toString());
    json.writeEndObject();
    json.writeEndArray();
  }

  private void region(Span written) throws IOException {
    Source source = written.source();
    int lineStart = source.lineStart(written.start());
    int end = Math.min(written.end(), source.lineEnd(written.start()));
    startPhysical(source.name());
    json.writeObjectFieldStart("region");
    json.writeNumberField("startLine", written.line());
    json.writeNumberField("startColumn", source.text(lineStart, written.start()).length() + 1);
    if (end > written.start()) {
      json.writeNumberField("endLine", written.line());
      json.writeNumberField("endColumn", source.text(lineStart, end).length() + 1);
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void startPhysical(String file) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", uriOf(file));
    json.writeEndObject();
  }

  private static String uriOf(String file) {
    return new File(file).isAbsolute()
        ? Path.of(file).toUri().toASCIIString()
        : URLEncoder.encode(file.replace(File.separatorChar, '/'), UTF_8)
            .replace("+", "%20")
            .replace("%2F", "/");
  }

  private void level(Severity severity) throws IOException {
    json.writeStringField("level", severity == Severity.REMARK ? "note" : severity.label());
  }

  private void text(String field, String text) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField("text", text);
    json.writeEndObject();
  }
}
