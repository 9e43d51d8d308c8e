/** Prints instructions as assembly text, the way LLVM does. */
@NullMarked
package dev.wavesmith.isa.print;

import org.jspecify.annotations.NullMarked;
