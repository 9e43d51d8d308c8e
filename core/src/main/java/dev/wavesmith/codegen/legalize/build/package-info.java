/** What the legalizer's actions work with: the builder, and helpers for values and types. */
@NullMarked
package dev.wavesmith.codegen.legalize.build;

import org.jspecify.annotations.NullMarked;
