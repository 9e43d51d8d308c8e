/** Cancels the extensions, merges and splits that legalizing leaves between instructions. */
@NullMarked
package dev.wavesmith.codegen.legalize.artifact;

import org.jspecify.annotations.NullMarked;
