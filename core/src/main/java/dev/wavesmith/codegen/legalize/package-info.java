/** The legalizer, which rewrites generic instructions of any type into those that the GPU has. */
@NullMarked
package dev.wavesmith.codegen.legalize;

import org.jspecify.annotations.NullMarked;
