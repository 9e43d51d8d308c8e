/** Input text, positions in it, diagnostics, dialects and limits: what every other layer uses. */
@NullMarked
package dev.wavesmith.source;

import org.jspecify.annotations.NullMarked;
