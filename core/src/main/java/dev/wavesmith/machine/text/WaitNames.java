package dev.wavesmith.machine.text;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.isa.operand.WaitCount;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The operand of a wait in words, as releases after LLVM 22 write it: {@code .Vmcnt_0_Lgkmcnt_3}. A
 * counter that is not waited for is left out.
 */
final class WaitNames {
  private static final String NONE = "AllOff";

  /** A counter, and the bits of the immediate that hold it. They may come in two runs. */
  private record Field(String name, int mask) {
    int max() {
      return (1 << Integer.bitCount(mask)) - 1;
    }

    int get(long packed) {
      return BitField.gather(packed, mask);
    }
  }

  private WaitNames() {}

  static boolean appliesTo(Opcode opcode) {
    return switch (opcode.id()) {
      case Op.S_WAITCNT,
          Op.S_WAITCNT_soft,
          Op.S_WAITCNT_DEPCTR,
          Op.S_WAIT_LOADCNT_DSCNT,
          Op.S_WAIT_STORECNT_DSCNT ->
          true;
      default -> false;
    };
  }

  private static List<Field> fields(Opcode opcode, Target target) {
    return switch (opcode.id()) {
      case Op.S_WAITCNT_DEPCTR -> dependencies(target);
      case Op.S_WAIT_LOADCNT_DSCNT -> pair("Loadcnt");
      case Op.S_WAIT_STORECNT_DSCNT -> pair("Storecnt");
      default ->
          List.of(
              new Field("Vmcnt", WaitCount.VM.mask(target)),
              new Field("Expcnt", WaitCount.EXP.mask(target)),
              new Field("Lgkmcnt", WaitCount.LGKM.mask(target)));
    };
  }

  private static List<Field> pair(String first) {
    List<BitField> pair = Counter.PAIR;
    return List.of(new Field(first, pair.get(0).mask()), new Field("Dscnt", pair.get(1).mask()));
  }

  private static List<Field> dependencies(Target target) {
    List<Field> fields = new ArrayList<>();
    fields.add(new Field("VaVdst", DependencyCounter.VA_VDST.field().mask()));
    fields.add(new Field("VaSdst", DependencyCounter.VA_SDST.field().mask()));
    fields.add(new Field("VaSsrc", DependencyCounter.VA_SSRC.field().mask()));
    if (DependencyCounter.HOLD_CNT.isOn(target)) {
      fields.add(new Field("HoldCnt", DependencyCounter.HOLD_CNT.field().mask()));
    }
    fields.add(new Field("VmVsrc", DependencyCounter.VM_VSRC.field().mask()));
    fields.add(new Field("VaVcc", DependencyCounter.VA_VCC.field().mask()));
    fields.add(new Field("SaSdst", DependencyCounter.SA_SDST.field().mask()));
    return fields;
  }

  static void print(long value, Opcode opcode, Target target, TextBuffer out) {
    List<String> words = new ArrayList<>();
    for (Field field : fields(opcode, target)) {
      if (field.get(value) != field.max()) {
        words.add(field.name + "_" + field.get(value));
      }
    }
    out.append('.').append(words.isEmpty() ? NONE : String.join("_", words));
  }

  /** Reads the words, from the dot on. */
  static long read(MirLexer lexer, Opcode opcode, Target target) {
    lexer.next();
    String text = lexer.token == MirLexer.WORD ? lexer.word.text : "";
    List<Field> fields = fields(opcode, target);
    long value = 0;
    for (Field field : fields) {
      value |= field.mask;
    }
    String[] words = text.equals(NONE) ? new String[0] : text.split("_", -1);
    for (int i = 0; i < words.length; i += 2) {
      if (i + 1 == words.length || !words[i + 1].matches("[0-9]{1,9}")) {
        throw lexer.error("expected <CounterName>_<CounterNum>");
      }
      Field field = named(words[i], fields, lexer);
      int count = Integer.parseInt(words[i + 1]);
      if (count > field.max()) {
        throw lexer.error("counter value too large: " + field.name + " is at most " + field.max());
      }
      value = BitField.scatter(value, field.mask, count);
    }
    lexer.next();
    return value;
  }

  private static Field named(String name, List<Field> fields, MirLexer lexer) {
    for (Field field : fields) {
      if (field.name.equals(name)) {
        return field;
      }
    }
    throw lexer.error("invalid counter name '" + name + "'");
  }
}
