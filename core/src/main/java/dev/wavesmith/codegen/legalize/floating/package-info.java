/** The legalizer's rules for floating-point operations and conversions. */
@NullMarked
package dev.wavesmith.codegen.legalize.floating;

import org.jspecify.annotations.NullMarked;
