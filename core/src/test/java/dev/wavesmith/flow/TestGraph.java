package dev.wavesmith.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** A graph of bare nodes, with the plain search that the analyses are held against. */
final class TestGraph implements Graph<TestGraph.Node> {
  static final class Node implements Block<Node> {
    private final int number;
    private final List<Node> successors = new ArrayList<>();
    private final List<Node> predecessors = new ArrayList<>();

    Node(int number) {
      this.number = number;
    }

    @Override
    public int number() {
      return number;
    }

    @Override
    public List<Node> successors() {
      return successors;
    }

    @Override
    public List<Node> predecessors() {
      return predecessors;
    }

    @Override
    public String toString() {
      return "#" + number;
    }
  }

  private final List<Node> nodes = new ArrayList<>();

  /** The edges are pairs of numbers. */
  TestGraph(int size, int... edges) {
    for (int i = 0; i < size; i++) {
      nodes.add(new Node(i));
    }
    for (int i = 0; i < edges.length; i += 2) {
      link(edges[i], edges[i + 1]);
    }
  }

  /** It may have dead blocks, endless loops, double edges and cycles with several entries. */
  static TestGraph random(long seed) {
    Random random = new Random(seed);
    int size = 1 + random.nextInt(14);
    TestGraph graph = new TestGraph(size);
    for (int from = 0; from < size; from++) {
      if (from + 1 < size && random.nextInt(4) > 0) {
        graph.link(from, from + 1);
      }
      while (random.nextInt(5) < 2) {
        graph.link(from, random.nextInt(size));
      }
    }
    return graph;
  }

  void link(int from, int to) {
    node(from).successors.add(node(to));
    node(to).predecessors.add(node(from));
  }

  Node node(int number) {
    return nodes.get(number);
  }

  /** What paths from the starts reach, if they may use only the allowed nodes. */
  static Set<Node> reach(Collection<Node> starts, Predicate<Node> isAllowed) {
    Set<Node> seen = new HashSet<>();
    Deque<Node> due = new ArrayDeque<>(starts);
    while (!due.isEmpty()) {
      Node node = due.pop();
      if (isAllowed.test(node) && seen.add(node)) {
        due.addAll(node.successors);
      }
    }
    return seen;
  }

  @Override
  public List<Node> blocks() {
    return nodes;
  }

  @Override
  public int blockNumberLimit() {
    return nodes.size();
  }
}
