package dev.wavesmith.mc;

/**
 * A place in a section that the linker completes.
 *
 * @param symbol an index into the module's symbols, or -1 for none
 */
public record Relocation(long offset, RelocationType type, int symbol, long addend) {}
