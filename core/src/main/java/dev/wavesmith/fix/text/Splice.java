package dev.wavesmith.fix.text;

/** Puts {@code text} in place of the bytes of a file from {@code start} up to {@code end}. */
public record Splice(String file, int start, int end, String text) {}
