/** The directives that write symbols, data, padding, sections and debug information. */
@NullMarked
package dev.wavesmith.asm.directive;

import org.jspecify.annotations.NullMarked;
