package dev.wavesmith.fix;

import dev.wavesmith.fix.text.Site;
import dev.wavesmith.fix.text.Splice;
import dev.wavesmith.fix.text.Statement;
import dev.wavesmith.isa.operand.AluDelay;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Corrects the operands that count instructions: a clause's length, and a delay's skip. */
final class InstructionCounts {
  private static final BitField SKIP = AluDelay.SKIP.field();

  private final Stage stage;
  private final Movement movement;
  private final Layout layout;
  private final Objections objections;

  InstructionCounts(Stage stage, Movement movement, Objections objections) {
    this.stage = stage;
    this.movement = movement;
    this.objections = objections;
    layout = stage.layout();
  }

  List<Splice> corrections() {
    List<Splice> splices = new ArrayList<>();
    for (Map.Entry<Site, List<Item>> entry : layout.copies().entrySet()) {
      List<Item> copies = entry.getValue();
      Splice splice =
          copies.stream().allMatch(copy -> movement.of(copy).is("s_clause"))
              ? correctClause(copies)
              : copies.stream().allMatch(copy -> copy.is("s_delay_alu"))
                  ? correctDelay(copies)
                  : null;
      if (splice != null) {
        splices.add(splice);
      }
    }
    return splices;
  }

  /** A shorter clause is always right, so the shortest of all expansions is written. */
  private @Nullable Splice correctClause(List<Item> copies) {
    int members = Integer.MAX_VALUE;
    Item changed = null;
    for (Item clause : copies) {
      int own = membersAfterwards(clause);
      members = Math.min(members, own);
      changed = own != members(clause) ? clause : changed;
    }
    if (changed == null || members == members(changed)) {
      return null;
    }
    if (!stage.mayEdit(changed.site)) {
      return object(changed, members(changed), "is in an included file");
    }
    Statement statement = stage.texts.statement(changed.site);
    if (members < 2) {
      return statement.replace("s_nop 0"); // No clause may be so short.
    }
    long old = layout.immediate(changed);
    Splice splice = statement.setNumber(Layout.CLAUSE_LENGTH.with(old, members - 1));
    boolean areAlike = copies.stream().allMatch(copy -> layout.immediate(copy) == old);
    if (splice == null && areAlike) {
      splice = statement.addToOperand(0, (long) members - members(changed));
    }
    if (splice == null) {
      return object(changed, members(changed), "would have to differ between its expansions");
    }
    return splice;
  }

  private int members(Item clause) {
    return Layout.CLAUSE_LENGTH.get(layout.immediate(clause)) + 1;
  }

  /** A clause may hold an {@code s_nop}, and must end before any other new instruction. */
  private int membersAfterwards(Item clause) {
    int longest = layout.target.longestClause();
    int count = 0;
    Item at = movement.of(clause).next;
    for (Item member = clause.next;
        member != null && member.clause == clause;
        member = member.next) {
      if (member.isPadding()) {
        return members(clause);
      }
      int nops = 0;
      for (; at != null && at != movement.of(member); at = at.next, nops++) {
        if (!at.is("s_nop") || count == 0) {
          return count;
        }
      }
      if (nops > 0 && members(clause) + nops > longest) {
        return count;
      }
      count = Math.min(count + nops + 1, Math.max(longest, members(clause)));
      at = movement.of(member).next;
      if (member.next == null) {
        return Math.max(count, members(clause));
      }
    }
    return count;
  }

  /** A delay only saves time, so a second part that cannot be told its place is dropped. */
  private @Nullable Splice correctDelay(List<Item> copies) {
    Item changed = null;
    for (Item delay : copies) {
      changed = skipAfterwards(delay) != SKIP.get(layout.immediate(delay)) ? delay : changed;
    }
    if (changed == null) {
      return null;
    }
    long old = layout.immediate(changed);
    int skip = skipAfterwards(changed);
    int reach = SKIP.get(old) + 1;
    if (!stage.mayEdit(changed.site)) {
      return object(changed, reach, "is in an included file");
    }
    Statement statement = stage.texts.statement(changed.site);
    if (!copies.stream().allMatch(copy -> layout.immediate(copy) == old)) {
      return object(changed, reach, "would have to differ between its expansions");
    }
    String name =
        copies.stream().allMatch(copy -> skipAfterwards(copy) == skip)
            ? AluDelay.SKIP.names().nameOf(skip, layout.target)
            : null;
    long value =
        name != null ? SKIP.with(old, skip) : AluDelay.SECOND.field().with(SKIP.with(old, 0), 0);
    Splice splice = statement.setNumber(value);
    if (splice == null && name != null) {
      splice = statement.setField(AluDelay.SKIP.text(), name);
    }
    if (splice == null) {
      TextBuffer text = new TextBuffer().append("s_delay_alu ");
      AluDelay.print(value, layout.target, text);
      splice = statement.replace(text.toString());
    }
    return splice;
  }

  private int skipAfterwards(Item delay) {
    int skip = SKIP.get(layout.immediate(delay));
    Item second = delay.next;
    for (int i = 0; i < skip && second != null; i++) {
      second = second.next;
    }
    if (skip == 0 || second == null || second.isPadding()) {
      return skip;
    }
    int count = 0;
    Item at = Objects.requireNonNull(movement.of(delay).next);
    for (; at != null && at != movement.of(second); at = at.next) {
      count++;
    }
    return count;
  }

  /** Objects to what was added among the instructions that an item counts, and gives no splice. */
  private @Nullable Splice object(Item item, int reach, String problem) {
    Item last = item;
    for (int i = 0; i < reach && last.next != null; i++) {
      last = last.next;
    }
    String reason =
        "the edit changes the count at " + Objections.where(item) + ", which " + problem;
    objections.blame(item.code, item.end(), last.offset, reason);
    return null;
  }
}
