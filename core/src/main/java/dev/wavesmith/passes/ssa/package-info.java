/** Passes over selected code that is still in SSA form. */
@NullMarked
package dev.wavesmith.passes.ssa;

import org.jspecify.annotations.NullMarked;
