package dev.wavesmith.mc;

import java.util.List;

/**
 * A section of a finished module.
 *
 * @param bytes exactly {@code size} bytes, or none if the type is {@code SHT_NOBITS}
 * @param group the index of the group's signature symbol, or -1
 * @param linkedSection the index of the section that {@code SHF_LINK_ORDER} refers to, or -1
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are shared because they can be large.
public record ObjectSection(
    String name,
    int type,
    long flags,
    long alignment,
    long entrySize,
    byte[] bytes,
    long size,
    List<Relocation> relocations,
    int group,
    boolean comdat,
    int linkedSection) {}
