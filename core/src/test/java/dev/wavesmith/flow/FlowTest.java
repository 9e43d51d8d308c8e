package dev.wavesmith.flow;

import static dev.wavesmith.flow.TestGraph.reach;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.flow.TestGraph.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds each analysis against its definition, which plain searches work out on random graphs. */
class FlowTest {
  @Property(tries = 500, seed = "1")
  void aBlockDominatesWhatCannotBeReachedWithoutIt(@ForAll long seed) {
    TestGraph graph = TestGraph.random(seed);
    Dominators<Node> tree = new Dominators<>(Order.fromEntry(graph));
    Set<Node> live = reach(List.of(graph.node(0)), node -> true);
    for (Node above : graph.blocks()) {
      Set<Node> without = reach(List.of(graph.node(0)), node -> node != above);
      List<Node> children = new ArrayList<>();
      for (Node below : graph.blocks()) {
        assertThat(tree.dominates(above, below))
            .isEqualTo(live.contains(below) && !without.contains(below));
        Node parent = tree.parent(below);
        assertThat(above != below && tree.dominates(above, below))
            .isEqualTo(parent != null && tree.dominates(above, parent));
        if (parent == above) {
          children.add(below);
        }
      }
      assertThat(tree.children(above)).containsExactlyInAnyOrderElementsOf(children);
    }
  }

  @Property(tries = 500, seed = "2")
  void aBlockPostDominatesWhatCannotLeaveWithoutIt(@ForAll long seed) {
    TestGraph graph = TestGraph.random(seed);
    Order<Node> order = Order.fromExits(graph);
    assertThat(order.blocks()).containsExactlyInAnyOrderElementsOf(graph.blocks());
    Dominators<Node> tree = new Dominators<>(order);
    List<Node> exits =
        graph.blocks().stream()
            .filter(node -> order.parentRank(order.rank(node)) == Order.NOWHERE)
            .toList();
    assertThat(graph.blocks())
        .allMatch(node -> !node.successors().isEmpty() || exits.contains(node));
    for (Node late : graph.blocks()) {
      for (Node early : graph.blocks()) {
        assertThat(tree.dominates(late, early))
            .isEqualTo(Collections.disjoint(reach(List.of(early), node -> node != late), exits));
      }
    }
  }

  private static boolean isOneCycleOrBlock(List<Node> component, Cycles<Node> cycles) {
    Cycle<Node> cycle = cycles.innermost(component.get(0));
    return cycle == null
        ? component.size() == 1
        : Set.copyOf(cycle.blocks()).equals(Set.copyOf(component));
  }

  @Test
  void aDeepNestOfLoopsIsOneComponent() {
    int depth = 100_000;
    int[] edges = new int[4 * depth];
    for (int i = 0; i < depth; i++) {
      edges[4 * i] = edges[4 * i + 3] = i;
      edges[4 * i + 1] = edges[4 * i + 2] = i + 1;
    }
    assertThat(Order.fromEntry(new TestGraph(depth + 1, edges)).components().size()).isOne();
  }

  @Property(tries = 500, seed = "3")
  void cyclesAreTheStronglyConnectedSetsLeftByEachHeader(@ForAll long seed) {
    TestGraph graph = TestGraph.random(seed);
    Order<Node> order = Order.fromEntry(graph);
    Cycles<Node> cycles = Cycles.of(order);
    assertCycles(
        cycles.all().stream().filter(cycle -> cycle.parent() == null).toList(), order.blocks());
    Set<Node> earlier = new HashSet<>();
    for (List<Node> component : order.components()) {
      assertThat(component).allMatch(node -> Collections.disjoint(node.successors(), earlier));
      earlier.addAll(component);
    }
    assertThat(earlier).containsExactlyInAnyOrderElementsOf(order.blocks());
    assertThat(order.components()).allMatch(component -> isOneCycleOrBlock(component, cycles));
    assertThat(order.hasCycle()).isEqualTo(!cycles.all().isEmpty());
    for (Cycle<Node> cycle : cycles.all()) {
      assertCycles(
          cycle.children(),
          cycle.blocks().stream().filter(node -> node != cycle.header()).toList());
      assertThat(cycle.entries())
          .containsExactlyInAnyOrderElementsOf(
              cycle.blocks().stream()
                  .filter(
                      node ->
                          node.number() == 0
                              || node.predecessors().stream()
                                  .anyMatch(
                                      from ->
                                          order.contains(from) && !cycle.blocks().contains(from)))
                  .toList());
      for (Node node : graph.blocks()) {
        assertThat(cycle.contains(cycles.innermost(node))).isEqualTo(cycle.blocks().contains(node));
      }
    }
  }

