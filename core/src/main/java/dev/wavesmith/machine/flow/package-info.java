/** Analyses of the control flow graph. Each describes a function as it was when it was made. */
@NullMarked
package dev.wavesmith.machine.flow;

import org.jspecify.annotations.NullMarked;
