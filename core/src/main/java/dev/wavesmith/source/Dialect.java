package dev.wavesmith.source;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A named set of departures from LLVM 22. Code asks for a switch with {@link #has}, never for a
 * particular dialect.
 */
public enum Dialect {
  DEFAULT("default", departuresAnd()),
  LLVM22("llvm22", 0),
  LLVM15("llvm15", departuresAnd(Switch.ALTMACRO_KEEPS_BARE_NAMES)),
  LLVM12(
      "llvm12",
      departuresAnd(
          Switch.MEMORY_SIZES_IN_BYTES,
          Switch.WIDEN_BY_CONCATENATING_UNDEF,
          Switch.BUFFER_LOADS_ALIGNED_TO_DWORDS,
          Switch.ARTIFACTS_LEAVE_COPIES,
          Switch.OLDER_LEGAL_TYPES));

  /** One way to behave differently from LLVM 22. */
  public enum Switch {
    /** The loads of a clause are ordered by their first use. */
    CLAUSE_LOADS_BY_FIRST_USE,
    /** {@code attr33} to {@code attr63} assemble, with a warning. */
    HIGH_ATTRIBUTES,
    /** A {@code wait_vdst} of zero is not printed. */
    OMIT_ZERO_WAIT_VDST,
    /** FileCheck accepts a prefix that no directive uses. */
    ALLOW_UNUSED_PREFIXES,
    /** Hazards that LLVM 22 misses are cured. */
    CURE_MISSED_HAZARDS,
    /** The late passes but the one for waits avoid the wrong code that LLVM 22's can make. */
    MENDED_LATE_PASSES,
    /** Compiled text says {@code lit64} where a bare number would assemble to another double. */
    MARK_SMALL_DOUBLES,
    /** {@code -filetype=null} also holds back the MIR that {@code -run-pass} prints. */
    NULL_FILE_HIDES_MIR,
    /** An operand or datum that LLVM would cut short or misread gets its value, or an error. */
    EXACT_OPERANDS,
    /** A descriptor has only the user SGPRs that exist, and its listing assembles again. */
    SOUND_DESCRIPTORS,
    /** The occupancy in llc's comments counts allocated blocks and whole workgroups. */
    ALLOCATED_OCCUPANCY,
    /** Warnings and hints that LLVM does not give are printed. */
    EXTRA_DIAGNOSTICS,
    /** Under {@code .altmacro}, a parameter's name without a backslash is left as it is. */
    ALTMACRO_KEEPS_BARE_NAMES,
    /** The legalizer mends the expansions that LLVM 22 gets wrong, and has some that it lacks. */
    NEWER_LOWERINGS,
    /** Emission works out, or leaves out, the counts that llc 22 forgets when it reads MIR. */
    RECOVERED_COUNTS,
    /** An argument register that the legalizer is first to read gets a type in MIR. */
    TYPED_LIVE_INS,
    /** MIR memory operands print their size in bytes, not as a type. */
    MEMORY_SIZES_IN_BYTES,
    /** The legalizer widens a result by concatenating it with undef and unmerging that. */
    WIDEN_BY_CONCATENATING_UNDEF,
    /** A scalar buffer load is aligned to a dword, whatever its type. */
    BUFFER_LOADS_ALIGNED_TO_DWORDS,
    /** Combining legalization artifacts leaves copies and dead instructions behind. */
    ARTIFACTS_LEAVE_COPIES,
    /** Any number of dwords is a legal type, and halves are packed from dwords. */
    OLDER_LEGAL_TYPES
  }

  /** The environment variable that names a dialect when no flag does. */
  public static final String VARIABLE = "WAVESMITH_DIALECT";

  private final String label;

  // A bit mask, because an EnumSet costs a cold start a reflective call.
  private final int switches;

  Dialect(String label, int switches) {
    this.label = label;
    this.switches = switches;
  }

  private static int departuresAnd(Switch... older) {
    return mask(older)
        | mask(
            Switch.CLAUSE_LOADS_BY_FIRST_USE,
            Switch.HIGH_ATTRIBUTES,
            Switch.OMIT_ZERO_WAIT_VDST,
            Switch.ALLOW_UNUSED_PREFIXES,
            Switch.CURE_MISSED_HAZARDS,
            Switch.MENDED_LATE_PASSES,
            Switch.NULL_FILE_HIDES_MIR,
            Switch.NEWER_LOWERINGS,
            Switch.RECOVERED_COUNTS,
            Switch.TYPED_LIVE_INS,
            Switch.MARK_SMALL_DOUBLES,
            Switch.EXACT_OPERANDS,
            Switch.SOUND_DESCRIPTORS,
            Switch.ALLOCATED_OCCUPANCY,
            Switch.EXTRA_DIAGNOSTICS);
  }

  private static int mask(Switch... switches) {
    int mask = 0;
    for (Switch each : switches) {
      mask |= 1 << each.ordinal();
    }
    return mask;
  }

  /** The dialect that {@code --dialect=label} selects, or null if there is none. */
  public static @Nullable Dialect named(String label) {
    for (Dialect dialect : values()) {
      if (dialect.label.equals(label)) {
        return dialect;
      }
    }
    return null;
  }

  /** The names of all dialects, for a message. */
  public static String labels() {
    StringJoiner labels = new StringJoiner(", ");
    for (Dialect dialect : values()) {
      labels.add(dialect.label);
    }
    return labels.toString();
  }

  public boolean has(Switch wanted) {
    return (switches & (1 << wanted.ordinal())) != 0;
  }

  public String label() {
    return label;
  }
}
