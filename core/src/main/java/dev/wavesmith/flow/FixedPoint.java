package dev.wavesmith.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Solves a data flow problem. It keeps the state with which the flow enters each block, and visits
 * every block whose state is new, until none is. The flow runs backwards if its order does.
 *
 * <p>Most problems have immutable states, and need only this:
 *
 * <pre>{@code
 * FixedPoint<MachineBlock, Mode> flow = FixedPoint.inRounds(Order.fromEntry(function));
 * flow.set(function.entry(), Mode.DEFAULT);
 * flow.solve((block, mode) -> modeAfter(block, mode), Mode::sharedWith);
 * }</pre>
 *
 * <p>One whose states are mutable, or differ from edge to edge, uses {@link #run}, and calls {@link
 * #set} or {@link #revisit} itself. Either way it must see to it that a state can change only so
 * often.
 *
 * @param <S> what is known at one place
 */
public final class FixedPoint<B extends Block<B>, S> {
  /** Gives the state with which the flow leaves a block. */
  public interface Transfer<B, S> {
    S through(B block, S state);
  }

  /** Takes the flow through a block, and sets the states that it changes. */
  public interface Visitor<B, S> {
    void visit(B block, S state);
  }

  private enum Schedule {
    ROUNDS,
    EARLIEST_FIRST,
    DEPTH_FIRST
  }

  private final Order<B> order;
  private final Schedule schedule;
  private final List<@Nullable S> states;

  /** The positions of the blocks that are to be visited. */
  private final BitSet due = new BitSet();

  /** Depth first, the same blocks as a stack. */
  private final List<B> stack = new ArrayList<>(0);

  private FixedPoint(Order<B> order, Schedule schedule) {
    this.order = order;
    this.schedule = schedule;
    states = new ArrayList<>(Collections.nCopies(order.graph().blockNumberLimit(), null));
  }

  /**
   * Goes through the order again and again. This suits any problem whose states only grow, since
   * its result does not depend on the schedule.
   */
  public static <B extends Block<B>, S> FixedPoint<B, S> inRounds(Order<B> order) {
    return new FixedPoint<>(order, Schedule.ROUNDS);
  }

  /** Settles a loop before it goes on, so that later blocks see fewer passing states. */
  public static <B extends Block<B>, S> FixedPoint<B, S> earliestFirst(Order<B> order) {
    return new FixedPoint<>(order, Schedule.EARLIEST_FIRST);
  }

  /** Visits next the block that was the last to fall due. */
  public static <B extends Block<B>, S> FixedPoint<B, S> depthFirst(Order<B> order) {
    return new FixedPoint<>(order, Schedule.DEPTH_FIRST);
  }

  /** The state with which the flow enters a block; null if none has come to it. */
  public @Nullable S at(B block) {
    return states.get(block.number());
  }

  /** The state at a block that is known to have one. */
  public S require(B block) {
    return Objects.requireNonNull(at(block));
  }

  /** Gives a block a new state. It is then due for a visit. */
  public void set(B block, S state) {
    states.set(block.number(), state);
    revisit(block);
  }

  /** Tells that a block's mutable state has changed. */
  public void revisit(B block) {
    int position = order.position(block);
    if (schedule == Schedule.DEPTH_FIRST && !due.get(position)) {
      stack.add(block);
    }
    due.set(position);
  }

  /** Gives every block of the order a state. Depth first, they then go in the code's order. */
  public void setAll(Supplier<S> initial) {
    List<B> blocks = order.graph().blocks();
    for (int i = blocks.size() - 1; i >= 0; i--) {
      if (order.contains(blocks.get(i))) {
        set(blocks.get(i), initial.get());
      }
    }
  }

  /**
   * Runs a problem with immutable states to its end.
   *
   * @param join takes a block's state and one that arrives there, and gives what holds for both
   */
  public void solve(Transfer<B, S> transfer, BinaryOperator<S> join) {
    run(
        (block, state) -> {
          S arriving = transfer.through(block, state);
          for (B next : order.after(block)) {
            S known = at(next);
            S joined = known == null ? arriving : join.apply(known, arriving);
            // The first call of a record's equals costs a cold start 20 ms; this spares most.
            if (known == null || !Objects.equals(joined, known)) {
              set(next, joined);
            }
          }
        });
  }

  /** Visits blocks until none is due. */
  public void run(Visitor<B, S> visitor) {
    List<B> blocks = order.blocks();
    int position = 0;
    while (!due.isEmpty()) {
      position = next(position);
      due.clear(position);
      B block = blocks.get(position++);
      visitor.visit(block, require(block));
    }
  }

  private int next(int from) {
    if (schedule == Schedule.DEPTH_FIRST) {
      return order.position(stack.remove(stack.size() - 1));
    }
    int later = schedule == Schedule.ROUNDS ? due.nextSetBit(from) : -1;
    return later >= 0 ? later : due.nextSetBit(0);
  }
}
