package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Span;

/**
 * One thing to look for in the input.
 *
 * @param name how messages call it, such as {@code CHECK-NEXT}
 * @param place where its pattern starts
 * @param implicitIndex which {@code -implicit-check-not} it is, from 1; 0 if it is in the file
 */
record Directive(
    Kind kind, String name, int count, Span place, int implicitIndex, Pattern pattern) {}
