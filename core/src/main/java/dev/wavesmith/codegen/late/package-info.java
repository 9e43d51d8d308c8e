/** The passes after register allocation. */
@NullMarked
package dev.wavesmith.codegen.late;

import org.jspecify.annotations.NullMarked;
