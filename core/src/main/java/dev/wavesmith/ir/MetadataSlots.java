package dev.wavesmith.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers metadata nodes as LLVM's printer does, in the order in which a depth-first walk meets
 * them, and spells nodes with those numbers.
 */
public final class MetadataSlots {
  /** The order in which LLVM stores the fields that hold nodes, where it is the same for all. */
  private static final List<String> FILE_FIRST =
      List.of(
          "file",
          "scope",
          "name",
          "baseType",
          "type",
          "unit",
          "declaration",
          "retainedNodes",
          "elements",
          "containingType",
          "vtableHolder",
          "templateParams");

  private static final List<String> SCOPE_FIRST =
      List.of("scope", "entity", "name", "file", "type", "inlinedAt");
  private static final Set<String> SCOPE_FIRST_NODES =
      Set.of("DILocation", "DILocalVariable", "DIGlobalVariable", "DILabel", "DIImportedEntity");

  private final @Nullable MetadataSlots outer;
  private final IdentityHashMap<Metadata, Integer> slots = new IdentityHashMap<>(4);
  private final List<Metadata> nodes = new ArrayList<>();

  MetadataSlots(@Nullable MetadataSlots outer) {
    this.outer = outer;
  }

  /** The node's number, or -1 if it has none yet. */
  public int slotOf(Metadata node) {
    int inherited = outer == null ? -1 : outer.slotOf(node);
    return inherited >= 0 ? inherited : slots.getOrDefault(node, -1);
  }

  /** Numbers the node and all that it leads to. */
  public void add(Metadata root) {
    Deque<Metadata> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      Metadata node = pending.pop();
      if (!node.isPrintedInPlace() && slotOf(node) < 0) {
        slots.put(node, nodes.size() + (outer == null ? 0 : outer.nodes.size()));
        nodes.add(node);
        List<Metadata> operands = inStoredOrder(node);
        for (int i = operands.size() - 1; i >= 0; i--) {
          pending.push(operands.get(i));
        }
      }
    }
  }

  private static List<Metadata> inStoredOrder(Metadata node) {
    if (node.kind != Metadata.Kind.SPECIALIZED) {
      return node.operands;
    }
    List<Metadata> ordered = new ArrayList<>();
    for (String name : SCOPE_FIRST_NODES.contains(node.text) ? SCOPE_FIRST : FILE_FIRST) {
      Metadata field = node.field(name);
      if (field != null) {
        ordered.add(field);
      }
    }
    ordered.addAll(node.operands);
    return ordered;
  }

  /** The lines {@code !N = ...} of the nodes that were numbered here. */
  public List<String> definitions() {
    List<String> lines = new ArrayList<>();
    for (Metadata node : nodes) {
      lines.add("!" + slotOf(node) + " = " + content(node));
    }
    return lines;
  }

  /** How an operand refers to the node, which is given a number if it needs one. */
  public String reference(Metadata node) {
    if (node.isPrintedInPlace()) {
      return content(node);
    }
    add(node);
    return "!" + slotOf(node);
  }

  /** The node written out, with references to the nodes that it holds. */
  public String content(Metadata node) {
    return switch (node.kind) {
      case STRING -> "!\"" + IrNames.escape(node.text) + '"';
      case VALUE -> Objects.requireNonNull(node.value).type() + " " + node.value;
      case LITERAL, UNDEFINED -> node.text;
      case TUPLE -> (node.distinct ? "distinct !{" : "!{") + elements(node) + "}";
      case SPECIALIZED ->
          (node.distinct ? "distinct !" : "!") + node.text + "(" + elements(node) + ")";
    };
  }

  private String elements(Metadata node) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < node.operands.size(); i++) {
      Metadata operand = node.operands.get(i);
      String name = node.fieldNames.isEmpty() ? "" : node.fieldNames.get(i);
      boolean bareString = !name.isEmpty() && operand.kind == Metadata.Kind.STRING;
      text.append(i > 0 ? ", " : "").append(name).append(name.isEmpty() ? "" : ": ");
      text.append(bareString ? content(operand).substring(1) : reference(operand));
    }
    return text.toString();
  }
}
