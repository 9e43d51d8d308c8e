package dev.wavesmith.api;

import java.util.Optional;

/**
 * An entry of a {@link CodeObject}'s symbol table.
 *
 * @param name as the file spells it
 * @param kind what it names
 * @param binding who can see it
 * @param isDefined false if another object, or the runtime, has to define it
 * @param section where it is; empty if it is undefined, absolute, common or in LDS
 * @param value its address; in a relocatable object, its offset in its section
 * @param size in bytes; 0 if none is given
 */
public record Symbol(
    String name,
    Kind kind,
    Binding binding,
    boolean isDefined,
    Optional<String> section,
    long value,
    long size) {

  /** What a symbol names. */
  public enum Kind {
    /** The code of a kernel or a function. */
    FUNCTION,
    /** Data, such as a variable or a kernel's descriptor. */
    OBJECT,
    /** Anything else, such as a plain label or a constant. */
    OTHER
  }

  /** Who can see a symbol. */
  public enum Binding {
    /** Only its own object. */
    LOCAL,
    /** Every object. */
    GLOBAL,
    /** Every object, but a global symbol of the same name replaces it. */
    WEAK
  }
}
