package dev.wavesmith.asm.syntax;

import dev.wavesmith.source.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The directives that do not depend on the target. Each is spelled as its name after a dot. */
public enum Directive {
  /** Not one of these. */
  OTHER(Group.OTHER),

  // The first of each group names it, and the rest follow.
  IF(Group.CONDITION),
  IFEQ,
  IFNE,
  IFGE,
  IFGT,
  IFLE,
  IFLT,
  IFB,
  IFNB,
  IFC,
  IFNC,
  IFEQS,
  IFNES,
  IFDEF,
  IFNDEF,
  IFNOTDEF,
  ELSEIF,
  ELSE,
  ENDIF,

  MACRO(Group.MACRO),
  ENDM,
  ENDMACRO,
  EXITM,
  PURGEM,
  ALTMACRO,
  NOALTMACRO,
  REPT,
  REP,
  IRP,
  IRPC,
  ENDR,

  SET(Group.SYMBOL),
  EQU,
  EQUIV,
  GLOBL,
  GLOBAL,
  LOCAL,
  WEAK,
  HIDDEN,
  PROTECTED,
  INTERNAL,
  NO_DEAD_STRIP,
  EXTERN,
  TYPE,
  SIZE,
  COMM,
  COMMON,
  LCOMM,
  ADDRSIG,
  ADDRSIG_SYM,

  BYTE(Group.DATA),
  SHORT,
  VALUE,
  LONG,
  INT,
  QUAD,
  OCTA,
  FLOAT,
  SINGLE,
  DOUBLE,
  ASCII,
  ASCIZ,
  STRING,
  BASE64,
  ULEB128,
  SLEB128,
  IDENT,
  RELOC,

  ZERO(Group.PADDING),
  SPACE,
  SKIP,
  FILL,
  ORG,
  ALIGN,
  BALIGN,
  BALIGNW,
  BALIGNL,
  P2ALIGN,
  P2ALIGNW,
  P2ALIGNL,
  PREFALIGN,

  SECTION(Group.SECTION),
  PUSHSECTION,
  POPSECTION,
  PREVIOUS,
  SUBSECTION,
  TEXT,
  DATA,
  BSS,
  RODATA,

  INCLUDE(Group.CONTROL),
  INCBIN,
  PRINT,
  WARNING,
  ERROR,
  ERR,
  ABORT,
  END,

  FILE(Group.DEBUG),
  LOC,

  /** Any directive whose name starts with {@code .cfi_}. */
  CFI;

  /** Which parser a directive belongs to. */
  public enum Group {
    OTHER,
    CONDITION,
    MACRO,
    SYMBOL,
    DATA,
    PADDING,
    SECTION,
    CONTROL,
    DEBUG
  }

  private static final Map<String, Directive> BY_SPELLING = new HashMap<>();
  private static final Group[] GROUPS = new Group[CFI.ordinal() + 1];

  static {
    Group group = Group.OTHER;
    for (Directive directive : values()) {
      group = directive.opens != null ? directive.opens : group;
      GROUPS[directive.ordinal()] = group;
      BY_SPELLING.put(directive.spelling(), directive);
    }
    BY_SPELLING.remove(CFI.spelling());
    BY_SPELLING.put(".2byte", SHORT);
    BY_SPELLING.put(".4byte", LONG);
    BY_SPELLING.put(".8byte", QUAD);
  }

  private final @Nullable Group opens;

  Directive(Group opens) {
    this.opens = opens;
  }

  Directive() {
    this.opens = null;
  }

  /** The directive that a word names, in any case. */
  public static Directive of(Word word) {
    Directive directive = word.directive;
    if (directive == null) {
      String name = word.startsWithDot() ? word.text().toLowerCase(Locale.ROOT) : "";
      directive = name.startsWith(".cfi_") ? CFI : BY_SPELLING.getOrDefault(name, OTHER);
      word.directive = directive;
    }
    return directive;
  }

  /** The known spelling that {@code name} may be a typo of. */
  public static @Nullable String nearest(String name) {
    List<String> spellings = new ArrayList<>(BY_SPELLING.keySet());
    spellings.remove(OTHER.spelling());
    Collections.sort(spellings);
    return Spelling.nearest(name, spellings);
  }

  public Group group() {
    return GROUPS[ordinal()];
  }

  public String spelling() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  /** 1 if this opens a block that {@code closing} ends, -1 if it ends one, and otherwise 0. */
  public int nesting(Directive closing) {
    if (closing == ENDM) {
      return this == MACRO ? 1 : this == ENDM || this == ENDMACRO ? -1 : 0;
    }
    return this == REPT || this == REP || this == IRP || this == IRPC ? 1 : this == ENDR ? -1 : 0;
  }
}
