/** Analyses of machine functions. Each describes a function as it was when it was made. */
@NullMarked
package dev.wavesmith.machine.analysis;

import org.jspecify.annotations.NullMarked;
