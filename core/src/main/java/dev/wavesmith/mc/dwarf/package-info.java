/** The DWARF tables that an assembler makes itself: line numbers and call frames. */
@NullMarked
package dev.wavesmith.mc.dwarf;

import org.jspecify.annotations.NullMarked;
