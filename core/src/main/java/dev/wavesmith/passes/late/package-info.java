/** The passes after register allocation. */
@NullMarked
package dev.wavesmith.passes.late;

import org.jspecify.annotations.NullMarked;
