package dev.wavesmith.info;

import dev.wavesmith.machine.MachineBlock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Draws the control flow graph. Blocks stand in the order of the code; jumps forwards run in lanes
 * on their right, and jumps backwards on their left, the shortest innermost.
 */
final class FlowDrawing {
  private static final int BOX_WIDTH = 168;
  private static final int BOX_HEIGHT = 26;
  private static final int PITCH = 42;
  private static final int LANE = 9;
  private static final int MARGIN = 14;

  /** Nobody can follow more lines than these, so further jumps share the outermost lane. */
  private static final int MAX_LANES = 64;

  private record Jump(int from, int to) {
    int top() {
      return Math.min(from, to);
    }

    int bottom() {
      return Math.max(from, to);
    }

    boolean goesBack() {
      return to <= from;
    }
  }

  private final FunctionReport report;
  private final Marks marks;
  private final Anchors anchors;
  private final List<MachineBlock> blocks;
  private final List<Jump> jumps = new ArrayList<>();

  FlowDrawing(FunctionReport report, Marks marks, Anchors anchors) {
    this.marks = marks;
    this.report = report;
    this.anchors = anchors;
    blocks = report.function.blocks();
    int[] rows = new int[report.function.blockNumberLimit()];
    for (int row = 0; row < blocks.size(); row++) {
      rows[blocks.get(row).number()] = row;
    }
    for (MachineBlock block : blocks) {
      for (MachineBlock successor : block.successors()) {
        jumps.add(new Jump(rows[block.number()], rows[successor.number()]));
      }
    }
    jumps.sort(Comparator.comparingInt(jump -> jump.bottom() - jump.top()));
  }

  void writeTo(Html html) {
    List<BitSet> left = new ArrayList<>();
    List<BitSet> right = new ArrayList<>();
    List<String> paths = new ArrayList<>();
    for (Jump jump : jumps) {
      paths.add(path(jump, jump.goesBack() ? left : right));
    }
    int start = -MARGIN - LANE * left.size();
    int width = BOX_WIDTH + MARGIN + LANE * right.size() - start;
    int height = PITCH * blocks.size();
    String view = start + " -4 " + width + " " + height;
    html.open("svg", "viewBox", view, "width", width, "height", height, "class", "flow");
    for (int i = 0; i < jumps.size(); i++) {
      html.element("path", "", "d", paths.get(i), "class", jumps.get(i).goesBack() ? "back" : "on");
    }
    for (int row = 0; row < blocks.size(); row++) {
      box(blocks.get(row), PITCH * row, html);
    }
    html.close("svg");
  }

  private void box(MachineBlock block, int top, Html html) {
    String kind = report.loopDepth(block) > 0 ? "loop " : "";
    html.open("a", "href", "#" + anchors.of(block), "class", kind + Marks.tone(marks.in(block)));
    html.element("title", report.placeOf(block));
    html.element("rect", "", "y", top, "width", BOX_WIDTH, "height", BOX_HEIGHT, "rx", 4);
    html.element("text", Anchors.nameOf(block), "x", 8, "y", top + 17);
    String size = block.size() + (block.size() == 1 ? " instruction" : " instructions");
    html.element("text", size, "x", BOX_WIDTH - 8, "y", top + 17, "class", "end");
    html.close("a");
  }

  private static String path(Jump jump, List<BitSet> lanes) {
    int leaves = PITCH * jump.from + BOX_HEIGHT;
    if (jump.to == jump.from + 1) {
      return "M" + BOX_WIDTH / 2 + " " + leaves + "V" + PITCH * jump.to;
    }
    int side = jump.goesBack() ? 0 : BOX_WIDTH;
    int reach = MARGIN + LANE * takeLane(jump, lanes);
    int turn = jump.goesBack() ? -reach : side + reach;
    return "M" + side + " " + (leaves - 7) + "H" + turn + "V" + (PITCH * jump.to + 7) + "H" + side;
  }

  private static int takeLane(Jump jump, List<BitSet> lanes) {
    for (int lane = 0; ; lane++) {
      if (lane == lanes.size()) {
        lanes.add(new BitSet());
      }
      if (lane == MAX_LANES - 1) {
        return lane;
      }
      int taken = lanes.get(lane).nextSetBit(jump.top());
      if (taken < 0 || taken > jump.bottom()) {
        lanes.get(lane).set(jump.top(), jump.bottom() + 1);
        return lane;
      }
    }
  }
}
