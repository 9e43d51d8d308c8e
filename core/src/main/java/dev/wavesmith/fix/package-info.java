/** Adds the waits and no-ops that a source lacks, and keeps its distances right. */
@NullMarked
package dev.wavesmith.fix;

import org.jspecify.annotations.NullMarked;
