/** The hints that let another wave run while this one waits for its ALU. */
@NullMarked
package dev.wavesmith.codegen.late.delay;

import org.jspecify.annotations.NullMarked;
