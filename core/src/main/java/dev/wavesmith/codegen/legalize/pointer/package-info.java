/** The legalizer's rules for pointers, and for the registers and traps of the wave. */
@NullMarked
package dev.wavesmith.codegen.legalize.pointer;

import org.jspecify.annotations.NullMarked;
