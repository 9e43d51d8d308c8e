package dev.wavesmith.machine.flow;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/**
 * The blocks that can be reached from the entry, or backwards from the exits, numbered in reverse
 * post order. Node 0 is a root that stands for no block and leads to the entry or to the exits.
 */
public final class BlockGraph {
  private final boolean reversed;
  private final List<MachineBlock> order;
  private final int[] nodes;
  private final BitSet roots = new BitSet();

  private BlockGraph(MachineFunction function, boolean reversed) {
    this.reversed = reversed;
    nodes = new int[function.blockNumberLimit()];
    order = new ArrayList<>(function.blocks().size());
    List<MachineBlock> blocks = function.blocks();
    if (reversed) {
      for (MachineBlock block : blocks) {
        if (block.successors().isEmpty()) {
          search(block);
        }
      }
      // An endless loop has no exit, so its last block serves as one.
      for (int i = blocks.size() - 1; i >= 0; i--) {
        search(blocks.get(i));
      }
    } else if (!blocks.isEmpty()) {
      search(function.entry());
    }
    Collections.reverse(order);
    for (int i = 0; i < order.size(); i++) {
      nodes[order.get(i).number()] = i + 1;
    }
  }

  public static BlockGraph of(MachineFunction function) {
    return new BlockGraph(function, false);
  }

  static BlockGraph reversed(MachineFunction function) {
    return new BlockGraph(function, true);
  }

  /** A depth-first search on a stack of its own, in which {@code nodes} counts the edges seen. */
  private void search(MachineBlock root) {
    if (nodes[root.number()] != 0) {
      return;
    }
    roots.set(root.number());
    nodes[root.number()] = 1;
    Deque<MachineBlock> path = new ArrayDeque<>();
    path.push(root);
    while (!path.isEmpty()) {
      MachineBlock block = path.element();
      List<MachineBlock> edges = reversed ? block.predecessors() : block.successors();
      int edge = nodes[block.number()]++ - 1;
      if (edge == edges.size()) {
        order.add(path.pop());
      } else if (nodes[edges.get(edge).number()] == 0) {
        nodes[edges.get(edge).number()] = 1;
        path.push(edges.get(edge));
      }
    }
  }

  /** The blocks in reverse post order: each before its successors, but for back edges. */
  public List<MachineBlock> blocks() {
    return Collections.unmodifiableList(order);
  }

  /**
   * The strongly connected components, each before those that it leads to. A block on no cycle is
   * one by itself.
   */
  public List<List<MachineBlock>> components() {
    List<List<MachineBlock>> components = new ArrayList<>();
    BitSet placed = new BitSet();
    for (MachineBlock head : order) {
      if (placed.get(head.number())) {
        continue;
      }
      // In this order, whatever leads to the head and is not yet placed is also reached from it.
      List<MachineBlock> members = new ArrayList<>(List.of(head));
      placed.set(head.number());
      for (int i = 0; i < members.size(); i++) {
        MachineBlock member = members.get(i);
        for (MachineBlock source : reversed ? member.successors() : member.predecessors()) {
          if (node(source) != 0 && !placed.get(source.number())) {
            placed.set(source.number());
            members.add(source);
          }
        }
      }
      components.add(members);
    }
    return components;
  }

  /** The block's place in {@link #blocks}, counted from 1; 0 if it cannot be reached. */
  public int node(MachineBlock block) {
    return nodes[block.number()];
  }

  public MachineBlock block(int node) {
    return order.get(node - 1);
  }

  boolean followsRoot(MachineBlock block) {
    return roots.get(block.number());
  }

  List<MachineBlock> sources(MachineBlock block) {
    return reversed ? block.successors() : block.predecessors();
  }
}
