/** The language of the legalizer's rule sets. */
@NullMarked
package dev.wavesmith.codegen.legalize.rule;

import org.jspecify.annotations.NullMarked;
