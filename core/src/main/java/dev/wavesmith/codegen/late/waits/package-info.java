/** Inserts what {@link dev.wavesmith.rules.wait} finds, and merges it with the waits present. */
@NullMarked
package dev.wavesmith.codegen.late.waits;

import org.jspecify.annotations.NullMarked;
