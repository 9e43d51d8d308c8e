/**
 * Turns the bytes of an object back into machine functions, and each instruction into its place.
 */
@NullMarked
package dev.wavesmith.lift;

import org.jspecify.annotations.NullMarked;
