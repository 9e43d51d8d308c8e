/** Derives the MIR opcodes from the instruction rows and their forms, and writes their index. */
@NullMarked
package dev.wavesmith.tables.mir;

import org.jspecify.annotations.NullMarked;
