/** Transformations of machine functions. The driver's pass list names them and orders them. */
@NullMarked
package dev.wavesmith.passes;

import org.jspecify.annotations.NullMarked;
