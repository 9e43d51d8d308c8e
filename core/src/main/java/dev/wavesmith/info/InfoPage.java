package dev.wavesmith.info;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.check.Checks;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Program;
import dev.wavesmith.machine.MachineBlock;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reports as one HTML page, which has no script and loads nothing. */
public final class InfoPage {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      """;

  private static final String ARROW =
      """
      <svg width="0" height="0" aria-hidden="true" style="position:absolute">\
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" \
      markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></svg>
      """;

  private final Html html = new Html();
  private final List<FunctionReport> reports;
  private final Map<Program, List<Finding>> findings = new LinkedHashMap<>();
  private final List<Marks> marks = new ArrayList<>();

  private InfoPage(List<FunctionReport> reports) {
    this.reports = reports;
    Map<Code, Map<Integer, List<Finding>>> index = new HashMap<>();
    reports.forEach(report -> findings.computeIfAbsent(report.program, Checks.USUAL::of));
    findings.values().forEach(ofProgram -> Marks.index(ofProgram, index));
    reports.forEach(report -> marks.add(new Marks(report.lifted, index)));
  }

  /** The page, in UTF-8. */
  public static byte[] of(String title, List<FunctionReport> reports) throws IOException {
    return new InfoPage(reports).write(title).getBytes(UTF_8);
  }

  private String write(String title) throws IOException {
    html.own(HEAD).element("title", title).open("style");
    try (InputStream style = InfoPage.class.getResourceAsStream("page.css")) {
      html.own(new String(Objects.requireNonNull(style).readAllBytes(), UTF_8));
    }
    html.close("style").open("body").own(ARROW).element("h1", title);
    for (List<Finding> ofProgram : findings.values()) {
      for (Finding finding : ofProgram) {
        if (finding.place().code() == null) {
          Listing.finding(finding, finding.place() + ": ", html);
        }
      }
    }
    if (reports.size() > 1) {
      overview();
    }
    for (int index = 0; index < reports.size(); index++) {
      section(reports.get(index), marks.get(index), new Anchors(index));
    }
    return html.close("body").close("html").own("\n").toString();
  }

  private void overview() {
    html.open("table").open("tr");
    List.of("name", "kind", "target").forEach(name -> html.element("th", name));
    List.of("instructions", "VGPRs", "waves", "findings")
        .forEach(name -> html.element("th", name, "class", "number"));
    html.close("tr");
    for (int index = 0; index < reports.size(); index++) {
      FunctionReport report = reports.get(index);
      List<Finding> own = new ArrayList<>();
      for (MachineBlock block : report.function.blocks()) {
        own.addAll(marks.get(index).in(block));
      }
      html.open("tr").open("td");
      html.element("a", report.name, "href", "#" + new Anchors(index).ofFunction()).close("td");
      html.element("td", report.kind).element("td", report.target().processorId());
      Object waves = report.resources == null ? "-" : report.resources.occupancy();
      for (Object cell : List.of(report.mix.total(), report.used.vgprs(), waves)) {
        html.element("td", cell, "class", "number");
      }
      html.open("td", "class", "number " + Marks.tone(own));
      html.element(own.isEmpty() ? "span" : "b", own.size()).close("td").close("tr").own("\n");
    }
    html.close("table");
  }

  private void section(FunctionReport report, Marks own, Anchors anchors) {
    html.open("section", "id", anchors.ofFunction());
    html.element("h2", report.kind + " " + report.name).element("p", report.summary());
    if (report.undecodedWords > 0) {
      html.element("p", report.caveat(), "class", "warning");
    }
    html.open("div", "class", "tables");
    Table.about(report).forEach(this::table);
    html.close("div").element("h3", "Live registers").open("p");
    Registers peak = report.pressure.peak();
    html.element("b", "VGPRs", "class", "vgpr").text(" up to " + peak.vgprs() + ", ");
    if (peak.agprs() > 0) {
      html.element("b", "AGPRs", "class", "agpr").text(" up to " + peak.agprs() + ", ");
    }
    html.element("b", "SGPRs", "class", "sgpr").text(" up to " + peak.sgprs());
    html.text(". Loops are shaded, and dots are findings. A click leads to the code.").close("p");
    new LivePlot(report, own, anchors).writeTo(html);
    html.element("h3", "Control flow and code").open("div", "class", "code");
    html.open("div", "class", "graph");
    new FlowDrawing(report, own, anchors).writeTo(html);
    html.close("div");
    new Listing(report, own, anchors).writeTo(html);
    html.close("div").close("section").own("\n");
  }

  private void table(Table table) {
    List<String> alignments = new ArrayList<>();
    for (int column = 0; column < table.heading().size(); column++) {
      alignments.add(table.isNumeric(column) ? "number" : "");
    }
    html.open("table").element("caption", table.title());
    row("th", table.heading(), alignments);
    table.rows().forEach(cells -> row("td", cells, alignments));
    html.close("table");
  }

  private void row(String tag, List<String> cells, List<String> alignments) {
    html.open("tr");
    for (int column = 0; column < cells.size(); column++) {
      html.element(tag, cells.get(column), "class", alignments.get(column));
    }
    html.close("tr").own("\n");
  }
}
