package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.api.Checker;
import dev.wavesmith.api.Report;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the checker against plain execution of seeded programs. */
class RandomProgramsTest {
  private static final Checker CHECKER = Checker.of(Target.parse("gfx942:xnack-"));
  private static final int[] INPUTS = {-1, 0, 1, 2, 3, 4, 70};
  private static final List<String> RELATIONS = List.of("eq", "lg", "lt", "le", "gt", "ge");

  /** A statement, with two numbers whose meaning depends on the kind. */
  private record Step(String kind, int first, int second) {
    String text() {
      return switch (kind) {
        case "load" -> "ds_read_b32 v" + first + ", v9";
        case "use" -> "v_mov_b32 v8, v" + first;
        case "wait" -> "s_waitcnt lgkmcnt(" + first + ")";
        case "set" -> "s_mov_b32 s" + first + ", " + second;
        case "count" -> "s_sub_u32 s" + first + ", s" + first + ", " + second;
        case "branch" -> "s_cbranch_scc" + first + " l" + second;
        default -> "s_cmp_" + kind + " s" + first + ", " + second;
      };
    }
  }

  @Test
  void noFaultOfAnExecutionIsRuledOut() {
    Random random = new Random(1);
    int faulty = 0;
    for (int round = 0; round < 600; round++) {
      List<Step> steps = program(random);
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < steps.size(); i++) {
        text.append("l").append(i).append(": ").append(steps.get(i).text()).append('\n');
      }
      text.append("l").append(steps.size()).append(": s_endpgm\n");
      boolean faults = false;
      for (int first : INPUTS) {
        for (int second : INPUTS) {
          faults |= faults(steps, new int[] {first, second});
        }
      }
      faulty += faults ? 1 : 0;
      assertThat(!faults || check(CHECKER, text.toString()).hasErrors()).as("%s", text).isTrue();
    }
    assertThat(faulty).isBetween(100, 500);
  }

  private static List<Step> program(Random random) {
    int length = 20;
    List<Step> steps = new ArrayList<>();
    while (steps.size() < length) {
      switch (random.nextInt(9)) {
        case 0, 1 -> steps.add(new Step("load", random.nextInt(2), 0));
        case 2 -> steps.add(new Step("use", random.nextInt(2), 0));
        case 3 -> steps.add(new Step("wait", random.nextInt(2), 0));
        case 4 ->
            steps.add(
                new Step(
                    random.nextBoolean() ? "set" : "count", random.nextInt(2), random.nextInt(3)));
        default -> {
          String relation =
              RELATIONS.get(random.nextInt(6)) + (random.nextBoolean() ? "_u32" : "_i32");
          steps.add(new Step(relation, random.nextInt(2), random.nextInt(3)));
          int destination = Math.max(0, Math.min(length, steps.size() - 3 + random.nextInt(12)));
          steps.add(new Step("branch", random.nextInt(2), destination));
        }
      }
    }
    return steps;
  }

  /** Whether a run, in which no load arrives before it is waited for, uses one in flight. */
  private static boolean faults(List<Step> steps, int[] registers) {
    Deque<Integer> inFlight = new ArrayDeque<>();
    boolean scc = false;
    for (int at = 0, left = 300; at < steps.size() && left > 0; left--) {
      Step step = steps.get(at++);
      switch (step.kind) {
        case "load" -> inFlight.add(step.first);
        case "use" -> {
          if (inFlight.contains(step.first)) {
            return true;
          }
        }
        case "wait" -> {}
        case "set" -> registers[step.first] = step.second;
        case "count" -> {
          scc = Integer.compareUnsigned(registers[step.first], step.second) < 0;
          registers[step.first] -= step.second;
        }
        case "branch" -> at = scc == (step.first == 1) ? step.second : at;
        default -> scc = holds(step.kind, registers[step.first], step.second);
      }
      while (inFlight.size() > (step.kind.equals("wait") ? step.first : 15)) {
        inFlight.remove();
      }
    }
    return false;
  }

  private static boolean holds(String relation, int left, int right) {
    int order =
        relation.endsWith("u32")
            ? Integer.compareUnsigned(left, right)
            : Integer.compare(left, right);
    boolean[] outcomes = {order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0};
    return outcomes[RELATIONS.indexOf(relation.substring(0, 2))];
  }

  private static Report check(Checker checker, String text) {
    return checker.check(Source.of("k.s", text));
  }
}
