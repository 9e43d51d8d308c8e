/** Rules for instructions that only make, move or regroup bits: constants, merges and vectors. */
@NullMarked
package dev.wavesmith.codegen.legalize.shape;

import org.jspecify.annotations.NullMarked;
