package dev.wavesmith.machine;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The conditions of {@code G_ICMP} and {@code G_FCMP}, in the order of LLVM's numbers. */
public enum Predicate {
  FLOAT_FALSE,
  FLOAT_OEQ,
  FLOAT_OGT,
  FLOAT_OGE,
  FLOAT_OLT,
  FLOAT_OLE,
  FLOAT_ONE,
  FLOAT_ORD,
  FLOAT_UNO,
  FLOAT_UEQ,
  FLOAT_UGT,
  FLOAT_UGE,
  FLOAT_ULT,
  FLOAT_ULE,
  FLOAT_UNE,
  FLOAT_TRUE,
  EQ,
  NE,
  UGT,
  UGE,
  ULT,
  ULE,
  SGT,
  SGE,
  SLT,
  SLE;

  private final String keyword = name().substring(name().indexOf('_') + 1).toLowerCase(Locale.ROOT);

  public static @Nullable Predicate of(String keyword, boolean floating) {
    for (Predicate predicate : values()) {
      if (predicate.isFloat() == floating && predicate.keyword.equals(keyword)) {
        return predicate;
      }
    }
    return null;
  }

  /** The word inside {@code intpred(...)} or {@code floatpred(...)}. */
  public String keyword() {
    return keyword;
  }

  public boolean isFloat() {
    return compareTo(EQ) < 0;
  }

  public boolean isSigned() {
    return compareTo(SGT) >= 0;
  }
}
