/** Small improvements that become possible once blocks are placed and waits are in. */
@NullMarked
package dev.wavesmith.codegen.late.peephole;

import org.jspecify.annotations.NullMarked;
