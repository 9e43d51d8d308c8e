package dev.wavesmith.asm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.mc.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * An identifier, interned for one assembly: equal names are the same object. It remembers what the
 * name means to each parser, so that a name is looked up once, not at every use.
 */
public final class Word {
  /** For the instruction parser; 0 until it has looked the name up. */
  public int register;

  /** For the instruction parser: its entry for this mnemonic. */
  public @Nullable Object mnemonic;

  /** For the statement parser: the macro of this name. */
  public @Nullable Object macro;

  /** The symbol of this name, once {@link Parser#symbol} has been asked for it. */
  @Nullable Symbol symbol;

  /** The directive of this name, once {@link Directive#of} has been asked for it. */
  @Nullable Directive directive;

  final byte[] bytes;
  final int length;
  final long hash;
  private final boolean startsWithDot;
  private @Nullable String text;

  Word(byte[] bytes, long hash) {
    this.bytes = bytes;
    this.length = bytes.length;
    this.hash = hash;
    this.startsWithDot = length > 0 && bytes[0] == '.';
  }

  /** The name's bytes, which the caller must not change. */
  public byte[] bytes() {
    return bytes;
  }

  public String text() {
    String known = text;
    if (known == null) {
      known = new String(bytes, UTF_8);
      text = known;
    }
    return known;
  }

  public boolean startsWithDot() {
    return startsWithDot;
  }

  public boolean is(String name) {
    return text().equals(name);
  }

  @Override
  public String toString() {
    return text();
  }
}
