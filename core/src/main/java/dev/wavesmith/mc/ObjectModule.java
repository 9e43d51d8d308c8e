package dev.wavesmith.mc;

import java.util.List;

/**
 * The finished contents of a relocatable object.
 *
 * @param sections in order of first use
 * @param symbols in symbol-table order, local ones first, without ELF's leading null symbol
 * @param explicitAddends whether relocations carry their addends; if not, the bytes hold them
 */
public record ObjectModule(
    List<ObjectSection> sections, List<ObjectSymbol> symbols, boolean explicitAddends) {}
