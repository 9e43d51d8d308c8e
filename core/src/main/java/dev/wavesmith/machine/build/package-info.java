/** Builds and changes generic instructions, folding constants and reusing equal instructions. */
@NullMarked
package dev.wavesmith.machine.build;

import org.jspecify.annotations.NullMarked;
