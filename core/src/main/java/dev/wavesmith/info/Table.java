package dev.wavesmith.info;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows under a heading row, which the text and the page each draw in their way. */
record Table(String title, List<String> heading, List<List<String>> rows) {
  private static final String NO_VALUE = "-";

  /** The tables about one function; none is empty. */
  static List<Table> about(FunctionReport report) {
    List<Table> tables = new ArrayList<>();
    tables.add(registers(report));
    if (report.resources != null) {
      tables.add(resources(report.resources));
    }
    if (!report.arguments.isEmpty()) {
      tables.add(arguments(report.arguments));
    }
    tables.add(instructions(report));
    return tables;
  }

  /** Whether a column holds only numbers, which line up on the right. */
  boolean isNumeric(int column) {
    List<String> cells =
        rows.stream().map(row -> row.get(column)).filter(cell -> !cell.equals(NO_VALUE)).toList();
    return !cells.isEmpty()
        && cells.stream().allMatch(cell -> cell.chars().allMatch(Character::isDigit));
  }

  private static Table registers(FunctionReport report) {
    Registers declared = report.resources == null ? null : report.resources.declared;
    Registers used = report.used;
    Registers live = report.pressure.peak();
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        row("VGPR", declared == null ? NO_VALUE : declared.vgprs(), used.vgprs(), live.vgprs()));
    if (used.agprs() > 0 || (declared != null && declared.agprs() > 0)) {
      rows.add(
          row("AGPR", declared == null ? NO_VALUE : declared.agprs(), used.agprs(), live.agprs()));
    }
    rows.add(
        row("SGPR", declared == null ? NO_VALUE : declared.sgprs(), used.sgprs(), live.sgprs()));
    return new Table("Registers", row("file", "declared", "used", "most live"), rows);
  }

  private static Table resources(Resources resources) {
    int largest = resources.workgroup.max();
    String items = (resources.workgroup.min() == largest ? "" : "up to ") + largest + " items";
    String stack = resources.hasDynamicStack ? " and a dynamic stack" : "";
    Registers declared = resources.declared;
    String agprs = declared.agprs() > 0 ? " and " + declared.agprs() + " AGPRs" : "";
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("vgprs", declared.vgprs() + agprs, resources.wavesBy.get("vgprs")));
    rows.add(row("sgprs", declared.sgprs(), resources.wavesBy.get("sgprs")));
    rows.add(row("lds", resources.ldsBytes + " bytes", resources.wavesBy.get("lds")));
    if (resources.namedBarriers > 0) {
      rows.add(row("barriers", resources.namedBarriers, resources.wavesBy.get("barriers")));
    }
    rows.add(row("workgroup", items, resources.wavesBy.get("workgroup")));
    rows.add(row("scratch", resources.scratchBytes + " bytes an item" + stack, NO_VALUE));
    rows.add(row("arguments", resources.argumentBytes + " bytes", NO_VALUE));
    return new Table("Resources", row("resource", "amount", "allows waves"), rows);
  }

  private static Table arguments(List<Argument> arguments) {
    return new Table(
        "Arguments",
        row("offset", "size", "kind", "space", "type", "name"),
        arguments.stream()
            .map(a -> row(a.offset(), a.size(), a.kind(), a.addressSpace(), a.type(), a.name()))
            .toList());
  }

  private static Table instructions(FunctionReport report) {
    List<Mix.Kind> kinds = Mix.Kind.ALL.stream().filter(k -> report.mix.count(k) > 0).toList();
    List<String> heading = new ArrayList<>(List.of("code", "total"));
    kinds.forEach(kind -> heading.add(kind.label()));
    List<List<String>> rows = new ArrayList<>();
    rows.add(counts("all", report.mix, kinds));
    for (FunctionReport.LoopReport loop : report.loops) {
      String name = "  ".repeat(loop.depth() - 1) + "loop at " + report.placeOf(loop.header());
      rows.add(counts(name, loop.mix(), kinds));
    }
    return new Table("Instructions", heading, rows);
  }

  private static List<String> counts(String name, Mix mix, List<Mix.Kind> kinds) {
    List<String> row = new ArrayList<>(row(name, mix.total()));
    kinds.forEach(kind -> row.add(Integer.toString(mix.count(kind))));
    return row;
  }

  private static List<String> row(@Nullable Object... cells) {
    List<String> row = new ArrayList<>();
    for (Object cell : cells) {
      row.add("".equals(cell) ? NO_VALUE : String.valueOf(cell));
    }
    return row;
  }
}
