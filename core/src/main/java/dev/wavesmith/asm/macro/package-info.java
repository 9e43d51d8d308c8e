/** What decides which text the assembler reads: macros, repetition, conditions and includes. */
@NullMarked
package dev.wavesmith.asm.macro;

import org.jspecify.annotations.NullMarked;
