/** The commands: their flags, files and exit codes. The work is done in the layers below. */
@NullMarked
package dev.wavesmith.cli;

import org.jspecify.annotations.NullMarked;
