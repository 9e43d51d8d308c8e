package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.Counter;
import java.util.ArrayList;
import java.util.List;

/** Finds a count that fits a wait instruction's immediate, but not the counter that it names. */
final class WaitChecks {
  /** Every counter can hold this. */
  static final int ALWAYS_FITS = 7;

  private WaitChecks() {}

  static void check(ParsedOperand count, BoundInstruction bound) {
    Target target = bound.target;
    List<Counter> counters = namedBy(bound.form().mnemonic(), target);
    if (counters.size() == 1) {
      int max = counters.get(0).max(target);
      if ((count.value & ~max) != 0) {
        bound.parser.reportPitfall(
            count.start,
            "the count does not fit the " + Integer.bitCount(max) + "-bit counter",
            counters.get(0).text(target) + " takes 0 to " + max + " on this GPU");
      }
    } else if (counters.size() == 2) {
      int mask = Counter.PAIR.get(0).mask() | Counter.PAIR.get(1).mask();
      if ((count.value & ~mask) != 0) {
        bound.parser.reportPitfall(
            count.start,
            "the value has bits outside its two counters",
            "it must lie within the mask 0x" + Integer.toHexString(mask));
      }
    }
  }

  private static List<Counter> namedBy(String mnemonic, Target target) {
    List<Counter> named = new ArrayList<>();
    for (Counter counter : Counter.ALL) {
      String name = counter.text(target);
      if (counter.on(target) == counter && !name.isEmpty() && mnemonic.contains("_" + name)) {
        named.add(counter);
      }
    }
    return named;
  }
}
