package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/**
 * Shifts a very wide value word by word. Each word of the result is one word of the source, shifted
 * by less than a word, with the bits that spill from its neighbour.
 */
final class ShiftByWords {
  private final Builder b;
  private final int opcode;
  private final LowLevelType word;
  private final List<VirtualRegister> words;

  /** From a word of the result towards the words that it is made of. */
  private final int upstream;

  private ShiftByWords(Builder b, MachineInstruction mi, LowLevelType word) {
    this.b = b;
    this.word = word;
    opcode = mi.opcode().id();
    words = Parts.splitEvenly(b, mi.reg(1), word);
    upstream = opcode == G_SHL ? -1 : 1;
  }

  static void shift(Builder b, MachineInstruction mi, LowLevelType word) {
    int amount = Shifts.constantAmount(mi);

    ShiftByWords shift = new ShiftByWords(b, mi, word);
    b.merge(mi.reg(0), amount < 0 ? shift.by(mi.reg(2)) : shift.by(amount));
  }

  private List<VirtualRegister> by(int amount) {
    int bits = amount % word.bits();
    VirtualRegister within = b.constant(S32, bits);
    VirtualRegister spill = b.constant(S32, word.bits() - bits);
    VirtualRegister fill = fill();
    List<VirtualRegister> results = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      int source = i + upstream * (amount / word.bits());
      int neighbour = source + upstream;
      if (!exists(source) || bits == 0) {
        results.add(wordOr(source, fill));
        continue;
      }
      VirtualRegister moved =
          b.op(exists(neighbour) ? logicalShift() : opcode, word, words.get(source), within);
      results.add(
          exists(neighbour) || opcode == G_ASHR
              ? b.or(word, moved, b.op(oppositeShift(), word, wordOr(neighbour, fill), spill))
              : moved);
    }
    return results;
  }

  /** Computes each word for every distance in words, and chooses. */
  private List<VirtualRegister> by(VirtualRegister amount) {
    VirtualRegister isNone = isEqual(amount, 0);
    VirtualRegister wordLog = b.constant(S32, Integer.numberOfTrailingZeros(word.bits()));
    VirtualRegister bitMask = b.constant(S32, word.bits() - 1);
    VirtualRegister distance = b.lshr(S32, amount, wordLog);
    VirtualRegister within = b.and(S32, amount, bitMask);
    VirtualRegister zero = b.constant(word, 0);
    VirtualRegister fill = fill();
    List<VirtualRegister> results = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      VirtualRegister chosen = fill;
      for (int candidate = 0; candidate < words.size(); candidate++) {
        VirtualRegister matches = isEqual(distance, candidate);
        int source = i + upstream * candidate;
        VirtualRegister value =
            exists(source) ? b.op(logicalShift(), word, words.get(source), within) : fill;
        if (exists(source) && (exists(source + upstream) || opcode == G_ASHR)) {
          VirtualRegister isAligned = isEqual(within, 0);
          VirtualRegister spill = b.sub(S32, b.constant(S32, word.bits()), within);
          VirtualRegister spilt =
              b.op(oppositeShift(), word, wordOr(source + upstream, fill), spill);
          value = b.or(word, value, b.select(word, isAligned, zero, spilt));
        }
        chosen = b.select(word, matches, value, chosen);
      }
      results.add(b.select(word, isNone, words.get(i), chosen));
    }
    return results;
  }

  private VirtualRegister isEqual(VirtualRegister value, int constant) {
    return b.compare(Predicate.EQ, S1, value, b.constant(S32, constant));
  }

  private VirtualRegister fill() {
    return Shifts.fill(b, opcode, words.get(words.size() - 1));
  }

  private boolean exists(int index) {
    return index >= 0 && index < words.size();
  }

  private VirtualRegister wordOr(int index, VirtualRegister fill) {
    return exists(index) ? words.get(index) : fill;
  }

  private int logicalShift() {
    return opcode == G_SHL ? G_SHL : G_LSHR;
  }

  private int oppositeShift() {
    return opcode == G_SHL ? G_LSHR : G_SHL;
  }
}