  private static void assertCycles(List<Cycle<Node>> found, List<Node> within) {
    Set<Set<Node>> expected = new HashSet<>();
    for (Node node : within) {
      Set<Node> members = reach(node.successors(), within::contains);
      members.removeIf(other -> !reach(other.successors(), within::contains).contains(node));
      if (!members.isEmpty()) {
        expected.add(members);
      }
    }
    assertThat(found.stream().<Set<Node>>map(cycle -> Set.copyOf(cycle.blocks())))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Property(tries = 500, seed = "4")
  void aLoopHoldsWhatItsHeaderDominatesAndIsReachedFrom(@ForAll long seed) {
    TestGraph graph = TestGraph.random(seed);
    Dominators<Node> tree = new Dominators<>(Order.fromEntry(graph));
    Cycles<Node> loops = Cycles.loopsOf(tree);
    for (Node header : graph.blocks()) {
      List<Node> expected =
          graph.blocks().stream()
              .filter(node -> tree.dominates(header, node))
              .filter(
                  node ->
                      reach(node.successors(), other -> tree.dominates(header, other))
                          .contains(header))
              .toList();
      assertThat(
              loops.all().stream()
                  .filter(loop -> loop.header() == header)
                  .flatMap(loop -> loop.blocks().stream()))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
    assertThat(loops.all()).allMatch(Cycle::isReducible);
  }

  @Test
  void aCycleWithTwoEntriesIsNoLoop() {
    TestGraph graph = new TestGraph(3, 0, 1, 0, 2, 1, 2, 2, 1);
    Order<Node> order = Order.fromEntry(graph);
    Cycles<Node> cycles = Cycles.of(order);

    assertThat(Cycles.loopsOf(new Dominators<>(order)).all()).isEmpty();
    assertThat(cycles.all().get(0).entries()).containsExactly(graph.node(1), graph.node(2));
    assertThat(cycles.preheader(cycles.all().get(0))).isNull();
  }

  @Property(tries = 300, seed = "5")
  void everyScheduleFindsTheBlocksThatLeadToEach(@ForAll long seed) {
    TestGraph graph = TestGraph.random(seed);
    List<Function<Order<Node>, FixedPoint<Node, Integer>>> schedules =
        List.of(FixedPoint::inRounds, FixedPoint::earliestFirst, FixedPoint::depthFirst);
    for (Function<Order<Node>, FixedPoint<Node, Integer>> schedule : schedules) {
      FixedPoint<Node, Integer> forwards = passed(schedule.apply(Order.ofAll(graph)));
      FixedPoint<Node, Integer> backwards = passed(schedule.apply(Order.fromExits(graph)));
      for (Node from : graph.blocks()) {
        Set<Node> reached = reach(from.successors(), node -> true);
        for (Node to : graph.blocks()) {
          assertThat((forwards.require(to) >> from.number() & 1) != 0)
              .isEqualTo((backwards.require(from) >> to.number() & 1) != 0)
              .isEqualTo(reached.contains(to));
        }
      }
    }
  }

  /** Collects the blocks that the flow has passed, one bit for each. */
  private static FixedPoint<Node, Integer> passed(FixedPoint<Node, Integer> flow) {
    flow.setAll(() -> 0);
    flow.solve((node, passed) -> passed | 1 << node.number(), (known, more) -> known | more);
    return flow;
  }

  @Test
  void takesAGraphOfAnyDepth() {
    int size = 200_000;
    TestGraph graph = new TestGraph(size);
    for (int i = 1; i < size; i++) {
      graph.link(i - 1, i);
      graph.link(i, 1);
    }
    Dominators<Node> tree = new Dominators<>(Order.fromEntry(graph));

    assertThat(tree.parent(graph.node(size - 1))).isSameAs(graph.node(size - 2));
    assertThat(Cycles.loopsOf(tree).depth(graph.node(size - 1))).isEqualTo(1);
  }
}
