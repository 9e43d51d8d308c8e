/**
 * Runs passes over machine functions. {@link dev.wavesmith.codegen.PassList} is the whole list, a
 * {@link dev.wavesmith.codegen.Pipeline} is a choice from it, and {@link
 * dev.wavesmith.codegen.PassDriver} runs that, verifying, dumping and timing.
 */
@NullMarked
package dev.wavesmith.codegen;

import org.jspecify.annotations.NullMarked;
