package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.AluDelay;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.isa.operand.WaitCount;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the operands of {@code s_waitcnt}, {@code s_waitcnt_depctr} and {@code s_delay_alu}. */
public final class CounterParser {
  private static final String SATURATING = "_sat";

  private CounterParser() {}

  /** Reads {@code vmcnt(0) & lgkmcnt(1)} or a number. */
  public static long parseWaitCount(OperandReader in) {
    if (!in.atCall()) {
      return truncatedImmediate(in);
    }
    Target target = in.target();
    long packed = WaitCount.noWait(target);
    int seen = 0;
    do {
      int start = in.position();
      WaitCount counter = waitCountAt(in, "");
      boolean saturates = counter == null;
      counter = saturates ? waitCountAt(in, SATURATING) : counter;
      int countStart = openCounter(in);
      long count = in.absolute();
      if (counter == null) {
        throw unknownCounter(in, start, List.of("vmcnt", "expcnt", "lgkmcnt"));
      }
      int max = counter.max(target);
      boolean fits = count >= 0 && count <= max;
      if (!fits && !saturates) {
        String name = counter.text();
        throw in.error(
            countStart,
            "too large value for " + name,
            name + " takes 0 to " + max + " on this GPU; " + name + "_sat clamps to that");
      }
      if ((seen & 1 << counter.ordinal()) != 0) {
        in.suspect(start, counter.text() + " is named twice", "only the last value would count");
      }
      seen |= 1 << counter.ordinal();
      packed = counter.with(packed, fits ? (int) count : max, target);
    } while (closeCounter(in));
    return packed;
  }

  private static @Nullable WaitCount waitCountAt(OperandReader in, String suffix) {
    for (int i = 0; i < WaitCount.ALL.size(); i++) {
      WaitCount counter = WaitCount.ALL.get(i);
      if (in.at(counter.text(), suffix)) {
        return counter;
      }
    }
    return null;
  }

  /** Reads {@code depctr_va_vdst(0) depctr_sa_sdst(0)}, or a number whose size is not checked. */
  public static long parseDependencyCounters(OperandReader in) {
    if (!in.atCall()) {
      return in.absolute();
    }
    long packed = DependencyCounter.noWait(in.target());
    int seen = 0;
    do {
      int start = in.position();
      DependencyCounter counter = dependencyCounterAt(in);
      openCounter(in);
      long count = in.absolute();
      if (counter == null) {
        List<String> names = new ArrayList<>();
        for (DependencyCounter known : DependencyCounter.ALL) {
          names.add(known.text());
        }
        throw unknownCounter(in, start, names);
      }
      BitField field = counter.field();
      if (!counter.isOn(in.target())) {
        throw in.error(start, counter.text() + " is not supported on this GPU");
      }
      if ((seen & field.mask()) != 0) {
        throw in.error(start, "duplicate counter name " + counter.text());
      }
      if (!field.fits(count)) {
        throw in.error(start, "invalid value for " + counter.text(), "use 0 to " + field.max());
      }
      seen |= field.mask();
      packed = field.with(packed, count);
    } while (closeCounter(in));
    return packed;
  }

  private static @Nullable DependencyCounter dependencyCounterAt(OperandReader in) {
    for (int i = 0; i < DependencyCounter.ALL.size(); i++) {
      if (in.at(DependencyCounter.ALL.get(i).text())) {
        return DependencyCounter.ALL.get(i);
      }
    }
    return null;
  }

  /** Passes a counter's name and its parenthesis, and returns where the count starts. */
  private static int openCounter(OperandReader in) {
    in.expectName("expected a counter name");
    in.expect(Token.LEFT_PAREN, "expected a left parenthesis");
    return in.position();
  }

  /** Passes the end of a counter, and says whether another must follow. */
  private static boolean closeCounter(OperandReader in) {
    in.expect(Token.RIGHT_PAREN, "expected a closing parenthesis");
    return in.skip(Token.AMPERSAND) || in.skip(Token.COMMA) || !in.atEnd();
  }

  private static InputError unknownCounter(OperandReader in, int start, List<String> names) {
    return in.unknownName(start, "invalid counter name " + in.nameAt(start), names);
  }

  /** Reads {@code instid0(VALU_DEP_1) | instskip(NEXT)} or a number. */
  public static long parseAluDelay(OperandReader in) {
    if (!in.atCall()) {
      return truncatedImmediate(in);
    }
    long packed = 0;
    int seen = 0;
    do {
      int start = in.position();
      AluDelay part = delayFieldAt(in);
      in.expectName("expected a field name");
      in.expect(Token.LEFT_PAREN, "expected a left parenthesis");
      int valueStart = in.position();
      int value = part == null ? OperandReader.UNKNOWN : in.lookUp(part.names());
      in.expectName("expected a value name");
      in.expect(Token.RIGHT_PAREN, "expected a right parenthesis");
      if (part == null) {
        List<String> names = List.of("instid0", "instskip", "instid1");
        throw in.unknownName(start, "invalid field name " + in.nameAt(start), names);
      }
      if (value < 0) {
        throw in.unknownName(
            valueStart, "invalid value name " + in.nameAt(valueStart), part.names());
      }
      if ((seen & part.field().mask()) != 0) {
        in.suspect(
            start, part.text() + " is named twice", "the bits of both values would be mixed");
      }
      seen |= part.field().mask();
      packed |= part.field().place(value);
    } while (in.skip(Token.PIPE));
    return packed;
  }

  private static @Nullable AluDelay delayFieldAt(OperandReader in) {
    for (int i = 0; i < AluDelay.ALL.size(); i++) {
      if (in.at(AluDelay.ALL.get(i).text())) {
        return AluDelay.ALL.get(i);
      }
    }
    return null;
  }

  /** LLVM takes any number here, and keeps its low 16 bits. */
  private static long truncatedImmediate(OperandReader in) {
    int start = in.position();
    long value = in.absolute();
    if (value < Short.MIN_VALUE || value > 0xffff) {
      in.suspect(start, "the value does not fit in 16 bits", "its high bits would be dropped");
    }
    return value & 0xffff;
  }
}
