package dev.wavesmith.fix;

import dev.wavesmith.fix.text.Site;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Where the cure for an instruction goes. That is just before it, unless it is better or only
 * possible earlier: before its clause, before its {@code s_delay_alu}, or before the call of a
 * macro that may not be edited.
 *
 * @param site the statement to write the cure before
 * @param head the first instruction that will follow the cure
 */
record Placement(Site site, Item head, Item instruction) {

  /**
   * Finds the place, or returns null if it can only be in an included file.
   *
   * @param cause the earlier instruction of the conflict, which the cure must not pass
   */
  static @Nullable Placement of(Item instruction, @Nullable Item cause, Stage stage) {
    Item head = instruction;
    Item clause = instruction.clause;
    if (clause != null && canMove(instruction, clause, cause, stage)) {
      head = clause;
    }
    while (head.previous != null
        && head.previous.is("s_delay_alu")
        && canMove(head, head.previous, cause, stage)) {
      head = head.previous;
    }
    Span statement = head.start;
    while (!stage.mayEdit(Site.of(statement))) {
      statement = statement.source().origin();
      if (statement == null) {
        return null;
      }
      Item first = head;
      while (first.previous != null && comesFrom(first.previous, statement)) {
        first = first.previous;
      }
      if (!canMove(head, first, cause, stage)) {
        return null;
      }
      head = first;
    }
    return new Placement(Site.of(statement), head, instruction);
  }

  /** Whether every path to {@code from} passes {@code to}, and does so after the cause. */
  private static boolean canMove(Item from, Item to, @Nullable Item cause, Stage stage) {
    for (Item item = from; item != null && item != to; item = item.previous) {
      if (stage.distances().isEntered(item)) {
        return false;
      }
    }
    return cause == null || !cause.liesBetween(to, from);
  }

  /** Each run of a call, a repeat block or an include has a span of its own. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean comesFrom(Item item, Span call) {
    Span origin = item.start.source().origin();
    while (origin != null && origin != call) {
      origin = origin.source().origin();
    }
    return origin != null;
  }

  /** Whether the statement is the head itself, and not a call that leads to it. */
  boolean isDirect() {
    return site.equals(head.site);
  }

  /** The count to wait for here, so that {@code count} holds when the instruction is reached. */
  int count(Counter counter, int count) {
    int left = count;
    for (Item item = head; item != null && item != instruction; item = item.next) {
      left -= item.form == null || mayCount(counter, item.form.format) ? 1 : 0;
    }
    return Math.max(0, left);
  }

  /** Whether an instruction of a format may raise a counter. */
  static boolean mayCount(Counter counter, Format format) {
    return switch (counter) {
      case DS, SCALAR -> format == Format.DS || format == Format.SMEM || format == Format.FLAT;
      case LOAD, STORE, SAMPLE, BVH ->
          format.isMemory() && format != Format.DS && format != Format.SMEM;
      default -> !format.isScalarAlu();
    };
  }
}
