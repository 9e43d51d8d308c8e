package dev.wavesmith.mc;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/** Bytes at the end of a fragment whose number depends on where things are placed. */
abstract class Gap {
  /** The encoding of {@code s_nop 0}, which is the same on every GPU. */
  private static final int NO_OP = 0xbf800000;

  final @Nullable Span span;
  long size;

  Gap(@Nullable Span span) {
    this.span = span;
  }

  /**
   * The size if the gap starts at {@code address}.
   *
   * @throws InputError if the gap has none with the symbols where they are now
   */
  abstract long measure(long address, Evaluator evaluator);

  /** Writes the gap's {@link #size} bytes over zeros. */
  abstract void write(byte[] out, int at);

  /** Whether {@link #write} would leave the zeros as they are. */
  boolean isZero() {
    return false;
  }

  final long absolute(Expr expr, Evaluator evaluator) {
    if (!evaluator.isAbsolute(expr)) {
      throw new InputError(span, "expected assembly-time absolute expression");
    }
    return evaluator.value();
  }

  /** A gap that repeats one value. */
  abstract static class Padding extends Gap {
    final long value;
    final int unit;

    Padding(long value, int unit, @Nullable Span span) {
      super(span);
      this.value = value;
      this.unit = unit;
    }

    @Override
    void write(byte[] out, int at) {
      // Code that is not aligned to a word gets zeros first.
      for (long done = size % unit; value != 0 && done < size; done += unit) {
        Fragment.put(out, (int) (at + done), value, unit);
      }
    }

    @Override
    boolean isZero() {
      return value == 0;
    }
  }

  /** Padding up to a multiple of an alignment. */
  static final class Alignment extends Padding {
    private final long alignment;
    private final long limit;
    private final boolean isCode;

    Alignment(long alignment, long value, int unit, long limit, @Nullable Span span) {
      this(alignment, value, unit, limit, false, span);
    }

    private Alignment(
        long alignment, long value, int unit, long limit, boolean isCode, @Nullable Span span) {
      super(value, unit, span);
      this.alignment = alignment;
      this.limit = limit;
      this.isCode = isCode;
    }

    static Alignment ofCode(long alignment, long limit, @Nullable Span span) {
      return new Alignment(alignment, NO_OP, Integer.BYTES, limit, true, span);
    }

    @Override
    long measure(long address, Evaluator evaluator) {
      long padding = -address & (alignment - 1);
      if (limit != 0 && padding > limit) {
        return 0;
      }
      if (!isCode && padding % unit != 0) {
        throw new InputError(
            span, "a padding of " + padding + " bytes is no multiple of the value's size, " + unit);
      }
      return padding;
    }
  }

  /**
   * Padding that aligns the code after it according to its size. The alignment never shrinks, so
   * that layout settles.
   */
  static final class SizeAlignment extends Padding {
    private final long preferred;
    private final Symbol end;
    private final Section section;
    private long alignment = 1;

    SizeAlignment(long preferred, Symbol end, Section section, int filling, @Nullable Span span) {
      super(
          filling == Output.NO_OPS ? NO_OP : filling,
          filling == Output.NO_OPS ? Integer.BYTES : 1,
          span);
      this.preferred = preferred;
      this.end = end;
      this.section = section;
    }

    @Override
    long measure(long address, Evaluator evaluator) {
      if (!end.isLabel() || end.section != section) {
        throw new InputError(span, "'" + end.name() + "' must be a label in this section");
      }
      long length = end.address() - (address + size);
      while (alignment < Math.min(length, preferred)) {
        alignment *= 2;
      }
      section.alignAtLeast(alignment);
      return paddingAt(address);
    }

    /** The size at an address, for the alignment that has been found so far. */
    long paddingAt(long address) {
      return -address & (alignment - 1);
    }
  }

  /** A number of copies of a value. */
  static final class Fill extends Padding {
    private final Expr count;

    Fill(Expr count, long value, int unit, @Nullable Span span) {
      super(value, unit, span);
      this.count = count;
    }

    @Override
    long measure(long address, Evaluator evaluator) {
      long copies = absolute(count, evaluator);
      if (copies < 0) {
        throw new InputError(span, "invalid number of bytes");
      }
      return Math.min(copies, Long.MAX_VALUE / 16) * unit;
    }
  }

  /** Padding up to an offset in the section. */
  static final class Origin extends Padding {
    private final Expr offset;
    private final Section section;

    Origin(Expr offset, Section section, int value, @Nullable Span span) {
      super(value & 0xff, 1, span);
      this.offset = offset;
      this.section = section;
    }

    @Override
    long measure(long address, Evaluator evaluator) {
      boolean known = evaluator.isRelocatable(offset) && evaluator.resolveAlias();
      Symbol base = evaluator.added;
      if (!known || evaluator.subtracted != null || (base != null && base.section != section)) {
        throw new InputError(span, "expected assembly-time absolute expression");
      }
      long wanted = evaluator.constant + (base == null ? 0 : base.address());
      if (wanted < address) {
        throw new InputError(
            span, "invalid .org offset '" + wanted + "' (at offset '" + address + "')");
      }
      return wanted - address;
    }
  }

  /** A variable-length number. It never shrinks, so that layout settles. */
  static final class VariableNumber extends Gap {
    private final Expr value;
    private final boolean signed;
    private byte[] encoded = {};

    VariableNumber(Expr value, boolean signed, @Nullable Span span) {
      super(span);
      this.value = value;
      this.signed = signed;
    }

    @Override
    long measure(long address, Evaluator evaluator) {
      if (!evaluator.isAbsolute(value)) {
        throw new InputError(span, (signed ? ".s" : ".u") + "leb128 expression is not absolute");
      }
      encoded = Leb128.encode(evaluator.value(), signed, encoded.length);
      return encoded.length;
    }

    @Override
    void write(byte[] out, int at) {
      System.arraycopy(encoded, 0, out, at, (int) size);
    }
  }

  /** The no-op that follows a branch whose distance some GPUs get wrong, or could be that one. */
  static final class BranchPadding extends Padding {
    static final int FAULTY_DISTANCE = 0x3f * Integer.BYTES;

    private final Expr destination;
    private final Section section;

    BranchPadding(Expr destination, Section section) {
      super(NO_OP, Integer.BYTES, null);
      this.destination = destination;
      this.section = section;
    }

    @Override
    long measure(long address, Evaluator evaluator) {
      Symbol label =
          evaluator.isRelocatable(destination) && evaluator.resolveAlias() ? evaluator.added : null;
      boolean faulty =
          label == null
              || !Resolver.isFixedIn(label, section)
              || label.address() + evaluator.constant - address == FAULTY_DISTANCE;
      return faulty ? unit : size;
    }
  }
}
