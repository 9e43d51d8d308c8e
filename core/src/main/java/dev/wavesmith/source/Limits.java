package dev.wavesmith.source;

import org.jspecify.annotations.Nullable;

/**
 * The bounds that turn runaway input into a quick error. Each error names the flag that raises its
 * limit.
 *
 * @param maxBytes the size of an input file or an output section
 * @param maxNesting the depth of macros, includes or expressions
 * @param maxExpandedLines the lines that macros and repeats may produce in all
 */
public record Limits(long maxBytes, int maxNesting, long maxExpandedLines) {
  public static final String BYTES_FLAG = "max-bytes";
  public static final String NESTING_FLAG = "max-nesting";
  public static final String EXPANDED_LINES_FLAG = "max-expanded-lines";

  public static final Limits DEFAULT = new Limits(256L << 20, 256, 50_000_000);

  /** What the other sections of an output may add to one that is as large as a section can be. */
  private static final long OTHER_SECTIONS_BYTES = 64L << 20;

  /** How many such sections an output may have where memory is plenty. */
  private static final int MOST_FULL_SECTIONS = 4;

  /** An output is held as sections, as an object and as a linked image. */
  private static final int COPIES_OF_OUTPUT = 3;

  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** The input is too large. Unlike other errors it ends a run, which would only meet it again. */
  public static final class Exceeded extends InputError {
    private static final long serialVersionUID = 1L;

    private Exceeded(@Nullable Span span, String message) {
      super(span, message);
    }
  }

  public Limits {
    if (maxBytes < 0 || maxNesting < 0 || maxExpandedLines < 0) {
      throw new IllegalArgumentException("a limit cannot be negative");
    }
  }

  /** {@link #maxBytes}, or less if no array can be that long. */
  public int maxArrayBytes() {
    return (int) Math.min(maxBytes, LARGEST_ARRAY);
  }

  /** Refuses an output whose sections, each within the limit, add up to far more than it. */
  public void requireOutputFits(long bytes, @Nullable Span span) {
    if (bytes - OTHER_SECTIONS_BYTES > maxBytes
        && (bytes / MOST_FULL_SECTIONS > maxBytes || !fitsHeap(bytes))) {
      throw tooLarge(span, "the output");
    } else if (bytes > LARGEST_ARRAY - OTHER_SECTIONS_BYTES) {
      throw new Exceeded(span, "an output of 2 GiB or more is not supported");
    }
  }

  private static boolean fitsHeap(long bytes) {
    return bytes <= Runtime.getRuntime().maxMemory() / COPIES_OF_OUTPUT;
  }

  /** The error for {@code what}, such as "section .text", outgrowing {@link #maxBytes}. */
  public InputError tooLarge(@Nullable Span span, String what) {
    return exceeded(span, what + " is larger than the limit of " + maxBytes + " bytes", BYTES_FLAG);
  }

  /** The error for {@code what}, such as "macros", nesting deeper than {@link #maxNesting}. */
  public InputError tooDeep(@Nullable Span span, String what) {
    return new InputError(
        span,
        what + " cannot be nested more than " + maxNesting + " levels deep" + advice(NESTING_FLAG));
  }

  /** The error for passing {@link #maxExpandedLines}. */
  public InputError tooManyLines(@Nullable Span span) {
    return exceeded(
        span, "the input expands to more than " + maxExpandedLines + " lines", EXPANDED_LINES_FLAG);
  }

  /** The error for being on course to pass {@link #maxExpandedLines}. */
  public InputError tooManyLinesAhead(@Nullable Span span) {
    return exceeded(
        span,
        "at this rate the input expands to more than " + maxExpandedLines + " lines",
        EXPANDED_LINES_FLAG);
  }

  private static InputError exceeded(@Nullable Span span, String message, String flag) {
    return new Exceeded(span, message + advice(flag));
  }

  private static String advice(String flag) {
    return "; raise the limit with --" + flag + "=N";
  }
}
