/** Turns machine code back into text. */
@NullMarked
package dev.wavesmith.disasm;

import org.jspecify.annotations.NullMarked;
