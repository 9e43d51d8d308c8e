package dev.wavesmith.isa.opcode;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * An intrinsic, with the facts that {@code intrinsics.txt} has on it. Only those of {@code
 * llvm.amdgcn} are in that table. Any other, such as {@code llvm.trap}, is just a name.
 */
public final class Intrinsic {
  /** The id of each intrinsic that is not in the table. */
  public static final int UNLISTED = -1;

  private static final String PREFIX = "llvm.amdgcn.";

  // The table compiler's IntrinsicTable describes the layout.
  private static final ByteBuffer DATA = ByteBuffer.wrap(IntrinsicData.bytes());
  private static final int COUNT = DATA.getChar(0);
  private static final int RECORD_BYTES = 8;
  private static final int TRAITS = 2;
  private static final int CALLER = 6;
  private static final int REPLACEMENT = 7;

  /** Filled on demand. Two threads may each make one, and those are equal. */
  private static final @Nullable Intrinsic[] MADE = new Intrinsic[COUNT];

  private final int id;
  private final String name;

  private Intrinsic(int id, String name) {
    this.id = id;
    this.name = name;
  }

  /** The intrinsic for a constant of {@link Amdgcn}. */
  public static Intrinsic of(int id) {
    Intrinsic intrinsic = MADE[id];
    if (intrinsic == null) {
      int start = id == 0 ? record(COUNT) : DATA.getChar(record(id - 1));
      int length = DATA.getChar(record(id)) - start;
      String rest = new String(DATA.array(), start, length, StandardCharsets.US_ASCII);
      intrinsic = new Intrinsic(id, PREFIX + rest);
      MADE[id] = intrinsic;
    }
    return intrinsic;
  }

  /** The intrinsic that a name stands for, which may carry type suffixes as in IR; or null. */
  public static @Nullable Intrinsic named(String written) {
    boolean mustBeListed = written.startsWith(PREFIX);
    String name = written;
    while (true) {
      Intrinsic listed = mustBeListed ? search(name) : null;
      if (listed != null) {
        return listed;
      }
      int dot = name.lastIndexOf('.');
      if (dot < 0 || !isTypeSuffix(name.substring(dot + 1))) {
        return !mustBeListed && name.startsWith("llvm.") ? new Intrinsic(UNLISTED, name) : null;
      }
      name = name.substring(0, dot);
    }
  }

  private static @Nullable Intrinsic search(String name) {
    int low = 0;
    int high = COUNT - 1;
    while (low <= high) {
      Intrinsic middle = of((low + high) >>> 1);
      int order = middle.name.compareTo(name);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle.id + 1;
      } else {
        high = middle.id - 1;
      }
    }
    return null;
  }

  /** Whether a word is a mangled type, such as {@code i32}, {@code v4f16} or {@code sl_i32i1s}. */
  private static boolean isTypeSuffix(String word) {
    boolean startsAsType =
        word.length() > 1
            && "ifpva".indexOf(word.charAt(0)) >= 0
            && Character.isDigit(word.charAt(1));
    return startsAsType || word.equals("bf16") || word.startsWith("sl_");
  }

  private static int record(int id) {
    return Character.BYTES + RECORD_BYTES * id;
  }

  /** A constant of {@link Amdgcn}, or {@link #UNLISTED}. */
  public int id() {
    return id;
  }

  /** The name without type suffixes, such as {@code llvm.amdgcn.ballot}. */
  public String name() {
    return name;
  }

  public boolean has(IntrinsicTrait trait) {
    return id != UNLISTED && (DATA.getInt(record(id) + TRAITS) >>> trait.ordinal() & 1) != 0;
  }

  /** Which of the four generic opcodes calls it, or null if it is not listed. */
  public @Nullable Opcode caller() {
    return opcode(CALLER);
  }

  /** The one generic opcode that the legalizer makes of a call, if the table names one. */
  public @Nullable Opcode replacement() {
    return opcode(REPLACEMENT);
  }

  private @Nullable Opcode opcode(int field) {
    int place = id == UNLISTED ? -1 : DATA.get(record(id) + field);
    return place < 0 ? null : Opcode.of(IntrinsicOpcodes.IDS[place]);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Intrinsic that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
