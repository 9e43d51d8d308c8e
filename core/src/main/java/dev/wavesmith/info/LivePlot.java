package dev.wavesmith.info;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Plots the live registers along the code, over bands for its loops and marks for its findings. */
final class LivePlot {
  private static final int WIDTH = 1100;
  private static final int HEIGHT = 150;
  private static final int GRID_LINES = 4;

  private final FunctionReport report;
  private final Marks marks;
  private final Anchors anchors;
  private final List<MachineInstruction> code = new ArrayList<>();

  /** The count at the top of the plot. */
  private final int ceiling;

  LivePlot(FunctionReport report, Marks marks, Anchors anchors) {
    this.marks = marks;
    this.report = report;
    this.anchors = anchors;
    report.function.blocks().forEach(block -> block.forEach(code::add));
    Registers peak = report.pressure.peak();
    int highest = Math.max(peak.vgprs(), Math.max(peak.agprs(), peak.sgprs()));
    ceiling = (highest / GRID_LINES + 1) * GRID_LINES;
  }

  void writeTo(Html html) {
    String view = "-36 -16 " + (WIDTH + 44) + " " + (HEIGHT + 38);
    html.open("svg", "viewBox", view, "class", "plot");
    blocks(html);
    for (int count = 0; count <= ceiling; count += ceiling / GRID_LINES) {
      html.element("path", "", "d", "M0 " + y(count) + "H" + WIDTH, "class", "grid");
      html.element("text", count, "x", -6, "y", y(count) + 4, "class", "end");
    }
    html.element("text", "first instruction", "y", HEIGHT + 16);
    html.element(
        "text", "instruction " + code.size(), "x", WIDTH, "y", HEIGHT + 16, "class", "end");
    line("sgpr", Registers::sgprs, html);
    line("agpr", Registers::agprs, html);
    line("vgpr", Registers::vgprs, html);
    for (int index = 0; index < code.size(); index++) {
      MachineInstruction at = code.get(index);
      if (!marks.at(at).isEmpty()) {
        html.open("a", "href", "#" + anchors.of(at), "class", Marks.tone(marks.at(at)));
        html.element("title", report.placeOf(at));
        html.element("circle", "", "cx", (x(index) + x(index + 1)) / 2, "cy", -9, "r", 4);
        html.close("a");
      }
    }
    html.close("svg");
  }

  /** Each block is a link to its code. */
  private void blocks(Html html) {
    int index = 0;
    for (MachineBlock block : report.function.blocks()) {
      int left = x(index);
      index += block.size();
      int width = x(index) - left;
      if (width > 0) {
        String shade = "fill-opacity:" + Math.min(12 * report.loopDepth(block), 48) + "%";
        html.open("a", "href", "#" + anchors.of(block));
        html.element("title", Anchors.nameOf(block) + " at " + report.placeOf(block));
        html.element("rect", "", "x", left, "width", width, "height", HEIGHT, "style", shade);
        html.close("a");
      }
    }
  }

  /** Where instructions share a column, their highest count shows. */
  private void line(String name, ToIntFunction<Registers> file, Html html) {
    if (file.applyAsInt(report.pressure.peak()) == 0) {
      return;
    }
    StringBuilder path = new StringBuilder();
    int highest = 0;
    for (int index = 0; index < code.size(); index++) {
      highest = Math.max(highest, file.applyAsInt(report.pressure.at(code.get(index))));
      if (x(index + 1) > x(index)) {
        path.append(path.isEmpty() ? "M0 " : "V").append(y(highest));
        path.append('H').append(x(index + 1));
        highest = 0;
      }
    }
    html.element("path", "", "d", path, "class", name);
  }

  private int x(int index) {
    return (int) ((long) index * WIDTH / Math.max(1, code.size()));
  }

  private int y(int count) {
    return HEIGHT - count * HEIGHT / ceiling;
  }
}
