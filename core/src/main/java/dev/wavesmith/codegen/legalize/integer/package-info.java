/** The legalizer's rules for integer operations, comparisons and selections. */
@NullMarked
package dev.wavesmith.codegen.legalize.integer;

import org.jspecify.annotations.NullMarked;
