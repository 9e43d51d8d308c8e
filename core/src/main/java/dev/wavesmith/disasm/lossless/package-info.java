/** Turns a code object into assembly that can be edited and assembled back into it. */
@NullMarked
package dev.wavesmith.disasm.lossless;

import org.jspecify.annotations.NullMarked;
