/** Passes over selected code that is still in SSA form. */
@NullMarked
package dev.wavesmith.codegen.select;

import org.jspecify.annotations.NullMarked;
