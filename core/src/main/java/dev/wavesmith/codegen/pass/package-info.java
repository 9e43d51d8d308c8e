/** What a pass is, what it says about itself, and what it is told. */
@NullMarked
package dev.wavesmith.codegen.pass;

import org.jspecify.annotations.NullMarked;
