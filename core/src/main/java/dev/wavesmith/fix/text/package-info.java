/** Edits of assembly text that keep every other byte, and their diff. */
@NullMarked
package dev.wavesmith.fix.text;

import org.jspecify.annotations.NullMarked;
