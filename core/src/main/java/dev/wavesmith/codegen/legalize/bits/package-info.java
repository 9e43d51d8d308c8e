/** What is known about the bits of generic values. */
@NullMarked
package dev.wavesmith.codegen.legalize.bits;

import org.jspecify.annotations.NullMarked;
