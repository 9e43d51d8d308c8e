package dev.wavesmith.isa;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A form and a value for each of its roles. The parser, the decoder and the MIR emitter each fill
 * one of these again and again, so that an instruction costs no allocation.
 */
public final class Instruction {
  // What a role holds.
  public static final byte ABSENT = 0;

  /** A number that goes into its field as it is. */
  public static final byte FIELD = 1;

  public static final byte REGISTER = 2;

  /** The bits of a source, encoded inline if they can be. */
  public static final byte CONSTANT = 3;

  /** A constant written {@code lit(...)}: a 32-bit literal, whatever its value. */
  public static final byte LITERAL = 4;

  public static final byte LITERAL64 = 5;

  /** An expression whose value is not known yet. A fixup fills it in. */
  public static final byte SYMBOL = 6;

  private static final byte[] ALL_ABSENT = new byte[Role.COUNT];

  private final byte[] kinds = new byte[Role.COUNT];
  private final long[] values = new long[Role.COUNT];
  private @Nullable Form form;
  private @Nullable Instruction second;

  /** Starts again, with every role absent. */
  public void reset(Form form) {
    this.form = form;
    System.arraycopy(ALL_ABSENT, 0, kinds, 0, kinds.length);
  }

  /** Keeps the operands, for a form that has the same roles or fewer. */
  void changeForm(Form form) {
    this.form = form;
  }

  public Form form() {
    return Objects.requireNonNull(form);
  }

  /** Whether it is the first half of a dual-issue pair. */
  public boolean isPair() {
    return form().is(Property.DUAL_X);
  }

  /** The other half of a dual-issue pair. */
  public Instruction second() {
    if (second == null) {
      second = new Instruction();
    }
    return second;
  }

  public byte kind(Role role) {
    return kinds[role.ordinal()];
  }

  /** The role's value; zero if it is absent. */
  public long get(Role role) {
    return kinds[role.ordinal()] == ABSENT ? 0 : values[role.ordinal()];
  }

  /** The role's register; {@link Register#NONE} if it holds anything else. */
  public int register(Role role) {
    return kinds[role.ordinal()] == REGISTER ? (int) values[role.ordinal()] : Register.NONE;
  }

  public void set(Role role, long value) {
    set(role, FIELD, value);
  }

  public void setRegister(Role role, int register) {
    set(role, REGISTER, register);
  }

  public void setConstant(Role role, long bits) {
    set(role, CONSTANT, bits);
  }

  public void set(Role role, byte kind, long value) {
    kinds[role.ordinal()] = kind;
    values[role.ordinal()] = value;
  }
}
