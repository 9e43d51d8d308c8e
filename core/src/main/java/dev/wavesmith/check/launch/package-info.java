/** Finds what would keep a code object from loading, or a kernel from starting as it expects. */
@NullMarked
package dev.wavesmith.check.launch;

import org.jspecify.annotations.NullMarked;
