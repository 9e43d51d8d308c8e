/** Writes what describes kernels into assembly text or into an object. */
@NullMarked
package dev.wavesmith.object;

import org.jspecify.annotations.NullMarked;
