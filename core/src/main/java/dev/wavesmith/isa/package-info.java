/** The GPUs and their instructions: features, registers, forms, and the encoder and decoder. */
@NullMarked
package dev.wavesmith.isa;

import org.jspecify.annotations.NullMarked;
