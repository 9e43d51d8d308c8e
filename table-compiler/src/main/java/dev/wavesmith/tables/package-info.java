/** Compiles the text tables that describe the GPUs into Java sources and binary resources. */
@NullMarked
package dev.wavesmith.tables;

import org.jspecify.annotations.NullMarked;
