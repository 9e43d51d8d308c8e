/**
 * The assembler. {@link dev.wavesmith.asm.Assembly} runs it; each kind of statement has its parser
 * in a package below this one.
 */
@NullMarked
package dev.wavesmith.asm;

import org.jspecify.annotations.NullMarked;
