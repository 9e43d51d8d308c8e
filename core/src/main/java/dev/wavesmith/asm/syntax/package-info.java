/** The tokens and expressions of assembly, and what a parser of any statement works with. */
@NullMarked
package dev.wavesmith.asm.syntax;

import org.jspecify.annotations.NullMarked;
