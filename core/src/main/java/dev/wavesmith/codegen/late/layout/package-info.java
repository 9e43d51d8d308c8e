/** The order of blocks, the alignment of loops, and branches that reach too far. */
@NullMarked
package dev.wavesmith.codegen.late.layout;

import org.jspecify.annotations.NullMarked;
