package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Orders a region as its SCHED_GROUP_BARRIERs or its IGLP_OPT ask. A pipeline is a row of groups,
 * each with room for a few instructions of some kinds, and each wholly before the next.
 * Instructions join in their original order: each takes the first group that puts it on the wrong
 * side of the fewest others that it depends on, or that depend on it.
 */
final class Pipelines {
  /** IGLP_OPT makes this many pairs of groups for each matrix operation. */
  private static final int PAIRS_PER_MATRIX = 3;

  private static final int SMALL_GEMM = 0;
  private static final int TRANSCENDENTALS_IN_TURN = 3;
  private static final int NO_GROUP = -1;

  /** A group. Only what stands before its barrier, if it has one, may join. */
  private record Group(long kinds, long room, @Nullable Node barrier, List<Node> members) {
    Group(long kinds, long room, @Nullable Node barrier) {
      this(kinds, room, barrier, new ArrayList<>());
    }

    boolean admits(Node node, int nodeKinds) {
      return (kinds & nodeKinds) != 0
          && members.size() < room
          && (barrier == null || node.number < barrier.number);
    }
  }

  private final Graph graph;
  private final List<Group> groups;
  private final int[] groupOf;

  private Pipelines(Graph graph, List<Group> groups) {
    this.graph = graph;
    this.groups = groups;
    groupOf = new int[graph.nodes.length];
    Arrays.fill(groupOf, NO_GROUP);
  }

  static boolean isRequest(MachineInstruction instruction) {
    return instruction.is(Op.SCHED_GROUP_BARRIER) || instruction.is(Op.IGLP_OPT);
  }

  static void form(Graph graph) {
    Map<Long, List<Group>> bySyncId = new TreeMap<>();
    MachineInstruction strategy = null;
    for (Node node : graph.nodes) {
      MachineInstruction request = node.instruction;
      if (request.is(Op.SCHED_GROUP_BARRIER)) {
        long syncId = request.operand(2).immediate();
        bySyncId.putIfAbsent(syncId, new ArrayList<>());
        Objects.requireNonNull(bySyncId.get(syncId))
            .add(new Group(request.operand(0).immediate(), request.operand(1).immediate(), node));
      }
      // A strategy gives way to any barrier after it.
      boolean isBarrier = request.is(Op.SCHED_GROUP_BARRIER) || request.is(Op.SCHED_BARRIER);
      strategy = request.is(Op.IGLP_OPT) ? request : isBarrier ? null : strategy;
    }
    if (strategy != null) {
      bySyncId.putIfAbsent(0L, new ArrayList<>());
      addGroups(strategy, graph, Objects.requireNonNull(bySyncId.get(0L)));
    }
    for (List<Group> groups : bySyncId.values()) {
      new Pipelines(graph, groups).fill();
    }
  }

  private static void addGroups(MachineInstruction strategy, Graph graph, List<Group> groups) {
    long number = strategy.operand(0).immediate();
    if (number != SMALL_GEMM && number != TRANSCENDENTALS_IN_TURN) {
      throw new InputError(strategy.span(), "postmisched does not support IGLP_OPT " + number);
    }
    for (Node node : graph.nodes) {
      boolean isMatrix =
          (SchedulingBarriers.kinds(node.instruction) & SchedulingBarriers.MATRIX) != 0;
      for (int i = 0; isMatrix && i < PAIRS_PER_MATRIX; i++) {
        groups.add(new Group(SchedulingBarriers.MATRIX, 1, null));
        groups.add(
            number == SMALL_GEMM
                ? new Group(SchedulingBarriers.LDS, 2, null)
                : new Group(SchedulingBarriers.TRANSCENDENTAL, 1, null));
      }
    }
  }

  private void fill() {
    long wanted = 0;
    for (Group group : groups) {
      wanted |= group.kinds;
    }
    for (Node node : graph.nodes) {
      int kinds = SchedulingBarriers.kinds(node.instruction);
      int best = (kinds & wanted) == 0 ? NO_GROUP : bestGroup(node, kinds);
      if (best != NO_GROUP) {
        join(node, best);
      }
    }
    for (int i = 0; i < groups.size(); i++) {
      Node barrier = groups.get(i).barrier;
      if (barrier != null) {
        follow(barrier, i + 1);
      }
    }
  }

  private int bestGroup(Node node, int kinds) {
    BitSet after = new BitSet();
    mark(node, true, after);
    // What would come before the node, with the members of the groups that have been passed.
    BitSet before = new BitSet();
    List<Node> added = mark(node, false, before);
    int[] beforeIn = new int[groups.size()];
    int conflicts = 0;
    int best = NO_GROUP;
    int fewest = Integer.MAX_VALUE;
    for (int i = 0; i < groups.size() && fewest > 0; i++) {
      for (Node earlier : added) {
        if (groupOf[earlier.number] >= i) {
          beforeIn[groupOf[earlier.number]]++;
          conflicts++;
        }
      }
      conflicts -= beforeIn[i];
      if (conflicts < fewest && groups.get(i).admits(node, kinds)) {
        best = i;
        fewest = conflicts;
      }
      added = new ArrayList<>();
      for (Node member : groups.get(i).members) {
        if (after.get(member.number)) {
          conflicts++;
        } else {
          added.addAll(mark(member, false, before));
        }
      }
    }
    return best;
  }

  private void join(Node node, int group) {
    follow(node, group);
    BitSet after = new BitSet();
    mark(node, true, after);
    for (Group later : groups.subList(group + 1, groups.size())) {
      for (Node member : later.members) {
        if (!after.get(member.number) && graph.order(node, member, Node.Reason.PREFERENCE)) {
          mark(member, true, after);
        }
      }
    }
    groups.get(group).members.add(node);
    groupOf[node.number] = group;
  }

  /** Puts a node after the members of the first groups. The nearest come first, and imply most. */
  private void follow(Node node, int groupCount) {
    BitSet before = new BitSet();
    mark(node, false, before);
    for (int i = groupCount - 1; i >= 0; i--) {
      for (Node member : groups.get(i).members) {
        if (!before.get(member.number) && graph.order(member, node, Node.Reason.PREFERENCE)) {
          mark(member, false, before);
        }
      }
    }
  }

  /** Marks a node with its descendants or its ancestors, and lists those that were not marked. */
  private static List<Node> mark(Node start, boolean downwards, BitSet marked) {
    List<Node> found = new ArrayList<>();
    if (!marked.get(start.number)) {
      marked.set(start.number);
      found.add(start);
    }
    for (int i = 0; i < found.size(); i++) {
      Node.Edge edge = downwards ? found.get(i).firstOut : found.get(i).firstIn;
      for (; edge != null; edge = downwards ? edge.nextOut : edge.nextIn) {
        Node next = downwards ? edge.to : edge.from;
        if (!marked.get(next.number)) {
          marked.set(next.number);
          found.add(next);
        }
      }
    }
    return found;
  }
}
