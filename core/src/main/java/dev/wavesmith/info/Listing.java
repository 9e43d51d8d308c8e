package dev.wavesmith.info;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Place;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Span;
import java.util.List;

/** A function's code on the page, block by block, with its live registers and its findings. */
record Listing(FunctionReport report, Marks marks, Anchors anchors) {
  void writeTo(Html html) {
    boolean hasAgprs = report.pressure.peak().agprs() > 0;
    html.open("div", "class", "listing").open("div", "class", "block").open("div", "class", "line");
    html.element("span", "").element("span", "live registers:");
    html.element("span", "V").element("span", hasAgprs ? "A" : "").element("span", "S");
    html.close("div").close("div");
    for (MachineBlock block : report.function.blocks()) {
      String kind = report.loopDepth(block) > 0 ? "block loop" : "block";
      html.open("div", "class", kind, "id", anchors.of(block));
      heading(block, html);
      for (MachineInstruction instruction : block) {
        Place place = report.lifted.place(instruction);
        if (place != null) {
          line(instruction, place, hasAgprs, html);
        }
      }
      html.close("div");
    }
    html.close("div");
  }

  private void heading(MachineBlock block, Html html) {
    html.open("p").text(Anchors.nameOf(block) + " at " + report.placeOf(block));
    String separator = ", then ";
    for (MachineBlock successor : block.successors()) {
      html.text(separator)
          .element("a", Anchors.nameOf(successor), "href", "#" + anchors.of(successor));
      separator = " or ";
    }
    html.close("p");
  }

  /** A statement of the file is shown as written, and one of a macro with its arguments put in. */
  private void line(MachineInstruction instruction, Place place, boolean hasAgprs, Html html) {
    List<Finding> findings = marks.at(instruction);
    if (findings.isEmpty()) {
      html.open("div", "class", "line");
    } else {
      html.open("div", "class", "line " + Marks.tone(findings), "id", anchors.of(instruction));
    }
    Span span = place.span();
    if (span == null) {
      html.element("span", Long.toHexString(place.address())).element("code", place.text());
    } else {
      html.element("span", span.original().line(), "title", report.placeOf(instruction));
      html.element("code", place.isStatement() ? span.text() : place.text());
    }
    Registers live = report.pressure.at(instruction);
    html.element("span", live.vgprs()).element("span", hasAgprs ? live.agprs() : "");
    html.element("span", live.sgprs()).close("div").own("\n");
    findings.forEach(finding -> finding(finding, "", html));
  }

  static void finding(Finding finding, String prefix, Html html) {
    String tone = Marks.tone(List.of(finding));
    html.open("div", "class", "finding " + tone).text(prefix).element("b", tone + ": ");
    html.text(finding.message() + " [" + finding.rule().name() + "]");
    if (finding.advice() != null) {
      html.open("br").text("hint: " + finding.advice());
    }
    for (Finding.Related related : finding.related()) {
      String code = related.place().text().isEmpty() ? "" : " (" + related.place().text() + ")";
      html.element("p", related.place() + code + ": " + related.message());
    }
    html.close("div");
  }
}
