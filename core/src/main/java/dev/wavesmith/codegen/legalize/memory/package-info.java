/** The legalizer's rules for loads, stores, atomics and block copies. */
@NullMarked
package dev.wavesmith.codegen.legalize.memory;

import org.jspecify.annotations.NullMarked;
